#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/log/value.h"
#include "store/bytes.h"
#include "store/packed.h"

namespace hearsay {

namespace fb {
struct Block;
struct Column;
}  // namespace fb

/// The tags that a column gives to numbers. Any other cell keeps its `Value::tag`.
inline constexpr std::uint32_t whole_number_tag = 6;  ///< The payload is the number.
inline constexpr std::uint32_t real_number_tag = 7;   ///< The payload is the bits of a double.

/// The value of a stored cell.
constexpr Value cell_value(std::uint32_t tag, std::int64_t payload) {
  if (tag == whole_number_tag) {
    return Value::of_number(static_cast<double>(payload));
  }
  if (tag == real_number_tag) {
    return Value::of_number(std::bit_cast<double>(payload));
  }
  return tag == 0 ? Value{} : Value::from_parts(tag, static_cast<std::uint32_t>(payload));
}

/// One field of a block: a tag and a payload per cell. It lasts as long as its block.
class ColumnView {
 public:
  ColumnView(const fb::Column* column, std::size_t rows) : column_(column), rows_(rows) {}

  /// Whether any row holds a list. If so, the cells are the members of all rows, end to end.
  [[nodiscard]] bool has_lists() const;
  /// The number of cells in each row, when `has_lists`.
  [[nodiscard]] PackedView lengths() const;
  /// When `has_lists`: where each row's cells begin, and then where the last one's end.
  void decode_starts(std::vector<std::uint32_t>& starts) const;
  [[nodiscard]] std::size_t cell_count() const;

  /// The tag that every cell has, if they agree. A reader can then work on the payloads alone.
  [[nodiscard]] std::optional<std::uint32_t> uniform_tag() const;
  [[nodiscard]] PackedView tags() const;
  [[nodiscard]] PackedView payloads() const;
  /// `out` has `cell_count()` places.
  void decode(std::span<Value> out) const;

 private:
  const fb::Column* column_;
  std::size_t rows_;
};

/// The events of one kind in one segment, as columns that are decoded only when asked for.
class Block {
 public:
  /// Throws an `Error` unless the bytes are a well-formed block.
  explicit Block(Bytes bytes);

  [[nodiscard]] std::size_t rows() const;
  /// The rows' event ids, ascending.
  [[nodiscard]] PackedView ids() const;
  /// A field that the block was written without is absent in every row.
  [[nodiscard]] ColumnView column(std::size_t field) const;

 private:
  [[nodiscard]] const fb::Block& root() const;

  Bytes bytes_;
};

}  // namespace hearsay
