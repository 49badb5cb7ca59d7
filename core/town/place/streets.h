#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/town/town.h"

namespace hearsay::town {

/// Distances along the streets. It is a cache: the graph is made, and searched from a corner, when first asked.
class Streets {
 public:
  explicit Streets(const Town& town);
  ~Streets();

  /// The blocks to walk from one lot's corner to another's.
  [[nodiscard]] int distance(LotId from, LotId to) const {
    const std::size_t start = corner_of(from);
    if (start >= distances_.size() || distances_[start].empty()) [[unlikely]] {
      search_from(start);
    }
    return distances_[start][corner_of(to)];
  }

 private:
  struct Graph;

  [[nodiscard]] std::size_t corners_across() const { return static_cast<std::size_t>(town_->blocks) + 1; }
  [[nodiscard]] std::size_t corner_at(int x, int y) const {
    constexpr int half_block = (Box::block_size - Box::street_width) / 2;
    const auto line = [](int at) { return static_cast<std::size_t>((at + half_block) / Box::block_size); };
    return line(y) * corners_across() + line(x);
  }
  [[nodiscard]] std::size_t corner_of(LotId lot) const { return corner_at((*town_)[lot].box.x, (*town_)[lot].box.y); }
  void search_from(std::size_t corner) const;

  const Town* town_;
  mutable std::unique_ptr<Graph> graph_;
  mutable std::vector<std::vector<std::uint8_t>> distances_;
};

}  // namespace hearsay::town
