#pragma once

#include <cstddef>
#include <span>

namespace hearsay::people {

/// How many things pass the test, when all that do come first. Unlike `std::partition_point` it has no branch on
/// the test, which no predictor could learn.
template <class T, class Test>
std::size_t count_leading(std::span<const T> things, Test passes) {
  if (things.empty()) {
    return 0;
  }
  std::size_t first = 0;
  for (std::size_t count = things.size(); count > 1; count -= count / 2) {
    first += count / 2 & -static_cast<std::size_t>(passes(things[first + count / 2 - 1]));
  }
  return first + static_cast<std::size_t>(passes(things[first]));
}

}  // namespace hearsay::people
