#include "core/islands/state.h"
#include "store/folded_state.h"
#include "tests/islands/worlds.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

int features_apart(const islands::Islander& one, const islands::Islander& other) {
  int fewest = islands::Speech::feature_count;
  for (const islands::Tongue& mine : one.tongues) {
    for (const islands::Tongue& theirs : other.tongues) {
      if (mine.is_spoken() && theirs.is_spoken()) {
        fewest = std::min(fewest, mine.language == theirs.language ? 0 : mine.idiolect.distance(theirs.idiolect));
      }
    }
  }
  return fewest;
}

}  // namespace

TEST_CASE("news passes only between people who understand each other, though others meet") {
  constexpr int intelligible = 7;
  const History& history = SharedIslands::get().history;
  FoldedState folded{islands::setting(), history.catalog(), history.symbols()};
  const islands::World& world = dynamic_cast<const islands::IslandsState&>(*folded.state).world();
  const auto apart = [&](const Event& event, std::string_view one, std::string_view other) {
    const auto person = [&](std::string_view field) {
      return value_in(history, event, field).entity().as<people::PersonTag>();
    };
    return features_apart(world[person(one)], world[person(other)]) > intelligible;
  };
  int statements = 0;
  int unintelligible_statements = 0;
  int mute_meetings = 0;
  history.scan({}, [&](const Event& event) {
    const std::string& kind = history.catalog()[event.kind].name;
    statements += kind == "statement" ? 1 : 0;
    unintelligible_statements += kind == "statement" && apart(event, "speaker", "listener") ? 1 : 0;
    mute_meetings += kind == "interaction" && apart(event, "actor", "target") ? 1 : 0;
    folded.apply(event);
    return true;
  });
  CHECK(statements > 0);
  CHECK(unintelligible_statements == 0);
  CHECK(mute_meetings > 0);

  for (const islands::LanguageId language : world.languages.ids()) {
    const auto speakers = std::ranges::count_if(world.people.persons.ids(),
                                                [&](people::PersonId one) { return world[one].speaks(language); });
    CHECK(world[language].speakers == speakers);
    CHECK((speakers > 0) == (std::ranges::count(world.living_languages, language) == 1));
  }
}

TEST_CASE("languages split, and contact makes pidgins that become creoles") {
  const History& history = SharedIslands::get().history;
  for (const char* kind : {"language_split", "pidgin", "creolization", "language_death"}) {
    CAPTURE(kind);
    CHECK(!events_of_kind(history, kind).empty());
  }
  for (const OwnedEvent& split : events_of_kind(history, "language_split")) {
    CHECK(values_in(history, split.view(), "features").size() > 7);
  }
}

}  // namespace hearsay::test
