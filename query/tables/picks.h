#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hearsay::sift {

/// The numbers of some rows, in order.
using Picks = std::vector<std::uint32_t>;

inline void pick_all(std::size_t rows, Picks& picks) {
  picks.resize(rows);
  std::iota(picks.begin(), picks.end(), 0);
}

/// As `std::erase_if` with the opposite test, but with no branch to mispredict. It tests each row once, in order.
template <class Test>
void keep_if(Picks& picks, const Test& test) {
  std::size_t kept = 0;
  for (const std::uint32_t row : picks) {
    picks[kept] = row;
    kept += test(row) ? 1 : 0;
  }
  picks.resize(kept);
}

}  // namespace hearsay::sift
