#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "core/log/value.h"
#include "query/tables/picks.h"

namespace hearsay::sift {

/// What one slot holds in each row of a batch.
struct Lane {
  const Value* values = nullptr;
  std::size_t mask = 0;  ///< Zero, where all the rows have the one value.

  Value operator[](std::size_t row) const { return values[row & mask]; }
};

/// Many partial matches, as columns. A step that takes them together can make one short loop of each part of its
/// work, in which the processor waits for several rows' memory at once.
struct Batch {
  /// So that a batch stays in the nearest cache, and a search that stops early wastes little.
  static constexpr std::size_t usual_size = 512;

  struct Column {
    Value* slot = nullptr;
    const Value* values = nullptr;
  };

  std::size_t size = 0;
  std::vector<Column> columns;  ///< Any other slot is the same in every row, and is set already.

  [[nodiscard]] Lane lane(const Value* slot) const {
    const auto column = std::ranges::find(columns, slot, &Column::slot);
    return column == columns.end() ? Lane{slot, 0} : Lane{column->values, SIZE_MAX};
  }
  /// Puts a row in the slots.
  void load(std::size_t row) const {
    for (const Column& column : columns) {
      *column.slot = column.values[row];
    }
  }
};

/// Makes one batch after another in the same room.
class BatchMaker {
 public:
  /// Starts from all the rows of another, or from some of them, which may repeat.
  void copy(const Batch& from);
  void pick(const Batch& from, std::span<const std::uint32_t> rows);
  /// A further column, for the caller to fill.
  std::span<Value> add(Value* slot);

  [[nodiscard]] const Batch& batch() const { return batch_; }

 private:
  Batch batch_;
  std::vector<std::vector<Value>> room_;
  std::size_t used_ = 0;
};

}  // namespace hearsay::sift
