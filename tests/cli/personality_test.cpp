#include <nlohmann/json.hpp>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

TEST_CASE("a pack's trait, action, response and situation reach sift, tell, export and inspect") {
  const Scratch scratch;
  const std::string dice = scratch / "dice";
  REQUIRE(hearsay_cli({"simulate", dice, "--until", "1865", "--knowledge", "off", "--pack",
                       source_path("examples/packs/gamblers")})
              .status == 0);
  CHECK_THAT(hearsay_cli({"sift", dice, "sore_loser"}).out, Catch::Contains("lost at dice"));

  const auto rows = nlohmann::json::parse(
      hearsay_cli({"sift", dice, "--format", "json", "-e",
                   "find ?w, ?b where ?w: wager(actor: ?p), ?b: barring(), ?w causes ?b, trait(?p, reckless)"})
          .out);
  const std::string wager = rows.at(0).at("w").dump();
  const std::string barring = rows.at(0).at("b").dump();
  CHECK_THAT(hearsay_cli({"tell", dice, barring}).out,
             Catch::Contains("threw dice") && Catch::Contains("took away the dice"));
  CHECK_THAT(hearsay_cli({"export", dice, barring, "--as", "jsonl"}).out, Catch::Contains(R"("kind":"wager")"));

  const auto inspection = nlohmann::json::parse(
      hearsay_cli({"inspect", dice, wager, "--traits", "Pious, hot-headed", "--format", "json"}).out);
  CHECK_THAT(inspection.at("actual").dump(), Catch::Contains(R"("reckless")") && Catch::Contains("wager_chased"));
  CHECK(inspection.at("imagined").at("traits") == nlohmann::json{"pious", "hot_headed"});
  CHECK_THAT(hearsay_cli({"inspect", dice, barring}).out, Catch::Contains("'dice_game' left no other choice"));
  CHECK_THAT(hearsay_cli({"inspect", dice, wager, "--traits", "rekless"}).err, Catch::Contains("'reckless'"));
}

TEST_CASE("a mistyped key in a pack's action gets its file, line and the nearest name") {
  const Scratch scratch;
  scratch.write("pack/mine.toml", "[actions.joke]\nsatisfys = { fun = 3 }\n");
  const Outcome outcome = hearsay_cli({"simulate", scratch / "town", "--pack", scratch / "pack"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("mine.toml:2:") && Catch::Contains("'satisfies'"));
}

}  // namespace hearsay::test
