#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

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

/// The searches below may read this many ids past the end.
inline constexpr std::uint32_t lookahead = 8;

/// How many of the next few ids are no later than `id`, counted without a branch to mispredict.
[[gnu::always_inline]] inline std::uint32_t count_through(const std::uint32_t* next, std::uint32_t left,
                                                          std::uint32_t id) {
  std::uint32_t passed = 0;
  for (std::uint32_t n = 0; n < lookahead; ++n) {
    passed += static_cast<std::uint32_t>(n < left) & static_cast<std::uint32_t>(next[n] <= id);
  }
  return passed;
}

/// The first position in [begin, end] whose id is later than `id`. A sweep seldom has to go more than a few places
/// past the guess.
[[gnu::always_inline]] inline std::uint32_t first_after(const std::uint32_t* ids, std::uint32_t begin,
                                                        std::uint32_t end, std::uint32_t guess, std::uint32_t id) {
  __builtin_prefetch(ids + guess + 2 * std::size_t{lookahead});
  const std::uint32_t passed = count_through(ids + guess, end - guess, id);
  if (passed == lookahead || (guess > begin && ids[guess - 1] > id)) [[unlikely]] {
    return static_cast<std::uint32_t>(
        gallop(begin, end, guess + passed, [=](std::size_t row) { return ids[row] <= id; }));
  }
  return guess + passed;
}

}  // namespace hearsay::sift
