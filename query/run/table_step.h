#pragma once

#include <span>
#include <vector>

#include "query/run/ports.h"
#include "query/tables/gallop.h"

namespace hearsay::sift {

/// What the steps that read an event table share.
class TableStep : public StageStep {
 protected:
  explicit TableStep(const Seat& its_seat);

  static auto row_of(const Sheet& sheet, std::size_t row) {
    return [columns = sheet.columns.data(), row](std::size_t column) { return columns[column][row]; };
  }

  const EventSource& source;
  EventTable& table;
  Value* event;
  SegmentFinder segments;
  Ports all_columns;
};

/// Finds the events in a range that have the values already bound.
///
/// It starts by reading through just the segments in range, which suits a query that asks little or stops early.
/// Once that has wasted as much as an index would cost, it builds one. Both give the events in the same order.
class SearchStep : public TableStep {
 public:
  [[nodiscard]] bool is_settled() const override { return index != nullptr; }

 protected:
  explicit SearchStep(const Seat& its_seat);

  /// The rows of one key, and where among them the last search ended.
  struct Run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t cursor = 0;
  };
  /// What one row asks of the index.
  struct Search {
    IdRange range;
    Run* run = nullptr;
  };

  bool has_index() { return index != nullptr || (waste > table.event_count() && take_index(table)); }
  bool take_index(EventTable& from);

  /// An empty run, if there is no such key.
  [[gnu::always_inline]] Run& run_of_key() { return runs_[std::min(index->keys.find(key_), index->keys.size())]; }
  /// For some rows of a batch. The view lasts until the next call.
  std::span<const Search> searches(const Batch& batch, const Picks& rows);
  /// The first row of the run that is later than `id`.
  [[gnu::always_inline]] std::uint32_t seek_after(Run& run, std::uint32_t id) const {
    return run.cursor = first_after(index->sheet.ids.data(), run.begin, run.end, run.cursor, id);
  }

  /// The rows of a sheet that lie in a range.
  std::pair<std::size_t, std::size_t> rows_within(const Sheet& sheet, IdRange range) {
    constexpr std::uint64_t waste_in_search = 64;
    waste += waste_in_search;
    return sheet.rows_within(range);
  }
  bool fits(const Sheet& sheet, std::size_t row) {
    *event = EventId{sheet.ids[row]};
    const bool does_fit = all_columns.take(row_of(sheet, row));
    waste += does_fit && !seat.stage.first_only ? 0 : 2;
    return does_fit;
  }

  [[nodiscard]] const KeyColumns& keys() const { return keys_; }

  Bounds bounds;
  const EventIndex* index = nullptr;
  std::uint64_t waste = 0;

 private:
  KeyColumns keys_;
  SlotKey key_;
  Buffer<Run> runs_;
  std::vector<IdRange> ranges_;
  std::vector<Search> searches_;
};

// Each of these is in a file of its own.
std::unique_ptr<Step> range_step(const Seat& seat);
/// For an event clause that has nothing to look up by, and is expected to run once.
std::unique_ptr<Step> scan_step(const Seat& seat);

}  // namespace hearsay::sift
