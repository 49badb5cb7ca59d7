#include <nlohmann/json.hpp>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

TEST_CASE("the defaults, written out and laid back over themselves, change nothing") {
  const Scratch scratch;
  REQUIRE(hearsay_cli({"content", scratch / "pack"}).status == 0);
  CHECK(contains(read_file(scratch / "pack/trades.toml"), "[businesses.bakery]"));
  const Outcome plain = hearsay_cli({"simulate", scratch / "plain", "--until", "1842", "--format", "json"});
  const Outcome packed =
      hearsay_cli({"simulate", scratch / "packed", "--until", "1842", "--format", "json", "--pack", scratch / "pack"});
  CHECK(plain.status == 0);
  CHECK(packed.out == plain.out);
}

TEST_CASE("content never writes over what a directory holds") {
  const Scratch scratch;
  const std::filesystem::path mine = scratch.write("pack/town.toml", "# mine");
  CHECK(hearsay_cli({"content", scratch / "pack"}).status == 2);
  CHECK(hearsay_cli({"content", mine}).status == 2);
  CHECK(read_file(mine) == "# mine");
}

TEST_CASE("the boomtown pack makes a town that booms and busts", "[long]") {
  const Scratch scratch;
  const std::string camp = scratch / "camp";
  REQUIRE(hearsay_cli({"simulate", camp, "--pack", source_path("examples/packs/boomtown")}).status == 0);
  const auto population = [&](const std::string& year) {
    return nlohmann::json::parse(hearsay_cli({"show", camp, "--at", year, "--format", "json"}).out)["population"]
        .get<int>();
  };
  CHECK(population("1890") > 3 * population("1930"));
  CHECK(contains(hearsay_cli({"sift", camp, "busted", "--limit", "1"}).out, "left town"));
}

}  // namespace hearsay::test
