#include "tests/support/setting_checks.h"

#include "core/log/notation.h"
#include "store/folded_state.h"
#include "store/replay.h"
#include "store/verify.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {
namespace {

Simulation start_trial(const std::filesystem::path& folder, const Trial& trial, const std::string& until,
                       unsigned threads) {
  return Simulation::start(folder, trial.setting, {trial.seed, trial.overlays},
                           {.until = until, .writer = {trial.segment_events, threads}});
}

void check_state(const History& whole, const Setting& setting, const State& live, EventId last) {
  FoldedState folded{setting, whole.catalog(), whole.symbols()};
  for (const Part part : all_parts) {
    StoredPast{whole, setting.rules_version()}.replay(folded.state->fold(part), EventId{}, last);
    CHECK(digest_of(*folded.state, part) == digest_of(live, part));
    CHECK(state_digest(whole, setting, part, last) == digest_of(live, part));
  }
}

void check_sound(const History& history, const Setting& setting) {
  const Verdict verdict = verify(history, &setting);
  CHECK_THAT(verdict.damage, Catch::Matchers::Equals(std::vector<std::string>{}));
  CHECK_THAT(verdict.bad_caches, Catch::Matchers::Equals(std::vector<std::string>{}));
}

}  // namespace

History simulate(const std::filesystem::path& folder, const Trial& trial) {
  start_trial(folder, trial, trial.until, 1).run();
  return History::open(folder);
}

void check_determinism(const Trial& trial, const std::vector<std::string>& stops) {
  const Scratch scratch;
  const Setting& setting = trial.setting;
  const History whole = simulate(scratch / "whole", trial);
  REQUIRE(whole.last_event());
  check_sound(whole, setting);

  for (const std::string& stop : stops) {
    CAPTURE(stop);
    const Time time = parse_time(stop, whole.catalog().clock, Bound::upper);
    const auto folder = scratch / ("stopped at " + stop);
    Simulation shorter = start_trial(folder, trial, stop, 2);
    shorter.run();
    REQUIRE(shorter.head().last_event == whole.moment_at(time).last);
    check_state(whole, setting, shorter.state(), shorter.head().last_event);

    Simulation resumed = Simulation::resume(folder, setting, {.until = trial.until});
    resumed.run();
    CHECK(to_string(resumed.head().digest) == to_string(whole.head().digest));

    const auto fork_folder = scratch / ("forked at " + stop);
    Simulation::fork(whole, fork_folder, setting, {time}).run();
    const History fork = History::open(fork_folder);
    CHECK(to_string(fork.head().digest) == to_string(whole.head().digest));
    check_sound(fork, setting);
  }
}

}  // namespace hearsay::test
