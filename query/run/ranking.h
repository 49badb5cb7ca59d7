#pragma once

#include "query/run/ports.h"
#include "query/run/results.h"

namespace hearsay::sift {

/// Holds matches as records, to be sorted. A record is the sort keys; the slots that a row is made from, its columns
/// first; and the notable values.
class Ranking {
 public:
  explicit Ranking(Machine& machine);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Value* record(std::size_t number) { return records_.data() + number * width_; }
  [[nodiscard]] std::size_t notables_at() const { return notables_at_; }
  /// Puts a record's match back in the slots.
  void restore(std::size_t number) { row_.restore(record(number) + program_->order.size()); }

  /// Adds the match in the slots. The keys that are not yet known are left absent.
  void add();
  void drop_last() { records_.resize(--size_ * width_); }
  /// Drops the last record, after it has replaced another if it sorts first.
  void merge_last_into(std::size_t number);
  /// Sorts the records, and drops all but so many.
  void keep_first(std::size_t count);

  /// Fills in what depends on a row's totals, which are in the slots. False if a column has no value.
  bool complete(std::size_t number);
  /// Works out the surprise of the records that are listed, among themselves.
  void score(std::span<const std::uint32_t> numbers);
  [[nodiscard]] std::vector<Mark> marks(std::size_t number);

  /// By the keys, with absent ones last; then by the columns; then as they came.
  bool sorts_before(std::size_t one, std::size_t other);

 private:
  std::strong_ordering compare_keys(std::size_t one, std::size_t other);

  Machine* machine_;
  const Program* program_;
  SlotKey row_;
  std::size_t notables_at_;
  std::size_t width_;
  std::size_t size_ = 0;
  Buffer<Value> records_;
  Buffer<Rarity> rarities_;
};

}  // namespace hearsay::sift
