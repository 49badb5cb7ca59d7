#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "query/tables/decoder.h"

namespace hearsay::sift {

/// A view of rows, as columns.
struct Sheet {
  std::span<const std::uint32_t> ids;
  std::vector<const Value*> columns;

  static Sheet of(const Rows& rows);
  /// The first row in a range of events, and the one after the last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> rows_within(IdRange range) const;
};

/// Some of a table's columns, in ascending order.
using KeyColumns = std::vector<std::size_t>;

/// A table's rows, grouped by the values of some columns, and in log order within each group.
struct EventIndex {
  KeySet keys;
  std::span<std::uint32_t> starts;  ///< By key, and then the end.
  Sheet sheet;                      ///< It lacks the key columns.
};

/// Finds which segment holds an event, and remembers the last.
class SegmentFinder {
 public:
  explicit SegmentFinder(const History& history);

  /// For an event that exists.
  std::size_t of(std::uint32_t event) { return event - first_ < count_ ? current_ : search(event); }

 private:
  std::size_t search(std::uint32_t event);

  const History* history_;
  std::size_t current_ = 0;
  std::uint32_t first_ = 0;
  std::uint32_t count_ = 0;
};

/// The rows of one shape, read a segment at a time as they are wanted.
class EventTable {
 public:
  /// Lets another thread read segments, whatever becomes of the table meanwhile.
  class Reader {
   public:
    explicit Reader(const EventTable& table);
    /// The view lasts until the next call.
    Sheet read(std::size_t segment);

   private:
    const History* history_;
    std::vector<std::optional<Sheet>> kept_;
    Decoder decoder_;
    Rows scratch_;
  };

  EventTable(const DecoderContext& context, TableShape shape);

  [[nodiscard]] const TableShape& shape() const { return shape_; }
  /// From the first event of the first segment that may hold a row, to the last of the last.
  [[nodiscard]] IdRange extent() const { return extent_; }
  /// The events of its kinds in those segments.
  [[nodiscard]] std::uint64_t event_count() const { return event_count_; }
  [[nodiscard]] std::uint32_t event_count(std::size_t segment) const { return parts_[segment].event_count; }
  /// The segments that may hold rows in a range.
  [[nodiscard]] std::vector<std::size_t> holders(IdRange range = {}) const;
  /// Whether all its rows are kept.
  [[nodiscard]] bool is_read() const { return unread_events_ == 0; }

  /// A segment's rows, which are kept.
  const Sheet& sheet(std::size_t segment) { return parts_[segment].is_read ? parts_[segment].sheet : load(segment); }
  /// The same, but if they are not yet kept, they are read into `scratch` and no further.
  Sheet glance(std::size_t segment, Rows& scratch);
  /// Whether an event of that segment has a row.
  bool has(std::size_t segment, std::uint32_t event) {
    const Part& part = parts_[segment];
    const std::uint32_t bit = event - part.first_event;
    return ((part.members.empty() ? mark_members(segment) : part.members)[bit / 64] >> (bit % 64) & 1U) != 0;
  }
  /// With `first_only`, a row is left out if an earlier event has the same values.
  const EventIndex& index(const KeyColumns& keys, bool first_only);
  [[nodiscard]] bool has_index(const KeyColumns& keys, bool first_only) const {
    return indexes_.contains({keys, first_only});
  }

  // Estimates, from a sample.
  double rows();
  /// The rows that a look-up by these columns gives.
  double rows_per_key(const KeyColumns& keys);

  std::size_t readers = 0;  ///< How many clauses use it.

 private:
  struct Part {
    std::uint32_t first_event = 0;
    std::uint32_t event_count = 0;  // Of the table's kinds.
    bool is_read = false;
    Sheet sheet;
    std::span<const std::uint64_t> members;
  };

  const Sheet& load(std::size_t segment);
  const Sheet& keep(std::size_t segment, const Rows& rows);
  void for_each_sheet(bool keeps, const std::function<void(const Sheet&)>& visit);
  std::span<const std::uint64_t> mark_members(std::size_t segment);
  EventIndex build_index(const KeyColumns& keys, bool first_only);
  const std::vector<std::size_t>& sample();

  const DecoderContext* context_;
  const History* history_;
  TableShape shape_;
  Budget* budget_;
  Decoder decoder_;
  Rows scratch_;
  IdRange extent_{1, 0};
  std::uint64_t event_count_ = 0;
  std::uint64_t unread_events_ = 0;
  std::vector<Part> parts_;
  std::map<std::pair<KeyColumns, bool>, EventIndex> indexes_;
  std::vector<std::size_t> sample_;
  std::map<KeyColumns, double> rows_per_key_;
};

}  // namespace hearsay::sift
