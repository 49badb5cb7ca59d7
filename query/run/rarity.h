#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/log/value.h"

namespace hearsay::sift {

/// How many of the matches are as unusual as one of them, in one notable value.
struct Rarity {
  std::uint32_t alike = 0;
  std::uint32_t of = 0;  ///< The matches that have such a value at all.

  /// In bits: none for what all share, and one more for each halving.
  [[nodiscard]] double surprise() const;
};

/// A number or a date is as unusual as those that lie at least as far from the median. Any other value is as
/// unusual as its equals. An absent one is no surprise.
std::vector<Rarity> rarities(std::span<const Value> values);

}  // namespace hearsay::sift
