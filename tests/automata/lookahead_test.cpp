#include "core/automata/lookahead.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/automata/interpreter.h"
#include "tests/automata/worlds.h"

namespace hearsay::automata {
namespace {

const Dice some_dice{1, 1, Key{}, "test"};

/// The fisherman's prospects, worked out by hand from the story, with nothing of the engine's.
double crabs_to_come(const std::string& action, bool on_line, int depth) {
  static const std::map<std::string, Lines> next{
      {"sitting", {"sitting", "casting", "standing"}},
      {"casting", {"fishing"}},
      {"fishing", {"fishing", "reeling"}},
      {"reeling", {"sitting", "unhooking"}},
      {"unhooking", {"sitting"}},
      {"standing", {"sitting"}},  // The walk to the lighthouse and back can only waste more time.
  };
  const auto best_after = [&](bool hooked) {
    double best = 0;
    for (const std::string& option : depth > 1 ? next.at(action) : Lines{}) {
      best = std::max(best, crabs_to_come(option, hooked, depth - 1));
    }
    return 0.95 * best;
  };
  if (action == "fishing" && !on_line) {
    return 0.1 * best_after(true) + 0.9 * best_after(false);
  }
  return (action == "unhooking" && on_line ? 1 : 0) +
         best_after(on_line && action != "unhooking" && action != "sitting");
}

TEST_CASE("the fisherman's expected values are those worked out by brute force") {
  const int depth = GENERATE(4, 5, 8, 12);
  Symbols symbols;
  const auto world = load_world(edited(example("crabs"), "depth 5", fmt::format("depth {}", depth)), symbols);
  const Deliberation thought = Lookahead{*world, 100'000}.choose(world->rules[0], world->initial_values(), some_dice);
  REQUIRE(thought.prospects.size() == 3);
  for (const auto& [option, gain] : thought.prospects) {
    CHECK_THAT(gain,
               Catch::Matchers::WithinAbs(crabs_to_come(std::string{symbols[option.text()]}, false, depth), 1e-12));
  }
  CHECK(symbols[thought.choice.text()] == "casting");
}

/// Expectimax over whole states and all the rules, remembering nothing.
class BruteForce final : public Interpreter {
 public:
  BruteForce(World& world, std::size_t choice) : Interpreter(world), choice_(choice) {}

  double gain_of(Value option, Values values, int depth) {
    const double before = worth(values);
    values[world().rules[choice_].target] = option;
    return outlook(values, choice_ + 1, {}, depth) - before;
  }

  Value read(std::uint32_t key) override { return (*values_)[PropertyId{key}]; }

 private:
  double worth(const Values& values) {
    values_ = &values;
    return evaluate(world().rules[choice_].plan->objective, Types::only(Type::number)).number();
  }

  // Runs the rule with its chances falling as `script` says, and splits on the first that the script lacks.
  double outlook(Values values, std::size_t position, std::vector<std::size_t> script, int depth) {
    position %= world().rules.size();
    const Rule& rule = world().rules[position];
    values_ = &values;
    if (position == choice_) {
      std::vector<double> gains;
      for (const Value option : depth > 1 ? options_of(rule) : std::span<const Value>{}) {
        gains.push_back(gain_of(option, values, depth - 1));
      }
      return worth(values) + (gains.empty() ? 0 : rule.plan->horizon.discount * std::ranges::max(gains));
    }
    script_ = script;
    odds_.clear();
    const Value value = apply(rule);
    const std::vector<double> odds = odds_;
    if (odds.empty()) {
      values[rule.target] = value;
      return outlook(values, position + 1, {}, depth);
    }
    double expected = 0;
    for (script.push_back(0); script.back() < odds.size(); ++script.back()) {
      expected += odds[script.back()] * outlook(values, position, script, depth);
    }
    return expected;
  }

  std::size_t draw(std::vector<double> odds) {
    if (script_.empty()) {
      odds_ = odds_.empty() ? std::move(odds) : odds_;
      return 0;
    }
    const std::size_t outcome = script_.front();
    script_.erase(script_.begin());
    return outcome;
  }
  bool chance(double probability) override { return draw({1 - probability, probability}) == 1; }
  std::size_t one_of(std::size_t count) override { return draw(std::vector(count, 1 / static_cast<double>(count))); }

  std::size_t choice_;
  const Values* values_ = nullptr;
  std::vector<std::size_t> script_;
  std::vector<double> odds_;
};

std::string random_world(Dice dice, std::size_t choice) {
  const auto any = [&] { return std::string{"abcdm"[dice.below(5)]}; };
  const Lines shapes{"({0} + {1}) % 3",
                     "{0} - {1}",
                     "if {0} > {1} and chance(0.3) then 2 else {1}",
                     "if {0} = 1 then roll(0, 2) else {1}",
                     "{0}",
                     "if {0} < 1 then pick([{1}, 1]) else 0"};
  std::string text = "entity e { a = 0, b = 1, c = 2, d = 1, m = 0 }\n";
  for (std::size_t position = 0; position < 5; ++position) {
    const Lines names{any(), any(), any()};
    text += position == choice
                ? fmt::format("choose e.m {{ from if {} > 1 then [2, 1] else [0, 1] maximize {} + 2 * {} depth 3 }}\n",
                              names[0], names[1], names[2])
                : fmt::format("rule e.{} = {}\n", names[0],
                              fmt::format(fmt::runtime(shapes[dice.below(shapes.size())]), names[1], names[2]));
  }
  return text;
}

TEST_CASE("leaving out rules and reusing states never changes an expected value") {
  for (std::size_t seed = 0; seed < 300; ++seed) {
    const std::size_t choice = seed % 5;
    const std::string text = random_world(Dice{seed, 0, Key{}, "world"}, choice);
    INFO(text);
    Symbols symbols;
    const auto world = load_world(world_of(text), symbols);
    const Values start = world->initial_values();
    const Deliberation thought = Lookahead{*world, 1'000'000}.choose(world->rules[choice], start, some_dice);
    REQUIRE(thought.prospects.size() == 2);
    for (const auto& [option, gain] : thought.prospects) {
      REQUIRE_THAT(gain, Catch::Matchers::WithinAbs(BruteForce{*world, choice}.gain_of(option, start, 3), 1e-9));
    }
  }
}

TEST_CASE("reusing states keeps a deep search small") {
  Rehearsal world{{edited(example("crabs"), "depth 5", "depth 40")}};
  world.run(1);
  CHECK(world.evaluations() < 200'000);
}

TEST_CASE("a search past its budget stops, and says what to do") {
  Rehearsal world{{world_of(R"(entity gambler { bet = 1, purse = 0 }
    choose gambler.bet { from [1, 2] maximize purse depth 30 }
    rule gambler.purse = purse * 7 + bet * roll(1, 6))"),
                   setting_as_file("search.budget=50000")}};
  const std::string report = test::error_of([&] { world.run(1); });
  CHECK(test::contains(report, "budget of 50,000 rule evaluations (at step 1, while choosing gambler.bet)"));
  CHECK(test::contains(report, "--set search.budget"));
}

TEST_CASE("an agent acts on what it believes, and cites only what it knows") {
  const SourceFile wary = world_of(R"(
    entity ice { thin = false }
    entity skater { route = "home", time = 0 }
    rule ice.thin = true
    choose skater.route { from ["around", "across"] minimize time depth 1 }
    rule skater.time = time + (if route = "around" then 5 else if ice.thin then 100 else 1))");
  const SourceFile rash = edited(wary, "depth 1", "depth 1 knows self imagines ice.thin = thin");
  CHECK(Chronicle{wary, 1}.causes_of("route_decision around") ==
        Lines{"motive: start time", "trigger: thin_change true"});
  CHECK(Chronicle{rash, 1}.causes_of("route_decision across") == Lines{"motive: start time"});
}

TEST_CASE("agents of one type each plan for themselves, and take the others to carry on") {
  Rehearsal world{{world_of(R"(
    type gull { perch = "mast", peace = 0 }
    entity one is a gull
    entity two is a gull
    choose gull.perch { from ["mast", "rail"] maximize peace depth 2 }
    rule gull.peace = peace + (if count(gull.perch = perch) = 1 then 1 else 0))")}};
  world.run(3);
  CHECK(Lines{world.text("one.perch"), world.text("two.perch"), world.text("two.peace")} == Lines{"rail", "mast", "3"});
}

}  // namespace
}  // namespace hearsay::automata
