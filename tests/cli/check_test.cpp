#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

TEST_CASE("check ranks a world's properties, draws its graph, and warns without failing") {
  const Scratch scratch;
  const std::string file =
      scratch.write("sea.world", "entity sea { moon = 1, tide = 0, salt = 3 }\nrule sea.tide = moon");
  const Outcome ranked = hearsay_cli({"check", file, "--format", "jsonl"});
  CHECK(ranked.status == 0);
  CHECK(ranked.out.starts_with(R"({"property":"sea.moon","reach":1,"direct":1,"has_rule":false})"));
  CHECK(contains(ranked.err, "sea.world:1:34: unused property 'salt'"));
  CHECK(hearsay_cli({"check", file, "--graph", "text"}).out == "sea.moon -> sea.tide\n");
  CHECK(contains(hearsay_cli({"check", file, "--graph", "dot"}).out, "p1 -> p2\n"));
  CHECK(contains(hearsay_cli({"check", file, "--graph", "dto"}).err, "did you mean 'dot'?"));
}

TEST_CASE("check and simulate both list every error of a world, with carets") {
  const Scratch scratch;
  const std::string file =
      scratch.write("sea.world", "entity sea { tide = 0 }\nrule sea.tide = tdie\nrule sea.tide = true");
  for (const Outcome& outcome :
       {hearsay_cli({"check", file}), hearsay_cli({"simulate", scratch / "history", "--setting", file})}) {
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "  rule sea.tide = tdie\n                  ^\nhint: did you mean 'tide'?"));
    CHECK(contains(outcome.err, "sea.world:3:17: this is a truth value, where a number is needed"));
  }
  CHECK_FALSE(std::filesystem::exists(scratch / "history"));
}

}  // namespace
}  // namespace hearsay::test
