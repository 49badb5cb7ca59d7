#include "query/english.h"
#include "tests/curate/family.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

std::string sentence_of(const Family& family, const std::string& label) {
  return family.reader().narrator().sentence(family.history().event(family.event(label)).view());
}

std::string error_in_sentence(const std::string& sentence) {
  return error_of([&] { const Family family{{.content = "kinds.closure.sentence = '" + sentence + "'"}}; });
}

}  // namespace

TEST_CASE("a sentence is filled from its event") {
  const Family family;
  CHECK(sentence_of(family, "Ada arrives") == "Ada Lee came to town as an engineer.");
  CHECK(sentence_of(family, "Ben arrives") == "Ben Hale came to town.");
  CHECK(sentence_of(family, "founding") == "Ben Hale opened Hale's Bread, a bake house, with his savings.");
  CHECK(sentence_of(family, "closure") == "The doors of Hale's Bread closed.");
  CHECK(sentence_of(family, "Ben dies") == "Ben Hale died of old age.");
  CHECK(sentence_of(family, "gossip") == "Iris Vane told Eli Roth that Gwen Park and Dan Hale divorced.");
  CHECK(sentence_of(family, "said") == "Eli Roth said that Gwen Park's home was a barn and hair color was green.");
}

TEST_CASE("claims read as verbs, by the content's words") {
  const auto said = [](const std::string& claims) {
    const std::string content = "kinds.statement.sentence = '{subject} {claims:verbs}.'\n[claims]\n" + claims;
    return sentence_of(Family{{.content = content}}, "said");
  };
  CHECK(said("home = 'lived in {}'\nhair_color = 'had {} hair'") == "Gwen Park lived in a barn and had green hair.");
  CHECK(said("home = 'had {}'\nhair_color = {red = 'was red', '*' = 'had {:a} wig'}") ==
        "Gwen Park had a barn and a green wig.");
  CHECK(said("hair_color.green = 'was dyed'") == "Gwen Park had the home a barn and was dyed.");
  CHECK(contains(error_of([&] { said("home = 'lived in {value}'"); }), "one {} or {:a}"));
}

TEST_CASE("a sentence uses the names that held as its event began") {
  const Family family;
  CHECK(sentence_of(family, "Ada marries Ben") == "Ada Lee and Ben Hale married.");
  CHECK(sentence_of(family, "Clara is born") == "Clara Hale was born to Ada Hale and Ben Hale.");
}

TEST_CASE("a kind with no sentence is worded by its fields") {
  CHECK(sentence_of(Family{}, "fire") == "House fire (shop: Hale's Bread; loss: -2.5).");
}

TEST_CASE("a slip in a sentence is named") {
  CHECK(contains(error_in_sentence("{shpo} closed."), "'shop'"));
  CHECK(contains(error_in_sentence("{shop.tpye} closed."), "'type'"));
  CHECK(contains(error_in_sentence("{shop:thier} doors closed."), "'their'"));
  CHECK(contains(error_in_sentence("{shop closed."), "never closed"));
  CHECK(contains(error_in_sentence("It closed[ at last."), "never closed"));
  CHECK(contains(error_in_sentence("It closed]."), "no partner"));
}

TEST_CASE("articles, plurals and ordinals") {
  CHECK(with_article("heir") == "an heir");
  CHECK(with_article("university") == "a university");
  CHECK(with_article("undertaker") == "an undertaker");
  CHECK(counted(2, "business") == "2 businesses");
  CHECK(counted(1200, "story") == "1,200 stories");
  CHECK(ordinal_word(12) == "12th");
  CHECK(ordinal_word(23) == "23rd");
}

}  // namespace hearsay::test
