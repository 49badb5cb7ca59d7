#include "cli/output.h"
#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

void check_refused(const std::vector<std::string>& words, std::string_view explanation) {
  const Outcome outcome = hearsay_cli(words);
  CAPTURE(words, outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK(contains(outcome.err, explanation));
}

}  // namespace

TEST_CASE("a mistyped command, option or value gets the nearest, and exit 2") {
  check_refused({"simluate", "h"}, "did you mean 'simulate'?");
  check_refused({"simulate", "h", "--sede", "4"}, "did you mean '--seed'?");
  check_refused({"simulate", "h", "--seed", "four"}, "give a whole number");
  check_refused({"simulate", "h", "--format", "jsno"}, "did you mean 'json'?");
  check_refused({"simulate"}, "HISTORY is required");
  check_refused({"verify", "h", "extra"}, "does not expect 'extra'");
  CHECK_FALSE(std::filesystem::exists("h"));
}

TEST_CASE("a missing history, and a directory that holds something else, are refused") {
  const Scratch scratch;
  const auto novel = scratch.write("desk/novel.txt", "Chapter 1");
  check_refused({"verify", scratch / "nowhere"}, "there is no history at");
  check_refused({"verify", scratch / "desk"}, "is not a history");
  check_refused({"simulate", scratch / "desk", "--resume"}, "is not a history");
  CHECK(read_file(novel) == "Chapter 1");
}

TEST_CASE("every command has help") {
  for (const cli::Command& command : cli::all_commands()) {
    const Outcome outcome = hearsay_cli({std::string{command.name}, "--help"});
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, command.summary));
  }
}

TEST_CASE("users' text cannot command a terminal") {
  CHECK(cli::printable("Zoë\x1b[2J\n\xC2\x9B") == "Zoë\\x1b[2J\\n\\x9b");
}

}  // namespace hearsay::test
