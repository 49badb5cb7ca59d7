#include <fmt/format.h>

#include <algorithm>

#include "query/sift.h"
#include "store/facts.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/audit.h"
#include "tests/town/trials.h"

namespace hearsay::test {
namespace {

/// Every spell of `works_at` lies within the business's spell of `open`.
void check_jobs_are_at_open_businesses(const History& history) {
  const Facts facts{history, &town::town_setting()};
  const auto open = facts.spells({.fact = history.catalog().find_fact("open")});
  const auto jobs = facts.spells({.fact = history.catalog().find_fact("works_at")});
  std::map<Entity, Spell> lifetimes;
  for (std::size_t row = 0; row < open->spells.size(); ++row) {
    lifetimes[open->arguments(row)[0].entity()] = open->spells[row];
  }
  int outside = 0;
  for (std::size_t row = 0; row < jobs->spells.size(); ++row) {
    const Spell lifetime = lifetimes.at(jobs->arguments(row)[1].entity());
    outside += jobs->spells[row].start < lifetime.start || jobs->spells[row].end > lifetime.end ? 1 : 0;
  }
  CHECK(!jobs->spells.empty());
  CHECK(outside == 0);
}

/// Counts the town toward each of the stock patterns that has a match in it.
void note_patterns(const History& history, std::map<std::string, int>& towns_by_pattern) {
  const Facts facts{history, &town::town_setting()};
  const sift::Library library{facts};
  for (auto& [pattern, towns] : towns_by_pattern) {
    towns += library.prepare_pattern(pattern).count() > 0 ? 1 : 0;
  }
}

Audit audit_of(const Trial& trial, const std::function<void(const History&)>& also = {}) {
  const Scratch scratch;
  const History history = simulate(scratch / "town", trial);
  Audit found = audit(history);
  CAPTURE(found.faults);
  CHECK(found.faults.empty());
  check_jobs_are_at_open_businesses(history);
  if (also) {
    also(history);
  }
  return found;
}

/// Weddings, friends and closures, each for a year of one resident's life.
std::array<double, 3> rates_at(int days_per_year, std::uint64_t seeds, const std::string& until) {
  std::array<double, 3> totals{};
  double person_years = 0;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    Audit found = audit_of(town_trial(seed, until, {fmt::format("time.days_per_year={}", days_per_year)}));
    totals[0] += found.weddings;
    totals[1] += found.friend_years;
    totals[2] += found.kinds["closure"];
    person_years += found.person_years;
  }
  for (double& total : totals) {
    total /= person_years;
  }
  return totals;
}

void check_levels_of_detail_agree(int fine_days, std::uint64_t seeds, const std::string& until) {
  const auto coarse = rates_at(5, seeds, until);
  const auto fine = rates_at(fine_days, seeds, until);
  for (std::size_t rate = 0; rate < coarse.size(); ++rate) {
    CHECK(fine[rate] / coarse[rate] == Approx(1).margin(0.25));
  }
}

}  // namespace

TEST_CASE("the town is the same however it is run, resumed or forked") {
  Trial trial = town_trial(3, "1862");
  trial.segment_events = 8'000;
  check_determinism(trial, {"1839-06-21", "1847-03-09", "1858"});
}

TEST_CASE("a young town passes its audit") {
  const Audit found = audit_of(town_trial(GENERATE(21U, 22U), "1885"));
  CHECK(found.population > 120);
  CHECK(found.weddings > 10);
  CHECK(found.interactions_per_resident >= 1.8);
}

TEST_CASE("twenty towns pass their audits, live to 1979, and hold every stock story", "[long]") {
  std::map<int, int> deaths_by_age;
  int deaths = 0;
  int chains = 0;
  std::map<std::string, int> towns_by_pattern;
  for (const char* pattern :
       {"rivalry", "unrequited_love", "failed_succession", "love_triangle", "love_polygon", "extramarital_interest",
        "asymmetric_friendship", "misanthrope", "recluse", "sibling_rivalry", "business_rivalry", "family_feud",
        "star_crossed_lovers", "town_institution", "rise_and_fall", "march_of_progress"}) {
    towns_by_pattern[pattern] = 0;
  }
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    const Audit found = audit_of(town_trial(seed, "1979-08-19"),
                                 [&](const History& history) { note_patterns(history, towns_by_pattern); });
    CHECK(found.population >= 200);
    CHECK(found.population <= 500);
    CHECK(found.interactions_per_resident >= 2);
    chains += found.deaths_that_brought_a_spouse;
    for (const auto& [age, count] : found.deaths_by_age) {
      deaths_by_age[age] += count;
      deaths += count;
    }
  }
  for (const auto& [pattern, towns] : towns_by_pattern) {
    INFO(pattern);
    CHECK(towns >= (pattern == "rivalry" || pattern == "unrequited_love" || pattern == "failed_succession" ? 18 : 1));
  }
  CHECK(chains >= 5);
  const auto commonest = std::max_element(deaths_by_age.upper_bound(1), deaths_by_age.end(),
                                          [](auto one, auto other) { return one.second < other.second; });
  CHECK(commonest->first > 65);
  CHECK(100.0 * commonest->second / deaths <= 6);
}

TEST_CASE("the level of detail does not change the world", "[long]") { check_levels_of_detail_agree(20, 3, "1900"); }

// It takes minutes, so it runs only when it is named.
TEST_CASE("ten towns agree at 5 and at 50 days a year", "[.]") { check_levels_of_detail_agree(50, 10, "1979"); }

TEST_CASE("one setting makes a hamlet or a city") {
  const Audit hamlet = audit_of(town_trial(1, "1979", {"population.target=50"}));
  CHECK(hamlet.population >= 30);
  CHECK(hamlet.population <= 80);
  const Audit city = audit_of(town_trial(1, "1842", {"population.target=5000"}));
  CHECK(city.population >= 700);
}

}  // namespace hearsay::test
