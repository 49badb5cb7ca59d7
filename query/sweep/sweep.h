#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/log/setting.h"
#include "query/sweep/results.h"
#include "store/simulation.h"

// Many worlds, searched for a story. See docs/sweep.md.
namespace hearsay::sweep {

/// All that decides a seed's result. A folder holds the results of one plan.
struct Plan {
  const Setting* setting = nullptr;
  std::vector<SourceFile> overlays;
  RunOptions run;                     ///< Where each world stops. Each is written by one thread.
  std::optional<SourceFile> program;  ///< If there is none, `patterns` are run,
  std::vector<std::string> patterns;  ///< and if there are none of those, the `story_patterns`.
};

/// How the work is done. It never changes a result.
struct Crew {
  unsigned threads = 1;
  /// Once it is set, the seeds in flight are dropped, and an `Error` thrown.
  const std::atomic<bool>* cancel = nullptr;
  std::function<void(std::size_t done, std::size_t total)> on_progress;  ///< Called by one thread at a time.
};

/// Gives the seeds' results, in their order, after making those that the folder lacks. Any number of
/// processes may share a folder.
std::vector<Result> run(const std::filesystem::path& folder, const Plan& plan, std::span<const Seed> seeds,
                        const Crew& crew = {});

/// Makes the histories of these results again, unless they are there, at `history_path`.
void keep(const std::filesystem::path& folder, const Plan& plan, std::span<const Result> results,
          const Crew& crew = {});
std::filesystem::path history_path(const std::filesystem::path& folder, Seed seed);

bool is_sweep(const std::filesystem::path& folder);
/// Every result in a sweep's folder, by seed.
std::vector<Result> read_results(const std::filesystem::path& folder);
/// On one line, as it is stored.
std::string to_json(const Result& result);
/// On one line. `identical` is whether the two sweeps have the very same results.
std::string to_json(std::span<const Contrast> contrasts, bool identical);

}  // namespace hearsay::sweep
