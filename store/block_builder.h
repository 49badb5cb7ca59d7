#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/log/event.h"
#include "core/log/ledger.h"
#include "store/bytes.h"

namespace hearsay {

/// The distinct entities among many values.
class Mentions {
 public:
  void add(Value value) {
    // Most entities come up again and again, and are stopped here.
    Value& recent = recent_[(value.payload() + value.tag() * 1'021U) % recent_.size()];
    if (recent != value && value.type() == Type::entity) {
      recent = value;
      entities_.push_back(value.entity());
    }
  }
  /// Sorted.
  std::vector<Entity> take();

 private:
  std::array<Value, 4'096> recent_{};
  std::vector<Entity> entities_;
};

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
    std::vector<std::int64_t> lengths;
    bool has_lists = false;  // Until some row holds a list, each has one cell and `lengths` is unused.
  };

  std::vector<std::int64_t> ids_;
  std::vector<Column> columns_;
};

}  // namespace hearsay
