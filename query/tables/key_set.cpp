#include "query/tables/key_set.h"

#include <cmath>
#include <numeric>

namespace hearsay::sift {

void KeySet::clear() {
  constexpr std::size_t fewest_places = 32;
  if (size_ > 0 || table_.empty()) {
    size_ = 0;
    keys_.clear();
    resize(fewest_places);
  }
}

void KeySet::resize(std::size_t places) {
  // While it fits in the cache a set stays sparse, since a collision costs a mispredicted branch.
  constexpr std::size_t most_cached_places = std::size_t{1} << 16U;
  table_.assign(places, missing);
  shift_ = 64 - std::countr_zero(places);
  most_ = static_cast<std::uint32_t>(places / (places < most_cached_places ? 8 : 2));
}

void KeySet::grow() {
  resize(table_.size() * 4);
  for (std::uint32_t number = 0; number < size_; ++number) {
    table_[place_of(key_at((*this)[number].data()))] = number;
  }
}

double Census::chance_of_match() const {
  constexpr double chance_without_evidence = 0.01;  // For each column.
  return (equal_pairs_ + 0.5) / (pairs_ + 0.5 / std::pow(chance_without_evidence, width_));
}

void accumulate_starts(std::span<std::uint32_t> counts) {
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
}

Buffer<std::uint32_t> groups_to_places(std::span<std::uint32_t> groups, std::size_t group_count, Budget& budget) {
  // Counting two places late lets one array serve as the cursors, and end up as the starts.
  Buffer<std::uint32_t> starts(group_count + 2, 0, &budget);
  for (const std::uint32_t group : groups) {
    ++starts[group + std::size_t{2}];
  }
  accumulate_starts(starts);
  for (std::uint32_t& group : groups) {
    group = starts[group + std::size_t{1}]++;
  }
  starts.pop_back();
  return starts;
}

}  // namespace hearsay::sift
