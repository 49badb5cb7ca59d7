#include <algorithm>

#include "tests/automata/worlds.h"

namespace hearsay::automata {
namespace {

TEST_CASE("rules run in the order that they are written, and each sees those before it") {
  Rehearsal world{{world_of(R"(
    entity a { early = 0, count = 0, late = 0 }
    rule a.early = count
    rule a.count = count + 1
    rule a.late = count
    rule a.count = count * 2)")}};
  world.run(2);
  CHECK(world.text("a.early") == "2");
  CHECK(world.text("a.late") == "3");
  CHECK(world.text("a.count") == "6");
}

TEST_CASE("inherited rules keep their place among the rest, at any depth") {
  Rehearsal world{{world_of(R"(
    entity `hero crab` is a crab { trace = 9 }
    type crab is an animal
    type animal is a being
    type being { trace = 0 }
    entity stone is a being
    entity watcher { saw = 0 }
    rule being.trace = trace * 10 + 1
    rule watcher.saw = hero_crab.trace
    rule being.trace = trace * 10 + 2)")}};
  world.run(1);
  CHECK(world.text("hero_crab.trace") == "912");
  CHECK(world.text("stone.trace") == "12");
  CHECK(world.text("watcher.saw") == "91");
}

TEST_CASE("the nearest rule for a property replaces those that it would inherit") {
  Rehearsal world{{world_of(R"(
    entity elder { size = 0 }
    type crab is an elder
    entity plain is a crab
    entity odd is a crab
    rule odd.size = size + 100
    rule elder.size = size + 1
    rule crab.size = size + 10)")}};
  world.run(1);
  CHECK(Lines{world.text("elder.size"), world.text("plain.size"), world.text("odd.size")} == Lines{"1", "10", "100"});
}

TEST_CASE("count and sum go over the entities of a type") {
  Rehearsal world{{world_of(R"(
    type crab { weight = 1, heavier = 0 }
    entity a is a crab
    entity b is a crab { weight = 2 }
    entity c is a crab { weight = 4 }
    entity pot { load = 0 }
    rule crab.heavier = count(crab.weight > weight)
    rule pot.load = sum(crab.weight * 10))")}};
  world.run(1);
  CHECK(Lines{world.text("a.heavier"), world.text("b.heavier"), world.text("c.heavier")} == Lines{"2", "1", "0"});
  CHECK(world.text("pot.load") == "70");
}

TEST_CASE("a list can be worked through like a queue") {
  Rehearsal world{{world_of(R"(
    entity inn { queue = ["ann", "bo", "ann"], served = "" }
    rule inn.served = first(queue)
    rule inn.queue = with(without(queue, served), "cy"))")}};
  CHECK(course_of(world, "inn.served", 4) == Lines{"ann", "bo", "ann", "cy"});
}

TEST_CASE("chance falls as it is written, whatever other rules there are") {
  const std::string coin = "entity coin { heads = false, die = 0 } rule coin.heads = chance(0.25)\n";
  Rehearsal alone{{world_of(coin)}};
  Rehearsal crowded{{world_of("rule coin.die = roll(1, 3)\n" + coin)}};
  const Lines tosses = course_of(alone, "coin.heads", 4000);
  CHECK(std::abs(std::ranges::count(tosses, "true") - 1000) < 100);
  CHECK(course_of(crowded, "coin.heads", 4000) == tosses);
  const Lines rolls = course_of(crowded, "coin.die", 3000);
  for (const char* side : {"1", "2", "3"}) {
    CHECK(std::abs(std::ranges::count(rolls, side) - 1000) < 100);
  }
}

TEST_CASE("a change cites what its rule read, and nothing in a branch that was not taken") {
  const Chronicle run{world_of(R"(
    entity bell { rung = false, loud = 3, soft = 1, heard = 0, clock = 0 }
    rule bell.heard = if rung then loud else if clock > 5 then soft else 0
    rule bell.clock = clock + 1
    rule bell.rung = clock >= 2)"),
                      3};
  CHECK(run.causes_of("heard_change 3") == Lines{"enabler: start loud", "trigger: rung_change true"});
  CHECK(run.causes_of("rung_change true") == Lines{"trigger: clock_change 2"});
  CHECK(run.causes_of("clock_change 2") == Lines{"enabler: clock_change 1"});
}

TEST_CASE("a rule that has no value stops the run, with its place and step") {
  const auto failure = [](const std::string& rule) {
    Rehearsal world{{world_of("entity a { n = 3, x = 0, bag = [\"hat\"] }\nrule a.n = n - 1\nrule a." + rule)}};
    return test::error_of([&] { world.run(2000); });
  };
  CHECK(test::contains(failure("x = 1 / n"), "test.world:3:12: this has no value (at step 3, for a.x)"));
  CHECK(test::contains(failure("x = pick(bag)"), "this gave text, where a number is needed"));
  CHECK(test::contains(failure("bag = with(bag, n)"), "at most 1,000 members (at step 1000"));
}

TEST_CASE("a setting takes the place of a first value") {
  const SourceFile file = world_of("entity pond { fish = 1, weeds = [] } rule pond.fish = fish * 2 + length(weeds)");
  Rehearsal world{{file, setting_as_file("pond.fish=10"), setting_as_file(R"(pond.weeds=["eelgrass", 2])")}};
  CHECK(course_of(world, "pond.fish", 2) == Lines{"22", "46"});
  CHECK(test::contains(test::error_of([&] { const Rehearsal slip({file, setting_as_file("pond.fsih=10")}); }), "fish"));
}

}  // namespace
}  // namespace hearsay::automata
