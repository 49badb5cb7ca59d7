#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/bind/atoms.h"
#include "query/tables/budget.h"
#include "query/tables/key_set.h"
#include "store/history.h"

namespace hearsay::sift {

/// Which events an event clause reads, and what of them. Clauses that differ only in their variables have equal shapes.
struct TableShape {
  /// With neither a constant nor a column, any value that is present will do.
  struct Term {
    Selector selector;
    Value constant;
    std::optional<std::size_t> column;
    const KeySet* among = nullptr;  ///< If given, only these values will do.

    bool operator==(const Term&) const = default;
  };

  std::vector<KindId> kinds;
  IdRange range;
  std::vector<Term> terms;
  std::size_t column_count = 0;

  bool operator==(const TableShape&) const = default;
};

/// A row for each way that an event fits a shape, in log order.
struct Rows {
  Rows(std::size_t column_count, Budget& budget) : ids(&budget), columns(column_count, &budget) {}

  Buffer<std::uint32_t> ids;
  Buffer<Buffer<Value>> columns;

  void resize(std::size_t count);
  void reserve(std::size_t count);
  /// `column_at` gives where the values for each column start.
  template <class ColumnAt>
  void append(std::span<const std::uint32_t> more, const ColumnAt& column_at) {
    const std::size_t before = ids.size();
    resize(before + more.size());
    std::ranges::copy(more, ids.data() + before);
    for (std::size_t n = 0; n < columns.size(); ++n) {
      std::copy_n(column_at(n), more.size(), columns[n].data() + before);
    }
  }
};

/// Reads a shape's rows from one segment at a time, decoding only the columns that it names.
class Decoder {
 public:
  Decoder(const History& history, const TableShape& shape, Symbols& symbols, Budget& budget);

  void read(const Segment& segment, Rows& rows);

 private:
  /// One field of the current block.
  struct Cells {
    bool is_decoded = false;
    std::vector<Value> values;
    std::vector<std::uint32_t> starts;  // Empty unless some row holds a list.

    [[nodiscard]] std::span<const Value> of(std::size_t row) const {
      return starts.empty() ? std::span{values}.subspan(row, 1)
                            : std::span{values}.subspan(starts[row], starts[row + 1] - starts[row]);
    }
  };
  /// A term that may have several values in one event.
  struct Spread {
    const TableShape::Term* term = nullptr;
    std::vector<const Cells*> fields;
    bool fills_column = false;
    bool is_grouped = false;
    std::optional<std::size_t> leader;  // The earlier one whose position it must share.
    std::size_t position = 0;
  };

  [[nodiscard]] bool mentions_entities(const Segment& segment) const;
  void read_block(const Block& block, KindId kind, Rows& rows);
  [[nodiscard]] std::vector<std::size_t> fields_of(const Selector& selector, KindId kind) const;
  const Cells& cells(const Block& block, std::size_t field);
  void filter(const Block& block, KindId kind, const TableShape::Term& term);
  void mark_hits(const Block& block, std::size_t field, const TableShape::Term& term);
  void fill(const Block& block, KindId kind, const TableShape::Term& term, Rows& rows);
  void add_spread(const Block& block, KindId kind, const TableShape::Term& term);
  void compact(Rows& rows) const;
  void expand(Rows& rows);
  void expand_row(std::size_t row, std::uint32_t id, std::size_t level);
  bool is_new_way();
  void merge_kinds(const Segment& segment, Rows& rows);

  const History* history_;
  const TableShape* shape_;
  Symbols* symbols_;
  Budget* budget_;

  // Scratch space, kept between blocks.
  std::vector<Cells> cells_;
  std::vector<std::uint8_t> kept_;
  std::vector<std::uint8_t> hits_;
  std::vector<std::uint32_t> numbers_;
  std::vector<bool> is_filled_;
  std::vector<Spread> spreads_;
  std::vector<Value> current_;
  std::size_t first_way_ = 0;  // Where the current event's rows begin.
  KeySet ways_;
  Rows part_;
  Rows spare_;
};

}  // namespace hearsay::sift
