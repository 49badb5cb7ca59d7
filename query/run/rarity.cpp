#include "query/run/rarity.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace hearsay::sift {
namespace {

std::optional<double> magnitude_of(Value value) {
  if (value.type() == Type::date) {
    return value.date().days_since_1970;
  }
  return value.is_number() ? std::optional{value.number()} : std::nullopt;
}

}  // namespace

double Rarity::surprise() const { return alike == 0 ? 0 : std::log2(static_cast<double>(of) / alike); }

std::vector<Rarity> rarities(std::span<const Value> values) {
  std::vector<double> sorted;
  absl::flat_hash_map<Value, std::uint32_t> counts;
  for (const Value value : values) {
    if (const std::optional<double> magnitude = magnitude_of(value)) {
      sorted.push_back(*magnitude);
    } else {
      ++counts[value];
    }
  }
  std::ranges::sort(sorted);
  const double median = sorted.empty() ? 0 : sorted[(sorted.size() - 1) / 2] / 2 + sorted[sorted.size() / 2] / 2;
  for (double& magnitude : sorted) {
    magnitude = std::abs(magnitude - median);
  }
  std::ranges::sort(sorted);
  const auto present = static_cast<std::uint32_t>(values.size() - std::exchange(counts[Value{}], 0));
  std::vector<Rarity> all;
  all.reserve(values.size());
  for (const Value value : values) {
    const std::optional<double> magnitude = magnitude_of(value);
    all.push_back({magnitude ? static_cast<std::uint32_t>(
                                   sorted.end() - std::ranges::lower_bound(sorted, std::abs(*magnitude - median)))
                             : counts[value],
                   present});
  }
  return all;
}

}  // namespace hearsay::sift
