#include "query/curate/tell.h"

#include "tests/curate/family.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

/// A sentence to a line, and an empty line after each paragraph.
std::string lines_of_tale(const curate::Tale& tale) {
  std::string text = "\n";
  for (const std::vector<curate::Sentence>& paragraph : tale.paragraphs) {
    for (const curate::Sentence& sentence : paragraph) {
      text += sentence.words.text() + '\n';
    }
    text += '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("a life has dates, ages, pronouns and relations") {
  const Family family;
  const curate::Tale life = curate::tell_life(family.reader(), family["Dan"]);
  CHECK(life.title == "Dan Hale (born 1904)");
  CHECK(lines_of_tale(life) == R"(DAN)");
}

TEST_CASE("an event's tale leads up to it, and leaves out the small talk") {
  const Family family;
  CHECK(lines_of_tale(curate::tell_events(family.reader(), std::array{family.event("closure")})) == R"(CLOSURE)");
  const curate::Tale divorce = curate::tell_events(family.reader(), std::array{family.event("divorce")});
  CHECK(contains(lines_of_tale(divorce), "insulted"));
  CHECK(divorce.events().size() < 9);
}

TEST_CASE("a short life keeps its beginning and its end") {
  const Family family;
  CHECK(curate::tell_life(family.reader(), family["Ben"], 2).events() ==
        std::vector{family.event("Ben arrives"), family.event("Ben dies")});
}

TEST_CASE("a sentence names nobody but those in its events, and whoever they are related to") {
  const Family family;
  for (const Entity entity : family.history().entities()) {
    for (const std::vector<curate::Sentence>& paragraph : curate::tell_life(family.reader(), entity).paragraphs) {
      for (const curate::Sentence& sentence : paragraph) {
        const OwnedEvent event = family.history().event(sentence.events.at(0));
        std::vector<Entity> known{entity, Entity{}};
        for (const curate::Phrase::Part& part : family.reader().narrator().clause(event.view()).parts) {
          known.push_back(part.entity);
        }
        for (const curate::Phrase::Part& part : sentence.words.parts) {
          REQUIRE(std::ranges::count(known, part.entity) > 0);
        }
      }
    }
  }
}

}  // namespace hearsay::test
