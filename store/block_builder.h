#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/log/event.h"
#include "core/log/ledger.h"
#include "store/bytes.h"
#include "store/mentions.h"

namespace hearsay {

/// Gathers rows into columns.
class BlockBuilder {
 public:
  /// `event.cells` starts with `field_count` fields.
  void add(const Event& event, std::size_t field_count);
  void add(const Changes& changes);
  [[nodiscard]] std::size_t rows() const { return ids_.size(); }
  /// Encodes the rows, and empties the builder.
  Bytes finish(Mentions& mentions);

 private:
  struct Column {
    std::vector<Value> cells;
    std::vector<std::uint32_t> lengths;
    bool has_lists = false;  // Until some row holds a list, each has one cell and `lengths` is unused.

    void start_lists();
    void add_list(std::span<const Value> members);
  };

  std::vector<std::uint32_t> ids_;
  std::vector<Column> columns_;
};

}  // namespace hearsay
