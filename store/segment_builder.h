#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/log/fold.h"
#include "store/block_builder.h"
#include "store/database.h"
#include "store/segment.h"

namespace hearsay {

/// Gathers all that one commit will hold. It refers to nothing outside itself, so another thread can encode it.
class SegmentBuilder {
 public:
  void add(const Event& event, std::size_t field_count);
  void add(FactId fact, const Changes& changes);
  void add_symbol(std::string_view text);
  void add_snapshot(Part part, std::uint32_t rules_version, Bytes state);

  /// Its events and changes of facts.
  [[nodiscard]] std::size_t rows() const { return kinds_.size() + change_count_; }
  [[nodiscard]] std::size_t event_count() const { return kinds_.size(); }
  /// Its events' cells, and the bytes of its new text.
  [[nodiscard]] std::size_t cell_count() const { return cell_count_; }
  [[nodiscard]] bool empty() const { return rows() == 0 && symbol_lengths_.empty() && snapshots_.empty(); }

  /// Encodes everything under the segment that `summary` places in the log, and empties the builder.
  void finish(Segment summary, Batch& batch);

 private:
  struct Snapshot {
    Part part;
    std::uint32_t rules_version;
    Bytes state;
  };

  void finish_blocks(Segment& summary, Batch& batch);
  void finish_log_order(const Segment& summary, Batch& batch);

  Table<KindId, BlockBuilder> blocks_;
  Table<FactId, BlockBuilder> changes_;
  Mentions mentions_;
  std::size_t change_count_ = 0;
  std::size_t cell_count_ = 0;
  std::vector<std::uint32_t> kinds_;
  std::vector<std::uint32_t> cause_counts_, distances_, roles_;
  std::vector<std::int64_t> firsts_, days_, steps_;
  std::vector<std::uint32_t> symbol_lengths_, symbol_bytes_;
  std::vector<Snapshot> snapshots_;
};

Bytes to_bytes(const Segment& summary);
Bytes snapshot_to_bytes(std::uint32_t rules_version, const Bytes& frames);

}  // namespace hearsay
