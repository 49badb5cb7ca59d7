#pragma once

#include <cstdlib>

#include "core/town/town.h"

namespace hearsay::town {

/// Distances along the streets. It is a cache, made from the plat when first asked.
///
/// No search is needed. Tracts lie between the even lines of the grid, which no tract cuts, so there is always a walk
/// with no step wasted, unless a tract stands between two corners of one line. Going round it costs two blocks.
class Streets {
 public:
  explicit Streets(const Town& town) : town_(&town) {}

  /// The blocks to walk from one lot's corner to another's.
  [[nodiscard]] int distance(LotId from, LotId to) const {
    if (corners_.size() == 0) [[unlikely]] {
      find_corners();
    }
    const Corner& one = corners_[from];
    const Corner& other = corners_[to];
    const bool is_cut_off = (one.row == other.row && one.street != other.street) ||
                            (one.column == other.column && one.avenue != other.avenue);
    return std::abs(one.column - other.column) + std::abs(one.row - other.row) + (is_cut_off ? 2 : 0);
  }

 private:
  /// Where two lines of the grid cross, with the streets that run east and south through it.
  struct Corner {
    int column = 0;
    int row = 0;
    StreetId street;
    StreetId avenue;
  };

  void find_corners() const;

  const Town* town_;
  mutable Table<LotId, Corner> corners_;
};

}  // namespace hearsay::town
