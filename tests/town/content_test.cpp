#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/trials.h"

namespace hearsay::test {

TEST_CASE("a slip in a pack gets its file, its line and the nearest name") {
  const auto [text, hint] = GENERATE(table<std::string, std::string>({
      {"[businesses.bakery]\nowner = \"bakker\"", "baker"},
      {"[businesses.bakery]\nservices = [\"drinks\"]", "drink"},
      {"[businesses.bakery]\nnames = [\"{onwer}'s\"]", "{owner}"},
      {"[population]\ntraget = 100", "target"},
      {"[population]\ntarget = 5", "50"},
      {"[affinity.charge]\nown.extraversion = 5", "extroversion"},
      {"[town_roles]\nschool = \"scool\"", "school"},
      {"[features.nose_size]\nheritability = 3", "1"},
  }));
  const Scratch scratch;
  Trial trial = town_trial(1, "1840");
  trial.overlays.push_back({"mine.toml", text});
  const std::string report = error_of([&] { simulate(scratch / "town", trial); });
  CAPTURE(report);
  CHECK(contains(report, "mine.toml:2"));
  CHECK(contains(report, hint));
}

TEST_CASE("odd but lawful tuning still makes a town") {
  const std::string setting = GENERATE("plat.tracts=0", "plat.tracts=1", "businesses.farm.weight=0",
                                       "encounters.circle=0", "population.births=20", "fortunes.mismanagement=1",
                                       "leaving.base=5", "hiring.least_age=0", "time.days_per_year=1");
  CAPTURE(setting);
  const Scratch scratch;
  const History history = simulate(scratch / "town", town_trial(1, "1865", {"population.target=100", setting}));
  CHECK(history.count(history.catalog().find_kind("arrival")) > 0);
}

}  // namespace hearsay::test
