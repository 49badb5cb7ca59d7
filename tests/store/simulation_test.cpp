#include "store/simulation.h"

#include "store/facts.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/scratch.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {
namespace {

Trial hive_year() { return {.setting = hive_setting(), .until = "2000", .segment_events = 500}; }

std::vector<OwnedEvent> events_of_kind(const History& history, std::string_view kind) {
  std::vector<OwnedEvent> events;
  history.scan({.kinds = std::vector{history.catalog().find_kind(kind)}}, [&](const Event& event) {
    events.emplace_back(event);
    return true;
  });
  return events;
}

History forked(const History& parent, const std::filesystem::path& folder, const Divergence& divergence) {
  Simulation::fork(parent, folder, hive_setting(), divergence).run();
  return History::open(folder);
}

}  // namespace

TEST_CASE("a run is the same however it is cut, resumed or forked") {
  check_determinism(hive_year(), {"2000-01-01", "2000-03-14", "2000-12-31"});
}

TEST_CASE("another seed gives another log") {
  const Scratch scratch;
  Trial other = hive_year();
  other.seed = 2;
  CHECK(simulate(scratch / "a", hive_year()).head().digest != simulate(scratch / "b", other).head().digest);
}

TEST_CASE("a prevented decision never happens, and all before it is shared") {
  const Scratch scratch;
  const History parent = simulate(scratch / "parent", hive_year());
  const OwnedEvent pairing = events_of_kind(parent, "pairing").at(0);
  const History fork = forked(parent, scratch / "fork", {pairing.id});

  CHECK(fork.event(pairing.id.previous()).cells == parent.event(pairing.id.previous()).cells);
  for (const OwnedEvent& other : events_of_kind(fork, "pairing")) {
    CHECK_FALSE(std::ranges::is_permutation(other.view().values(0), pairing.view().values(0)));
  }
}

TEST_CASE("an event that cannot be prevented names its nearest cause that can") {
  const Scratch scratch;
  const History parent = simulate(scratch / "parent", hive_year());
  const OwnedEvent split = events_of_kind(parent, "split").at(0);
  CHECK(contains(error_of([&] { forked(parent, scratch / "fork", {split.id}); }),
                 "--prevent " + std::to_string(split.causes.at(0).event.number)));
  CHECK_FALSE(std::filesystem::exists(scratch / "fork"));
}

TEST_CASE("a fork's settings apply from its date, even in an earlier fork of it") {
  const Scratch scratch;
  const History parent = simulate(scratch / "parent", hive_year());
  const Time june = Time::end_of(Date::of(2000, 6, 30));
  const History cold = forked(parent, scratch / "cold", {june, {setting_as_file("hive.fondness=0")}});
  CHECK(cold.moment_at(june).last == parent.moment_at(june).last);
  CHECK(events_of_kind(cold, "pairing").back().time < june);
  CHECK(forked(cold, scratch / "again", {Time::end_of(Date::of(2000, 2, 1))}).head().digest == cold.head().digest);
}

TEST_CASE("other rules may read a history but not run it on") {
  const Scratch scratch;
  const History history = simulate(scratch / "hive", hive_year());
  CHECK(contains(error_of([&] { Simulation::resume(scratch / "hive", later_hive_setting()); }),
                 "version 1 of the rules"));
  CHECK(state_digest(history, later_hive_setting(), Part::world, history.last_event()) ==
        state_digest(history, hive_setting(), Part::world, history.last_event()));
}

TEST_CASE("a slip in the content leaves nothing behind") {
  const Scratch scratch;
  Trial trial = hive_year();
  trial.overlays = {setting_as_file("hive.fondnes=1")};
  CHECK(contains(error_of([&] { simulate(scratch / "hive", trial); }), "did you mean 'fondness'?"));
  CHECK(std::filesystem::is_empty(scratch.path()));
}

TEST_CASE("facts and names are read at any date without folding") {
  const Scratch scratch;
  const History history = simulate(scratch / "hive", hive_year());
  const Facts facts{history, nullptr};
  const auto paired = facts.spells({.fact = history.catalog().find_fact("paired")});
  CHECK(paired->spells.size() == 2 * events_of_kind(history, "pairing").size());
  CHECK(paired->spells.front().start == events_of_kind(history, "pairing").front().id);

  const Entity bee = facts.resolve("BÉE 7");
  CHECK(bee == facts.resolve("bee:7"));
  CHECK(facts.name(bee, history.end()) == "Bée 7");
  CHECK(facts.attribute(bee, "age", history.moment_at(Time::end_of(Date::of(2003)))) == Value::of_number(3));
  CHECK(contains(error_of([&] { std::ignore = facts.resolve("Bee 7"); }), "did you mean 'Bée 7'?"));
  CHECK(contains(error_of([&] { std::ignore = facts.resolve("bee:99"); }), "there is no bee:99"));
}

}  // namespace hearsay::test
