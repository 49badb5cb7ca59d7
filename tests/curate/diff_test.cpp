#include "query/curate/diff.h"

#include <fmt/format.h>

#include "query/curate/json.h"
#include "tests/curate/family.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {
namespace {

curate::Comparison compare_whole(const History& left, const History& right) {
  const Facts left_facts{left, nullptr};
  const Facts right_facts{right, nullptr};
  const curate::Reader left_reader{left_facts};
  const curate::Reader right_reader{right_facts};
  return curate::compare({left_reader, left.end()}, {right_reader, right.end()}, curate::Patterns::counted);
}

}  // namespace

TEST_CASE("the shared prefix does not depend on how the logs were cut into segments") {
  const Scratch scratch;
  const History longer = simulate(scratch / "longer", {hive_setting(), "2000-02-10", {}, 1, 64});
  const History recut = simulate(scratch / "recut", {hive_setting(), "2000-02-10", {}, 1, 150});
  const History shorter = simulate(scratch / "shorter", {hive_setting(), "2000-01-23", {}, 1, 64});
  const History other = simulate(scratch / "other", {hive_setting(), "2000-01-23", {}, 2, 64});
  CHECK(compare_whole(longer, recut).identical);
  CHECK(compare_whole(longer, recut).shared_events == longer.last_event().number);
  const curate::Comparison prefix = compare_whole(shorter, longer);
  CHECK_FALSE(prefix.identical);
  CHECK(prefix.shared_events == shorter.last_event().number);
  CHECK_FALSE(prefix.next_left.has_value());
  CHECK(compare_whole(shorter, other).shared_events == 20);  // The hatchings.
}

TEST_CASE("histories of one seed say who was never born, married otherwise, or fared otherwise") {
  const Family family;
  const Family otherwise{{.dan_remarries = false}};
  const curate::Comparison comparison = compare_whole(family.history(), otherwise.history());
  CHECK(comparison.shared_events == family.event("succession").number);
  CHECK(comparison.next_left->sentence == "Dan Hale and Iris Vane married.");
  std::vector<std::string> fates;
  fates.reserve(comparison.fates.size());
  for (const curate::Fate& fate : comparison.fates) {
    fates.push_back(fmt::format("{} {}: {} / {}", name_of(fate.difference), fate.name, fate.left, fate.right));
  }
  CHECK(fates == std::vector<std::string>{
                     "only_left Jon Hale: resident 1933– / ",
                     "married_otherwise Dan Hale: Gwen Park (1927) and Iris Vane (1932) / Gwen Park (1927)",
                     "married_otherwise Iris Vane: Dan Hale (1932) / nobody",
                     "fared_otherwise Hale's Bread: open 1901–1935 / open 1901–",
                 });
  CHECK(contains(curate::to_json(comparison), R"("population":[9,8])"));
  CHECK(curate::compare({family.reader(), family.end_of(1931)}, {otherwise.reader(), otherwise.end_of(1931)},
                        curate::Patterns::counted)
            .identical);
}

TEST_CASE("two dates differ by the spells that began and ended between them") {
  const Family family;
  const curate::Interval interval =
      curate::compare_moments(family.reader(), family.end_of(1928), family.end_of(1932), 10);
  std::vector<std::string> changes;
  for (const curate::Interval::Turnover& turnover : interval.turnovers) {
    for (const curate::Happening& example : turnover.examples) {
      changes.push_back((turnover.began ? "+" : "-") + example.sentence);
    }
  }
  CHECK(changes == std::vector<std::string>{"-Ben Hale lives in town.", "+Dan Hale is married to Iris Vane.",
                                            "-Dan Hale is married to Gwen Park.", "-Ada Hale is married to Ben Hale."});
}

}  // namespace hearsay::test
