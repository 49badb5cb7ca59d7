#pragma once

#include <filesystem>
#include <optional>

#include "query/sweep/results.h"
#include "query/sweep/sweep.h"

// A sweep on disk:
//
//     sweep.json       the plan
//     results/7.json   whole, or not there
//     histories/7/     those that were kept
//     work/7/          what is in flight, or was when a process died
//     lock             byte 0 guards the plan, and byte 8 the work on seed 7
namespace hearsay::sweep {

/// The sole right to work on a seed, with an empty place to do it. The system frees that of a dead process.
class Claim {
 public:
  enum class Wait : std::uint8_t { no, yes };

  /// Without a seed, it is a claim on the plan.
  Claim(const std::filesystem::path& folder, std::optional<Seed> seed, Wait wait);
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;
  ~Claim();

  [[nodiscard]] bool is_held() const { return !workplace_.empty(); }
  [[nodiscard]] const std::filesystem::path& workplace() const { return workplace_; }

 private:
  int lock_;
  std::filesystem::path workplace_;
};

/// Throws if the folder holds anything but a sweep.
void make_folder(const std::filesystem::path& folder);
/// For the holder of the claim on the plan. Throws if the folder has the results of another.
void adopt_plan(const std::filesystem::path& folder, const Plan& plan);

/// Nothing if it is missing or damaged, since it can be made again.
std::optional<Result> read_result(const std::filesystem::path& folder, Seed seed);
/// For the holder of its seed's claim.
void write_result(const std::filesystem::path& folder, const Result& result);

}  // namespace hearsay::sweep
