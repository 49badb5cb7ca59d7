#include <algorithm>

#include "core/automata/setting.h"
#include "tests/automata/worlds.h"
#include "tests/support/setting_checks.h"

namespace hearsay::automata {
namespace {

/// The values of the events of one kind, in order.
Lines values_of(const History& history, std::string_view kind_name) {
  const KindId kind = history.catalog().find_kind(kind_name);
  const std::size_t field = history.catalog()[kind].find_field("value").value();
  Lines values;
  history.scan({.kinds = std::vector{kind}}, [&](const Event& event) {
    values.push_back(to_string(event.cells[field], history.catalog(), history.symbols()));
    return true;
  });
  return values;
}

TEST_CASE("a world resumed or forked at any step has the same digest") {
  const std::string name = GENERATE("crabs", "learner", "inn");
  INFO(name);
  test::check_determinism({.setting = setting(), .until = "40", .overlays = {example(name)}, .segment_events = 32},
                          {"0", "1", "2", "7", "23", "39"});
}

TEST_CASE("a fisherman who is kept from casting never catches a crab") {
  const test::Scratch scratch;
  const History parent = test::simulate(scratch / "parent", {setting(), "60", {example("crabs")}});
  const EventId cast = Chronicle{example("crabs"), 1}.first("action_decision casting");
  Simulation::fork(parent, scratch / "fork", setting(), {cast}).run();
  const History fork = History::open(scratch / "fork");
  CHECK_FALSE(values_of(parent, "catches_change").empty());
  CHECK(values_of(fork, "catches_change").empty());
  CHECK(std::ranges::count(values_of(fork, "action_decision"), "casting") == 0);
}

TEST_CASE("a fork's setting changes a property once, even if the fork is resumed") {
  const test::Scratch scratch;
  const SourceFile counter = world_of("entity pond { fish = 0 } rule pond.fish = fish + 1");
  const History parent = test::simulate(scratch / "parent", {setting(), "3", {counter}});
  Simulation::fork(parent, scratch / "fork", setting(), {Time::at_step(2), {setting_as_file("pond.fish=0")}}).run();
  Simulation::resume(scratch / "fork", setting(), {.until = "5"}).run();
  const History fork = History::open(scratch / "fork");
  CHECK(values_of(fork, "fish_change") == Lines{"1", "2", "1", "2", "3"});
  CHECK(values_of(fork, "intervention") == Lines{"0"});
}

TEST_CASE("a fork may give a property the value that an earlier setting gave it") {
  const test::Scratch scratch;
  const SourceFile counter = world_of("entity pond { fish = 0 } rule pond.fish = fish + 1");
  const SourceFile restock = GENERATE(setting_as_file("pond.fish=10"), SourceFile{"stock.toml", "pond.fish = 10"});
  const History parent = test::simulate(scratch / "parent", {setting(), "4", {counter, restock}});
  const auto fork_of = [&](const History& history, const std::string& name, const Divergence& divergence) {
    Simulation::fork(history, scratch / name, setting(), divergence).run();
    return History::open(scratch / name);
  };

  const History again = fork_of(parent, "again", {Time::at_step(2), {restock}});
  CHECK(values_of(again, "fish_change") == Lines{"11", "12", "11", "12"});
  CHECK(values_of(fork_of(again, "earlier", {Time::at_step(1), {restock}}), "fish_change") ==
        Lines{"11", "11", "11", "12"});
  CHECK(values_of(fork_of(again, "unchanged", {Time::at_step(3)}), "intervention") == Lines{"10", "10"});
}

TEST_CASE("properties are attributes, and a list's members are facts") {
  const test::Scratch scratch;
  const SourceFile file = world_of(R"(entity inn { guests = ["ann", "bo"] } rule inn.guests = without(guests, "ann"))");
  const History history = test::simulate(scratch / "inn", {setting(), "2", {file}});
  const auto held_at_end = [&](FactId fact) {
    const SpellTable table = spells_from(history.catalog()[fact], history.changes(fact));
    Lines held;
    for (std::size_t row = 0; row < table.spells.size(); ++row) {
      if (table.spells[row].is_open()) {
        held.push_back(to_string(table.arguments(row).back(), history.catalog(), history.symbols()));
      }
    }
    return held;
  };
  CHECK(held_at_end(history.catalog().find_attribute("guests")) == Lines{"[bo]"});
  CHECK(held_at_end(history.catalog().find_fact("in_guests")) == Lines{"bo"});
}

}  // namespace
}  // namespace hearsay::automata
