#include <fmt/format.h>

#include "tests/cli/run.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

using Catch::Contains;

/// One claim, which is passed on 1,000 times, and then an event that 101 people are in.
struct LongRumour {
  LongRumour() {
    std::string log;
    for (int id = 1; id <= 1'001; ++id) {
      log +=
          fmt::format(R"({{"id": {}, "kind": "telling", "facet": ["age"], "value": [3], "source": [{}]}})", id, id - 1);
    }
    log += R"({"kind": "riot", "crowd": ["person:0")";
    for (int number = 1; number <= 100; ++number) {
      log += fmt::format(R"(, "person:{}")", number);
    }
    REQUIRE(hearsay_cli({"import", history, "-"}, log + "]}").status == 0);
  }

  Scratch scratch;
  std::string history = scratch / "rumour";
};

TEST_CASE_METHOD(LongRumour, "why and tell go as far as their limits, and refuse to go further") {
  CHECK_THAT(hearsay_cli({"why", history, "1000", "--facet", "age"}).out, Contains("The claim began there"));
  CHECK_THAT(hearsay_cli({"why", history, "1001", "--facet", "age"}).err, Contains("limit of 1,000 events"));
  CHECK(hearsay_cli({"why", history, "1", "--depth", "250"}).status == 0);
  CHECK_THAT(hearsay_cli({"why", history, "1", "--depth", "251"}).err, Contains("to 250"));
  CHECK(hearsay_cli({"tell", history, "--length", "10000"}).status == 0);
  CHECK_THAT(hearsay_cli({"tell", history, "--length", "10001"}).err, Contains("to 10,000"));
}

TEST_CASE_METHOD(LongRumour, "a dossier counts the cast that it does not list") {
  CHECK_THAT(hearsay_cli({"export", history, "1002", "--as", "md"}).out,
             Contains("### person:99\n") && !Contains("### person:100\n") && Contains("And 1 more."));
}

}  // namespace
}  // namespace hearsay::test
