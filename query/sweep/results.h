#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a sweep finds, and how seeds and whole sweeps compare. See docs/sweep.md.
namespace hearsay::sweep {

using Seed = std::uint64_t;

/// What one pattern, or the query, found in one world.
struct Finding {
  std::uint64_t matches = 0;
  // Of the first match.
  std::string story;
  std::optional<double> surprise;
  std::map<std::string, double> numbers;  ///< By column.

  bool operator==(const Finding&) const = default;
};

struct Result {
  Seed seed = 0;
  std::uint64_t events = 0;
  std::string digest;
  std::map<std::string, Finding> findings;  ///< By pattern, or under `query_name`.

  [[nodiscard]] std::uint64_t matches() const;
  /// The most surprising, or null if nothing matched.
  [[nodiscard]] const Finding* best() const;
  bool operator==(const Result&) const = default;
};

inline constexpr std::string_view query_name = "query";
inline constexpr std::string_view by_matches = "matches";
inline constexpr std::string_view by_surprise = "surprise";

/// A seed's `matches`, its greatest `surprise`, or the greatest value of a column in its first matches.
std::optional<double> score(const Result& result, std::string_view measure);
/// Puts the highest score first, and breaks ties by seed. Throws if seeds matched, but none has that measure.
void rank(std::vector<Result>& results, std::string_view measure);

/// How a figure varies over the seeds of a sweep.
struct Spread {
  std::uint64_t seeds = 0;
  double mean = 0;
  double deviation = 0;  ///< The standard deviation of the sample.
};

/// One figure in two sweeps: `events`, a pattern's matches, or a column of the query, as `?n`.
struct Contrast {
  std::string name;
  Spread before;
  Spread after;

  [[nodiscard]] double change() const { return after.mean - before.mean; }
  /// How large a change the choice of seeds alone would typically give.
  [[nodiscard]] double standard_error() const;
};

std::vector<Contrast> contrast(const std::vector<Result>& before, const std::vector<Result>& after);

}  // namespace hearsay::sweep
