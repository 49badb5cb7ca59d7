// Forks of the town, as `diff` and `tell` read them.

#include <map>

#include "core/log/content.h"
#include "core/log/notation.h"
#include "core/settings.h"
#include "query/curate/diff.h"
#include "query/curate/tell.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {
namespace {

struct OpenTown {
  explicit OpenTown(History opened) : history(std::move(opened)) {}

  History history;
  Facts facts{history, find_setting("town")};
  curate::Reader reader{facts};
};

History small_town(const Scratch& scratch) {
  return simulate(scratch / "town", {*find_setting("town"), "1880", {}, 1, 8192});
}

History fork_of(const History& parent, const std::filesystem::path& folder, std::variant<Time, EventId> point) {
  Simulation::fork(parent, folder, *find_setting("town"), {point}).run();
  return History::open(folder);
}

curate::Comparison compare_towns(const OpenTown& left, const OpenTown& right) {
  return curate::compare({left.reader, left.history.end()}, {right.reader, right.history.end()},
                         curate::Patterns::left_out);
}

/// The first wedding after 1870 of two who were already in town.
OwnedEvent wedding_in(const OpenTown& town) {
  OwnedEvent wedding;
  const Scan scan{.kinds = {{town.history.catalog().find_kind("marriage")}},
                  .first = town.history.moment_at(Time::end_of(Date::of(1870))).last};
  town.history.scan(scan, [&](const Event& event) {
    wedding = OwnedEvent{event};
    const Entity spouse = curate::entities_in(event, town.history.catalog()).at(0);
    return town.reader.time_of(town.reader.kinship().lifespan(spouse).first_seen) == event.time;
  });
  return wedding;
}

/// What happened of note to each person in the year after an event, by their origin.
std::map<std::uint64_t, std::vector<std::string>> lives_in_year_after(const OpenTown& town, const Stamp& event) {
  std::map<std::uint64_t, std::vector<std::string>> lives;
  const Moment end = town.history.moment_at(Time::end_of(event.time.date.plus_years(1)));
  town.history.scan({curate::notable_kinds(town.history.catalog()), event.id, end.last}, [&](const Event& later) {
    for (const Entity entity : curate::entities_in(later, town.history.catalog())) {
      if (town.reader.kinship().lifespan(entity).born) {
        lives[town.facts.attribute(entity, "origin", end).bits()].push_back(to_string(later.time.date) +
                                                                            town.reader.narrator().sentence(later));
      }
    }
    return true;
  });
  return lives;
}

}  // namespace

TEST_CASE("a fork with no change has its parent's digest", "[long]") {
  const Scratch scratch;
  const OpenTown parent{small_town(scratch)};
  const OpenTown fork{fork_of(parent.history, scratch / "fork", Time::end_of(Date::of(1866, 5, 17)))};
  CHECK(fork.history.head().digest == parent.history.head().digest);
  CHECK(compare_towns(parent, fork).identical);
}

TEST_CASE("a fork that prevents a marriage changes only what that reaches", "[long]") {
  const Scratch scratch;
  const OpenTown parent{small_town(scratch)};
  const OwnedEvent wedding = wedding_in(parent);
  const OpenTown fork{fork_of(parent.history, scratch / "fork", wedding.id)};
  const curate::Comparison comparison = compare_towns(parent, fork);
  CHECK(comparison.shared_events == wedding.id.previous().number);

  const std::vector<Entity> couple = curate::entities_in(wedding.view(), parent.history.catalog());
  CHECK(std::ranges::count(fork.reader.kinship().spouses(couple[0]), couple[1], &curate::Tie::other) == 0);
  CHECK(std::ranges::any_of(comparison.fates, [&](const curate::Fate& fate) {
    return fate.difference == curate::Fate::Difference::married_otherwise &&
           fate.left_reference == to_string(couple[0], parent.history.catalog());
  }));

  const auto before = lives_in_year_after(parent, wedding);
  auto after = lives_in_year_after(fork, wedding);
  const auto unchanged =
      std::ranges::count_if(before, [&](const auto& life) { return after[life.first] == life.second; });
  CAPTURE(unchanged, before.size());
  CHECK(before.size() > 20);
  CHECK(static_cast<std::size_t>(unchanged) * 2 > before.size());
}

TEST_CASE("every life in the town reads as finished sentences", "[long]") {
  const Scratch scratch;
  const OpenTown town{small_town(scratch)};
  for (const Entity person : town.reader.kinship().members()) {
    const curate::Tale life = curate::tell_life(town.reader, person);
    REQUIRE_FALSE(life.paragraphs.empty());
    for (const std::vector<curate::Sentence>& paragraph : life.paragraphs) {
      for (const curate::Sentence& sentence : paragraph) {
        const std::string text = sentence.words.text();
        CAPTURE(text);
        REQUIRE(text.find_first_of("{}[]_") == std::string::npos);
        for (const char* slip :
             {"  ", " ,", ",,", " .", " she's", " he's", " him's", " her's", " his's", "something", "person:"}) {
          REQUIRE_FALSE(contains(text, slip));
        }
      }
    }
  }
}

}  // namespace hearsay::test
