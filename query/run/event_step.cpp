#include "query/run/step.h"
#include "query/tables/gallop.h"

namespace hearsay::sift {
namespace {

/// What the steps that read an event table share.
class TableStep : public StageStep {
 protected:
  explicit TableStep(const Seat& its_seat)
      : StageStep(its_seat),
        source(seat.machine.tables.source(*seat.stage.atom)),
        table(*source.table),
        event(&seat.machine[seat.atom<EventAtom>().event]),
        segments(seat.machine.tables.facts->history()),
        all_columns(seat) {
    all_columns.assume(seat.atom<EventAtom>().event);
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
      all_columns.add(column, source.columns[column]);
    }
  }

  static auto row_of(const Sheet& sheet, std::size_t row) {
    return [columns = sheet.columns.data(), row](std::size_t column) { return columns[column][row]; };
  }

  const EventSource& source;
  EventTable& table;
  Value* event;
  SegmentFinder segments;
  Ports all_columns;
};

/// Reads the rows of an event that is already known.
class FetchStep final : public TableStep {
 public:
  explicit FetchStep(const Seat& its_seat) : TableStep(its_seat) {}

  bool run() override {
    const std::uint32_t id = event->payload();
    if (event->type() != Type::event || id < table.extent().first || id > table.extent().last) {
      return true;
    }
    const std::size_t segment = segments.of(id);
    if (!table.has(segment, id)) {
      return true;
    }
    const Sheet& sheet = table.sheet(segment);
    guess_ = gallop(0, sheet.ids.size(), std::min(guess_, sheet.ids.size()),
                    [&](std::size_t row) { return sheet.ids[row] < id; });
    for (std::size_t row = guess_; row < sheet.ids.size() && sheet.ids[row] == id; ++row) {
      if (all_columns.take(row_of(sheet, row)) && !pass()) {
        return false;
      }
    }
    return true;
  }

 private:
  std::size_t guess_ = 0;
};

/// Finds the events in a range that have the values already bound.
///
/// It starts by reading through just the segments in range, which suits a query that asks little or stops early.
/// Once that has wasted as much as an index would cost, it builds one. Both give the events in the same order.
class SearchStep : public TableStep {
 protected:
  explicit SearchStep(const Seat& its_seat)
      : TableStep(its_seat),
        bounds(seat, table.extent()),
        other_columns(seat),
        keys_(source.keys_among(seat.stage.known)),
        key_(seat.machine, key_slots()),
        runs_(&seat.machine.budget) {
    other_columns.assume(seat.atom<EventAtom>().event);
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
      if (!std::ranges::binary_search(keys_, column)) {
        other_columns.add(column, source.columns[column]);
      }
    }
  }

  /// The rows of one key, and where among them the last search ended.
  struct Run {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t cursor = 0;
  };

  bool has_index() { return index != nullptr || (waste > table.event_count() && take_index(table)); }

  [[gnu::noinline]] bool take_index(EventTable& from) {
    index = &from.index(keys_, seat.stage.first_only);
    runs_.resize(index->starts.size());
    for (std::size_t key = 0; key < index->keys.size(); ++key) {
      runs_[key] = {index->starts[key], index->starts[key + 1], index->starts[key]};
    }
    return true;
  }

  /// An empty run, if there is no such key.
  [[gnu::always_inline]] Run& run_of_key() { return runs_[std::min(index->keys.find(key_), index->keys.size())]; }

  /// The first row of the run that is later than `id`.
  std::uint32_t seek_after(Run& run, std::uint32_t id) const {
    return run.cursor = first_after(index->sheet.ids.data(), run.begin, run.end, run.cursor, id);
  }

  /// The rows of a sheet that lie in a range.
  std::pair<std::size_t, std::size_t> rows_within(const Sheet& sheet, IdRange range) {
    constexpr std::uint64_t waste_in_search = 64;
    waste += waste_in_search;
    return {std::ranges::lower_bound(sheet.ids, range.first) - sheet.ids.begin(),
            std::ranges::upper_bound(sheet.ids, range.last) - sheet.ids.begin()};
  }

  bool fits(const Sheet& sheet, std::size_t row) {
    *event = EventId{sheet.ids[row]};
    const bool does_fit = all_columns.take(row_of(sheet, row));
    waste += does_fit && !seat.stage.first_only ? 0 : 2;
    return does_fit;
  }

  [[nodiscard]] const KeyColumns& keys() const { return keys_; }

  Bounds bounds;
  Ports other_columns;
  const EventIndex* index = nullptr;
  std::uint64_t waste = 0;

 private:
  [[nodiscard]] std::vector<Slot> key_slots() const {
    std::vector<Slot> slots;
    for (const std::size_t column : keys_) {
      slots.push_back(source.columns[column]);
    }
    return slots;
  }

  KeyColumns keys_;
  SlotKey key_;
  Buffer<Run> runs_;
};

/// Goes on with each event that it finds. If it has few look-ups to make in a large table, then in place of indexing
/// it all, it puts them off until it knows all their keys, and indexes only the rows that have those.
class RangeStep final : public SearchStep {
 public:
  explicit RangeStep(const Seat& its_seat)
      : SearchStep(its_seat), scratch_(source.columns.size(), seat.machine.budget) {}

  bool run() override {
    const IdRange range = bounds();
    if (range.empty()) {
      return true;
    }
    return index != nullptr || (!may_put_off_ && has_index()) ? look_up(range) : read_through(range);
  }

  void reset() override {
    put_off_.clear();
    put_off_slots_.clear();
  }

  bool finish() override {
    if (put_off_.empty()) {
      return true;
    }
    const std::size_t column =
        std::ranges::min(keys(), {}, [this](std::size_t key) { return table.rows_per_key({key}); });
    KeySet wanted{1, seat.machine.budget};
    IdRange hull = put_off_.front();
    for (std::size_t n = 0; n < put_off_.size(); ++n) {
      restore(n);
      wanted.insert(key_at(&seat.machine[source.columns[column]]));
      hull = {std::min(hull.first, put_off_[n].first), std::max(hull.last, put_off_[n].last)};
    }
    const std::unique_ptr<EventTable> part = seat.machine.tables.part_of(table, hull, column, wanted);
    const bool goes_on = catch_up(*part);
    index = nullptr;
    return goes_on;
  }

 private:
  void restore(std::size_t number) { frame_.restore(put_off_slots_.data() + number * frame_.size()); }

  bool put_off(IdRange range) {
    put_off_.push_back(range);
    frame_.save(put_off_slots_);
    return put_off_.size() * events_per_rare_look_up < 2 * table.event_count() || catch_up(table);
  }

  /// The last row that it restores is the one that the steps before it left in the slots.
  bool catch_up(EventTable& from) {
    may_put_off_ = false;
    bool goes_on = take_index(from);
    for (std::size_t n = 0; goes_on && n < put_off_.size(); ++n) {
      restore(n);
      goes_on = look_up(put_off_[n]);
    }
    reset();
    return goes_on;
  }

  [[gnu::always_inline]] bool look_up(IdRange range) {
    Run& run = run_of_key();
    const Sheet& sheet = index->sheet;
    std::uint32_t row = seek_after(run, range.first - 1);
    if (indexed_count_ != nullptr) {
      return count(first_after(sheet.ids.data(), row, run.end, row, range.last) - row);
    }
    for (; row < run.end && sheet.ids[row] <= range.last; ++row) {
      *event = position_value(sheet.ids[row]);
      if (other_columns.take(row_of(sheet, row)) && !pass()) {
        return false;
      }
    }
    return true;
  }

  bool count(std::size_t rows) {
    seat.stage.survivors += rows;
    *indexed_count_ += rows;
    return true;
  }

  [[gnu::noinline]] bool read_through(IdRange range) {
    // The first pass of an outermost loop is likely to be its last, so it keeps nothing.
    const bool keeps = std::exchange(has_run_, true) || table.readers > 1 || seat.stage.rows_in > 1;
    const bool counts = indexed_count_ != nullptr && !all_columns.has_tests();
    const std::size_t last = segments.of(range.last);
    for (std::size_t segment = segments.of(range.first); segment <= last; ++segment) {
      constexpr std::uint64_t most_waste_before_putting_off = 100'000;
      if (may_put_off_ && waste > std::min(table.event_count(), most_waste_before_putting_off)) {
        return put_off(
            {std::max(range.first, seat.machine.tables.facts->history().segments()[segment].first.number), range.last});
      }
      const Sheet glanced = keeps ? Sheet{} : table.glance(segment, scratch_);
      const Sheet& sheet = keeps ? table.sheet(segment) : glanced;
      const auto [begin, end] = rows_within(sheet, range);
      if (counts) {
        count(end - begin);
        continue;
      }
      for (std::size_t row = begin; row < end; ++row) {
        if (fits(sheet, row) && !pass()) {
          return false;
        }
      }
    }
    return true;
  }

  /// Where the rows of a range can be counted without being visited.
  std::uint64_t* indexed_count_ = other_columns.has_tests() ? nullptr : seat.next.counter();
  Rows scratch_;
  bool has_run_ = false;
  bool may_put_off_ = seat.stage.may_put_off;
  SlotKey frame_{seat.machine, seat.stage.slots};
  Buffer<IdRange> put_off_{&seat.machine.budget};
  Buffer<Value> put_off_slots_{&seat.machine.budget};
};

/// Finds the one event that is nearest to its limit, or else the end of the log on that side.
class BarrierStep final : public SearchStep {
 public:
  explicit BarrierStep(const Seat& its_seat) : SearchStep(its_seat), looks_back_(seat.stage.limits[0].is_upper) {}

  bool run() override {
    const IdRange range = bounds();
    const std::uint32_t nearest = range.empty() ? 0 : (has_index() ? look_up(range) : read_through(range));
    *event = position_value(nearest != 0 || looks_back_ ? nearest : end_of_time.number);
    return pass();
  }

 private:
  std::uint32_t look_up(IdRange range) {
    Run& run = run_of_key();
    const std::uint32_t row = seek_after(run, looks_back_ ? range.last : range.first - 1);
    return row == (looks_back_ ? run.begin : run.end) ? 0 : index->sheet.ids[looks_back_ ? row - 1 : row];
  }

  std::uint32_t read_through(IdRange range) {
    const std::size_t first = segments.of(range.first);
    const std::size_t last = segments.of(range.last);
    for (std::size_t n = 0; n <= last - first; ++n) {
      const Sheet& sheet = table.sheet(looks_back_ ? last - n : first + n);
      const auto [begin, end] = rows_within(sheet, range);
      for (std::size_t passed = 0; passed < end - begin; ++passed) {
        if (fits(sheet, looks_back_ ? end - 1 - passed : begin + passed)) {
          return event->payload();
        }
      }
    }
    return 0;
  }

  bool looks_back_;
};

}  // namespace

std::unique_ptr<Step> event_step(const Seat& seat) {
  if (seat.stage.action == Stage::Action::barrier) {
    return std::make_unique<BarrierStep>(seat);
  }
  if (seat.stage.subject == Slot::none) {
    return std::make_unique<FetchStep>(seat);
  }
  return std::make_unique<RangeStep>(seat);
}

}  // namespace hearsay::sift
