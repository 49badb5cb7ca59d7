#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/bind/atoms.h"
#include "query/tables/budget.h"
#include "query/tables/field_cells.h"
#include "query/tables/key_set.h"
#include "query/tables/picks.h"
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

/// What all of a query's decoders share.
struct DecoderContext {
  const History* history = nullptr;
  Budget* budget = nullptr;
  Table<KindId, Symbol> kind_names;
};

/// Reads a shape's rows from one segment at a time, decoding only the columns that it names.
class Decoder {
 public:
  Decoder(const DecoderContext& context, const TableShape& shape);

  void read(const Segment& segment, Rows& rows);

 private:
  using Term = TableShape::Term;
  /// A term that turns rows away by itself.
  struct Filter {
    const Term* term = nullptr;
    std::optional<Sieve> sieve;  // Unless any value will do.
  };
  /// A term that may have several values in one event.
  struct Spread {
    const Term* term = nullptr;
    std::vector<const FieldCells*> fields;
    bool fills_column = false;
    bool is_grouped = false;
    std::optional<std::size_t> leader;  // The earlier one whose position it must share.
    std::uint32_t position = 0;
  };
  /// Where a column gets the one value that each event has for it: from a field, or else the name of the kind.
  struct Single {
    bool is_found = false;
    FieldCells* field = nullptr;
  };

  [[nodiscard]] bool mentions_entities(const Segment& segment) const;
  void read_block(const Block& block, Rows& rows);
  [[nodiscard]] std::vector<FieldCells*> fields_of(const Selector& selector);
  [[nodiscard]] Value value_of(const Single& single, std::uint32_t row) const;
  void apply(const Filter& filter, std::size_t rows);
  void mark_hits(const Filter& filter, FieldCells& field);
  void assign(const Term& term);
  void add_spread(const Term& term, const std::vector<FieldCells*>& fields);
  void gather(Rows& rows);
  void expand(Rows& rows);
  void expand_row(std::uint32_t row, std::size_t level, Rows& rows);
  bool is_new_way(const Rows& rows);
  void merge_kinds(const Segment& segment, Rows& rows);

  const DecoderContext* context_;
  const TableShape* shape_;
  std::vector<Filter> filters_;

  // Of the current block. The room is kept for the next.
  KindId kind_;
  std::vector<FieldCells> cells_;
  std::vector<std::uint32_t> ids_;
  Picks kept_;
  std::vector<std::uint8_t> hits_;
  std::vector<std::uint32_t> numbers_;
  std::vector<Single> singles_;
  std::vector<Spread> spreads_;
  std::vector<Value> current_;
  std::size_t first_way_ = 0;  // Where the current event's rows begin.
  KeySet ways_;
  Rows spare_;
};

}  // namespace hearsay::sift
