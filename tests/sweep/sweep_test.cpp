#include "query/sweep/sweep.h"

#include <thread>

#include "store/history.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

using Catch::Contains;

const std::vector<sweep::Seed> six_seeds{1, 2, 3, 4, 5, 6};

sweep::Plan pairings_plan(const std::string& fondness = "0.05") {
  return {.setting = &hive_setting(),
          .overlays = {setting_as_file("hive.fondness=" + fondness),
                       {"more.sift", R"(pattern courtship(?e) { ?e: pairing() tell "Two bees paired." })"}},
          .run = {.until = "2000-01"},
          .patterns = {"courtship"}};
}

TEST_CASE("a result is that of the world which its seed makes") {
  const Scratch scratch;
  const sweep::Plan plan = pairings_plan();
  const std::vector<sweep::Result> results = sweep::run(scratch / "sweep", plan, six_seeds);
  Simulation::start(scratch / "third", hive_setting(), {3, plan.overlays}, plan.run).run();
  const History third = History::open(scratch / "third");
  CHECK(results[2].digest == to_string(third.head().digest));
  CHECK(results[2].matches() == third.count(third.catalog().find_kind("pairing")));
  CHECK(results[2].best()->story == "Two bees paired.");
  CHECK(sweep::read_results(scratch / "sweep") == results);
  CHECK(std::filesystem::is_empty(scratch / "sweep/work"));
}

TEST_CASE("how the work is divided never changes the results") {
  const Scratch scratch;
  const sweep::Plan plan = pairings_plan();
  const std::vector<sweep::Result> alone = sweep::run(scratch / "alone", plan, six_seeds);

  SECTION("among threads") { CHECK(sweep::run(scratch / "s", plan, six_seeds, {.threads = 3}) == alone); }
  SECTION("among sweeps that share a folder at once") {
    std::vector<sweep::Result> theirs;
    std::jthread other{[&] { theirs = sweep::run(scratch / "s", plan, six_seeds); }};
    CHECK(sweep::run(scratch / "s", plan, six_seeds) == alone);
    other.join();
    CHECK(theirs == alone);
  }
  SECTION("by stopping and going on") {
    std::atomic<bool> cancel = false;
    const sweep::Crew crew{.cancel = &cancel,
                           .on_progress = [&](std::size_t done, std::size_t) { cancel = done == 2; }};
    CHECK_THAT(error_of([&] { sweep::run(scratch / "s", plan, six_seeds, crew); }), Contains("stopped"));
    CHECK(sweep::read_results(scratch / "s").size() == 2);
    const auto written = std::filesystem::last_write_time(scratch / "s/results/1.json");
    scratch.write("s/results/2.json", R"({"seed": 2, "eve)");
    scratch.write("s/work/3/history/left", "by a process that died");
    CHECK(sweep::run(scratch / "s", plan, six_seeds) == alone);
    CHECK(std::filesystem::last_write_time(scratch / "s/results/1.json") == written);
  }
}

TEST_CASE("only the histories that are asked for are kept") {
  const Scratch scratch;
  std::vector<sweep::Result> results = sweep::run(scratch / "s", pairings_plan(), six_seeds);
  sweep::rank(results, sweep::by_matches);
  CHECK(results.front().matches() > results.back().matches());
  sweep::keep(scratch / "s", pairings_plan(), std::span{results}.first(1));
  CHECK(to_string(History::open(sweep::history_path(scratch / "s", results[0].seed)).head().digest) ==
        results[0].digest);
  CHECK(std::distance(std::filesystem::directory_iterator{scratch / "s/histories"}, {}) == 1);
}

TEST_CASE("a query's column can rank the seeds") {
  const Scratch scratch;
  sweep::Plan plan = pairings_plan();
  plan.program = {.text = "find count as ?n where pairing()"};
  std::vector<sweep::Result> results = sweep::run(scratch / "s", plan, six_seeds);
  sweep::rank(results, "?n");
  CHECK(sweep::score(results.front(), "n") > sweep::score(results.back(), "n"));
  CHECK_THAT(error_of([&] { sweep::rank(results, "mathces"); }), Contains("'matches'"));
}

TEST_CASE("a folder holds one experiment") {
  const Scratch scratch;
  sweep::Plan slip = pairings_plan();
  slip.patterns = {"cortship"};
  CHECK_THAT(error_of([&] { sweep::run(scratch / "s", slip, six_seeds); }), Contains("'courtship'"));
  slip.program = {.text = "find ?e where ?e: paring()"};
  CHECK_THAT(error_of([&] { sweep::run(scratch / "s", slip, six_seeds, {.threads = 2}); }), Contains("'pairing'"));

  sweep::run(scratch / "s", pairings_plan(), std::span{six_seeds}.first(1));
  CHECK_THAT(error_of([&] { sweep::run(scratch / "s", pairings_plan("0.5"), six_seeds); }),
             Contains("differs in: content"));
  scratch.write("other/work/mine.txt", "mine");
  CHECK_THAT(error_of([&] { sweep::run(scratch / "other", pairings_plan(), six_seeds); }), Contains("something other"));
}

TEST_CASE("two sweeps are contrasted by mean and spread") {
  const auto results_with = [](std::initializer_list<std::uint64_t> counts) {
    std::vector<sweep::Result> results;
    for (const std::uint64_t count : counts) {
      results.push_back({.findings = {{"feud", {.matches = count}}}});
    }
    return results;
  };
  const sweep::Contrast feuds = sweep::contrast(results_with({1, 3, 5}), results_with({7, 7, 7, 11})).back();
  CHECK(feuds.name == "feud");
  CHECK(feuds.before.mean == 3);
  CHECK(feuds.before.deviation == 2);
  CHECK(feuds.change() == 5);
  CHECK(feuds.standard_error() == Approx(std::sqrt(4.0 / 3 + 4.0 / 4)));
}

}  // namespace
}  // namespace hearsay::test
