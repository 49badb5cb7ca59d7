#include <tuple>

#include "tests/social/parlour.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

TEST_CASE("a slip in social content gets its file, line and the nearest name") {
  const auto [slip, nearest] = GENERATE(table<std::string, std::string>({
      {"traits.sharp.conflicts = ['wity']", "witty"},
      {"traits.sharp.factors.extraversion = 1", "extroversion"},
      {"traits.sharp.haunts.huose = 2", "house"},
      {"actions.chat.satisfies.compnay = 5", "company"},
      {"actions.chat.by = ['adlut']", "adult"},
      {"actions.chat.if = 'target.adult and actor.borish'", "actor.boorish"},
      {"actions.chat.sentence = '{actor} met {traget}.'", "target"},
      {"responses.laugh.to = ['@humour']", "@humor"},
      {"responses.laugh.outcome = 'amusd'", "amused"},
      {"outcomes.amused.reply = 'revnege'", "revenge"},
      {"venues.house.types = ['hose']", "house"},
      {"situations.visit.first = 'welcom'", "welcome"},
      {"situations.visit.states.out.leaves = 'gest'", "guest"},
      {"situations.visit.states.out.action = 'ejetcion'", "ejection"},
  }));
  const std::string pack = "# A pack.\n" + slip;
  CHECK_THAT(error_of([&] { Parlour{pack}; }), Catch::Contains("pack.toml:2:") && Catch::Contains("'" + nearest + "'"));
}

TEST_CASE("a name may mean only one thing") {
  CHECK_THAT(error_of([] { Parlour{"traits.married = {}"}; }), Catch::Contains("already means something else"));
  CHECK_THAT(error_of([] { Parlour{"traits.hunger = {}"}; }), Catch::Contains("has the name of another need"));
  CHECK_THAT(error_of([] { Parlour{"actions.death = {}"}; }), Catch::Contains("has the name of another kind"));
}

TEST_CASE("an action is a kind of interaction, whose sentence ends with how it was taken") {
  const Parlour parlour;
  const KindId joke = parlour.catalog.find_kind("joke");
  CHECK(parlour.catalog.is_a(joke, parlour.catalog.find_kind("interaction")));
  CHECK(parlour.catalog[joke].variants.at(0).sentence == "{actor} joked, and {target} laughed.");
}

TEST_CASE("the inspector refuses traits that nobody could have") {
  Parlour parlour;
  const auto refusal = [&](std::vector<std::string> traits) {
    Inspection inspection{.other_traits = std::move(traits)};
    return error_of([&] { parlour.society.watch(inspection); });
  };
  CHECK_THAT(refusal({"wity"}), Catch::Contains("'witty'"));
  CHECK_THAT(refusal({"witty", "dour"}), Catch::Contains("nobody is both witty and dour"));
}

}  // namespace hearsay::test
