#include "tests/sift/harbor.h"
#include "tests/sift/naive.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

/// Gives how many of the questions had rows.
int audit(std::uint32_t seed, int questions) {
  naive::Draws draws{seed};
  const naive::Log log = naive::random_log(draws);
  const SiftedLog sifted{{"log.jsonl", naive::json_lines(log)}, {}, 8};
  int with_rows = 0;
  for (int n = 0; n < questions; ++n) {
    const naive::Question question = naive::random_question(log, draws);
    if (!question.text.empty()) {
      CAPTURE(seed, question.text);
      std::vector<std::string> rows = rows_of(sifted.library.prepare({"", question.text}));
      std::ranges::sort(rows);
      REQUIRE(rows == question.rows);
      REQUIRE(json_rows_of(sifted.library.prepare({"", question.text}, on_threads(2 + n % 3))) ==
              json_rows_of(sifted.library.prepare({"", question.text})));
      with_rows += rows.empty() || rows[0] == "0" ? 0 : 1;
    }
  }
  return with_rows;
}

}  // namespace

TEST_CASE("the planner agrees with brute force on random queries, on any number of threads", "[threads]") {
  CHECK(audit(1, 50) > 10);
}

TEST_CASE("the planner agrees with brute force on many more", "[long]") {
  for (std::uint32_t seed = 2; seed < 4; ++seed) {
    CHECK(audit(seed, 100) > 20);
  }
}

TEST_CASE("the planner agrees with brute force for minutes on end", "[.][soak]") {
  for (std::uint32_t seed = 100; seed < 1000; ++seed) {
    CHECK(audit(seed, 200) > 0);
  }
}

}  // namespace hearsay::test
