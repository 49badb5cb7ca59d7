#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "store/block.h"

namespace hearsay::sift {

/// One field of a block. Each part of it is unpacked when it is first needed, and a cell becomes a `Value` only when
/// it is asked for, since a filter often leaves few.
class FieldCells {
 public:
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  /// Turns to another column, and keeps its room.
  void open(ColumnView column);
  [[nodiscard]] const ColumnView& column() const { return column_; }

  /// The low half of each cell's payload.
  std::span<const std::uint32_t> words();
  /// All the cells at once.
  void decode(std::span<Value> values) const;
  /// Before any of those below.
  FieldCells& unpacked() { return is_unpacked_ ? *this : unpack(); }

  [[nodiscard]] bool has_lists() const { return has_lists_; }
  [[nodiscard]] Range of(std::uint32_t row) const {
    return has_lists_ ? Range{starts_[row], starts_[row + 1]} : Range{row, row + 1};
  }
  [[nodiscard]] Value operator[](std::uint32_t cell) const {
    return cell_value(tag_ ? *tag_ : tags_[cell], is_wide_ ? wide_payloads_[cell] : words_[cell]);
  }

 private:
  FieldCells& unpack();

  ColumnView column_{nullptr, 0};
  std::optional<std::uint32_t> tag_;
  bool has_lists_ = false;
  bool is_wide_ = false;
  bool has_words_ = false;
  bool is_unpacked_ = false;
  std::vector<std::uint32_t> words_;
  std::vector<std::int64_t> wide_payloads_;
  std::vector<std::uint32_t> tags_;
  std::vector<std::uint32_t> starts_;
};

/// Tells from its word alone that a cell holds none of some values. It lets a few others through.
class Sieve {
 public:
  explicit Sieve(std::span<const Value> values);

  /// The positions of the words that get through. The view is of `room`.
  std::span<const std::uint32_t> sift(std::span<const std::uint32_t> words, std::vector<std::uint32_t>& room) const;

 private:
  void add(std::uint64_t payload);

  std::vector<std::uint64_t> bits_;
};

}  // namespace hearsay::sift
