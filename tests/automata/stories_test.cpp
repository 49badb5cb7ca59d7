#include <set>

#include "tests/automata/worlds.h"

namespace hearsay::automata {
namespace {

TEST_CASE("the fisherman casts at once, waits for a bite, reels in and unhooks, again and again") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 6));
  Rehearsal world{{example("crabs")}, seed};
  for (int catches = 1; catches <= 8; ++catches) {
    REQUIRE(course_of(world, "fisherman.action", 1) == Lines{"casting"});
    do {
      REQUIRE(course_of(world, "fisherman.action", 1) == Lines{"fishing"});
    } while (!world.value("fishing_rod.crab_on_line").truth());
    REQUIRE(course_of(world, "fisherman.action", 3) == Lines{"reeling", "unhooking", "sitting"});
    REQUIRE(world.text("fisherman.catches") == std::to_string(catches));
  }
}

TEST_CASE("without the discount he puts off reeling in for ever") {
  Rehearsal world{{edited(example("crabs"), "discount 0.95", "discount 1")}};
  world.run(200);
  CHECK(world.text("fishing_rod.crab_on_line") == "true");
  CHECK(world.text("fisherman.action") == "fishing");
  CHECK(world.text("fisherman.catches") == "0");
}

TEST_CASE("without the expectation he mostly sees no reason to cast") {
  const SourceFile guessing = edited(example("crabs"), "discount 0.95", "chance sampled");
  int casts = 0;
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    Rehearsal world{{guessing}, seed};
    casts += course_of(world, "fisherman.action", 1) == Lines{"casting"} ? 1 : 0;
  }
  // Only a bite in one of two steps of fishing leaves him time to unhook it: 19 times in 100.
  CHECK(casts > 8);
  CHECK(casts < 32);
}

TEST_CASE("a rise in the crime rate leads back to his decision to fish") {
  const Chronicle run{example("crabs"), 60};
  std::set<std::string> triggers;
  for (std::vector<EventId> waiting{run.first("crime_rate_change 0.1")}; !waiting.empty();) {
    const EventId event = waiting.back();
    waiting.pop_back();
    triggers.insert(run.summary(event));
    for (const Cause cause : run.events[event].causes) {
      if (cause.role == Role::trigger) {
        waiting.push_back(cause.event);
      }
    }
  }
  CHECK(triggers.contains("catches_change 1"));
  CHECK(triggers.contains("action_decision unhooking"));
  CHECK(triggers.contains("crab_on_line_change true"));
  // The bite itself was chance, which his fishing made possible.
  CHECK(run.causes_of("crab_on_line_change true") ==
        Lines{"enabler: start crab_on_line", "enabler: action_decision fishing"});
}

TEST_CASE("the fisherman who learns stays out later when his luck has been good") {
  Rehearsal world{{example("learner")}};
  const auto bedtime_after_days = [&](int days) {
    world.run(24 * days);
    return std::pair{world.value("fisherman.optimism").number(), world.value("fisherman.bedtime").number()};
  };
  const auto [hopeful, late] = bedtime_after_days(5);
  const auto [gloomy, early] = bedtime_after_days(6);
  const auto [recovered, late_again] = bedtime_after_days(6);
  CHECK(hopeful > 0.4);
  CHECK(gloomy < 0.25);
  CHECK(recovered > 0.4);
  CHECK(late >= early + 2);
  CHECK(late_again == late);
}

}  // namespace
}  // namespace hearsay::automata
