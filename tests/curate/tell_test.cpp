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
  CHECK(lines_of_tale(life) == R"(
On July 9, 1904, Dan Hale was born to Ada Hale and Ben Hale.
On February 2, 1927, at 22, he and Gwen Park married.
On March 3, 1928, Hal Hale was born to Gwen and Dan.
The next year, Dan insulted her.
That November, he and his wife Gwen divorced.

On October 10, 1930, Dan's father Ben died of old age.
That same day, Dan took over Hale's Bread from Ben.
On June 6, 1932, he and Iris Vane married.
On July 7, 1933, Jon Hale was born to Iris and Dan.
When the history ends, in 1940, Dan Hale is 36.

)");
}

TEST_CASE("an event's tale leads up to it, and leaves out the small talk") {
  const Family family;
  CHECK(lines_of_tale(curate::tell_events(family.reader(), std::array{family.event("closure")})) == R"(
On September 2, 1901, Ben Hale, 26, opened Hale's Bread, a bake house, with his savings.
On July 9, 1904, Dan Hale was born to Ada Hale and Ben.
On October 10, 1930, Ben died of old age.
As a result, Dan took over Hale's Bread from Ben.
In 1935: house fire (shop: Hale's Bread; loss: -2.5).
Because of that, the doors of Hale's Bread closed.

)");
  const curate::Tale divorce = curate::tell_events(family.reader(), std::array{family.event("divorce")});
  CHECK(contains(lines_of_tale(divorce), "insulted"));
  CHECK(divorce.events().size() < 9);
}

TEST_CASE("events that differ only in their subject share a sentence") {
  const Family family;
  const auto births = family.history().events(std::array{family.event("Clara is born"), family.event("Dan is born")});
  const curate::Tale tale = curate::narrate(family.reader(), curate::views_of(births), family["Ada"]);
  CHECK(lines_of_tale(tale) ==
        "\nOn April 5, 1902, Clara Hale was born to Ada Hale and her husband Ben Hale, as was Dan Hale in 1904.\n\n");
  CHECK(tale.events().size() == 2);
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
        std::vector<Entity> known{entity, Entity{}};
        for (const OwnedEvent& event : family.history().events(sentence.events)) {
          for (const curate::Phrase::Part& part : family.reader().narrator().clause(event.view()).parts) {
            known.push_back(part.entity);
          }
        }
        for (const curate::Phrase::Part& part : sentence.words.parts) {
          REQUIRE(std::ranges::count(known, part.entity) > 0);
        }
      }
    }
  }
}

}  // namespace hearsay::test
