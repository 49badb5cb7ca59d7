#pragma once

#include <algorithm>
#include <cstddef>

namespace hearsay::sift {

/// The first position in [begin, end] at which `is_early` stops holding, searched outward from a guess within that
/// range. It costs the logarithm of how wrong the guess was, so a sweep through the log pays little for each step.
template <class IsEarly>
[[gnu::always_inline]] inline std::size_t gallop(std::size_t begin, std::size_t end, std::size_t guess,
                                                 const IsEarly& is_early) {
  std::size_t low = guess;
  std::size_t high = guess;
  for (std::size_t stride = 1; high < end && is_early(high); stride *= 2) {
    low = high + 1;
    high = std::min(end, high + stride);
  }
  for (std::size_t stride = 1; low <= guess && low > begin && !is_early(low - 1); stride *= 2) {
    high = low - 1;
    low -= std::min(stride, low - begin);
  }
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    const bool early = is_early(middle);
    low = early ? middle + 1 : low;
    high = early ? high : middle;
  }
  return low;
}

}  // namespace hearsay::sift
