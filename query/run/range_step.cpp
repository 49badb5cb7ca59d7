#include "query/run/table_step.h"

namespace hearsay::sift {
namespace {

/// Goes on with each event that it finds. If it has few look-ups to make in a large table, then in place of indexing
/// it all, it puts them off until it knows all their keys, and indexes only the rows that have those.
class RangeStep final : public SearchStep {
 public:
  explicit RangeStep(const Seat& its_seat) : SearchStep(its_seat) {}

  bool run() override {
    const IdRange range = bounds();
    if (range.empty()) {
      return true;
    }
    return index != nullptr || (!may_put_off_ && has_index()) ? look_up(range) : read_through(range);
  }

  bool run_all(const Batch& batch) override {
    if (index == nullptr || other_columns_.has_tests()) {
      return Step::run_all(batch);
    }
    std::size_t total = 0;
    found_.resize(batch.size);
    std::ranges::transform(searches(batch, every_row(batch)), found_.begin(), [&](const Search& search) {
      const Found found = search.range.empty() ? Found{} : find(search);
      total += found.end - found.begin;
      return found;
    });
    return count_ != nullptr ? count(total) : join(batch);
  }

  void drop_failures(const Batch& batch, Picks& rows) override {
    if (index != nullptr) {
      keep_those(true, batch, rows);
    }
  }

  bool drop_successes(const Batch& batch, Picks& rows) override {
    if (index == nullptr || other_columns_.has_tests()) {
      return false;
    }
    const std::size_t before = rows.size();
    keep_those(false, batch, rows);
    seat.stage.survivors += before - rows.size();
    return true;
  }

  void reset() override {
    put_off_.clear();
    put_off_slots_.clear();
    wanted_.clear();
  }

  bool finish() override {
    if (put_off_.empty()) {
      return true;
    }
    const std::unique_ptr<EventTable> part = seat.machine.tables.part_of(table, hull_, sharpest_key_, wanted_);
    const bool goes_on = catch_up(*part);
    index = nullptr;
    return goes_on;
  }

 private:
  /// Some rows of the index.
  struct Found {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  [[nodiscard]] Ports ports_beside_keys() const {
    Ports ports{seat};
    ports.assume(seat.atom<EventAtom>().event);
    for (std::size_t column = 0; column < source.columns.size(); ++column) {
      if (!std::ranges::binary_search(keys(), column)) {
        ports.add(column, source.columns[column]);
      }
    }
    return ports;
  }

  [[gnu::always_inline]] Found find(const Search& search) {
    // Most ranges are short and near the cursor, and then one look finds both ends.
    Run& run = *search.run;
    const std::uint32_t* const ids = index->sheet.ids.data();
    const std::uint32_t near = run.cursor;
    const std::uint32_t through = count_through(ids + near, run.end - near, search.range.last);
    const std::uint32_t begin = seek_after(run, search.range.first - 1);
    if (through == lookahead || begin < near) [[unlikely]] {
      return {begin, first_after(ids, begin, run.end, begin, search.range.last)};
    }
    return {begin, near + through};
  }

  bool count(std::size_t rows) {
    seat.stage.survivors += rows;
    *count_ += rows;
    return true;
  }

  // One row at a time.

  [[gnu::always_inline]] bool look_up(IdRange range) {
    Run& run = run_of_key();
    if (count_ != nullptr) {
      const Found found = find({range, &run});
      return count(found.end - found.begin);
    }
    const Sheet& sheet = index->sheet;
    for (std::uint32_t row = seek_after(run, range.first - 1); row < run.end && sheet.ids[row] <= range.last; ++row) {
      *event = position_value(sheet.ids[row]);
      if (other_columns_.take(row_of(sheet, row)) && !pass()) {
        return false;
      }
    }
    return true;
  }

  [[gnu::noinline]] bool read_through(IdRange range) {
    const bool counts = count_ != nullptr && !all_columns.has_tests();
    const std::size_t last = segments.of(range.last);
    for (std::size_t segment = segments.of(range.first); segment <= last; ++segment) {
      constexpr std::uint64_t most_waste_before_putting_off = 100'000;
      if (may_put_off_ && waste > std::min(table.event_count(), most_waste_before_putting_off)) {
        return put_off(
            {std::max(range.first, seat.machine.tables.facts->history().segments()[segment].first.number), range.last});
      }
      const Sheet& sheet = table.sheet(segment);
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

  // Rows that are put off.

  void restore(std::size_t number) { frame_.restore(put_off_slots_.data() + number * frame_.size()); }

  bool put_off(IdRange range) {
    if (put_off_.empty()) {
      sharpest_key_ = std::ranges::min(keys(), {}, [this](std::size_t key) { return table.rows_per_key({key}); });
      hull_ = range;
    }
    put_off_.push_back(range);
    frame_.save(put_off_slots_);
    wanted_.insert(key_at(&seat.machine[source.columns[sharpest_key_]]));
    hull_ = {std::min(hull_.first, range.first), std::max(hull_.last, range.last)};
    const std::size_t rows_between_checks = std::bit_floor(put_off_.size()) / 16 + 1;
    return put_off_.size() % rows_between_checks != 0 || is_worth_waiting() || catch_up(table);
  }

  /// Not once the look-ups are far from rare, or are fairly many and want much of the table anyway.
  bool is_worth_waiting() {
    const std::uint64_t events_per_look_up = table.event_count() / put_off_.size();
    if (events_per_look_up > 8 * events_per_rare_look_up) {
      return true;
    }
    const auto length = [](IdRange range) { return static_cast<double>(range.last - range.first) + 1; };
    const double share_of_keys = std::min(1.0, wanted_.size() * table.rows_per_key({sharpest_key_}) / table.rows());
    return events_per_look_up >= events_per_rare_look_up / 2 &&
           3 * share_of_keys * length(hull_) < length(table.extent());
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

  // Batches.

  void keep_those(bool that_find_any, const Batch& batch, Picks& rows) {
    const std::uint32_t* const ids = index->sheet.ids.data();
    const Search* next = searches(batch, rows).data();
    keep_if(rows, [&](std::uint32_t /*row*/) {
      const auto [range, run] = *next++;
      const std::uint32_t first = range.empty() ? run->end : seek_after(*run, range.first - 1);
      return (first < run->end ? ids[first] <= range.last : false) == that_find_any;
    });
  }

  /// Pairs each row of the batch with each that it found. Most find few, so a fixed number of pairs is always
  /// written, and the next row's go over any that were not wanted.
  bool join(const Batch& batch) {
    constexpr std::uint32_t together = 4;
    askers_.resize(Batch::usual_size + together);
    answers_.resize(askers_.size());
    std::size_t pairs = 0;
    for (std::uint32_t asker = 0; asker < batch.size; ++asker) {
      auto [row, end] = found_[asker];
      do {
        for (std::uint32_t n = 0; n < together; ++n) {
          askers_[pairs + n] = asker;
          answers_[pairs + n] = row + n;
        }
        const std::uint32_t taken = std::min(together, end - row);
        row += taken;
        pairs += taken;
        if (pairs >= Batch::usual_size && !pass_pairs(batch, std::exchange(pairs, 0))) {
          return false;
        }
      } while (row < end);
    }
    return pass_pairs(batch, pairs);
  }

  bool pass_pairs(const Batch& batch, std::size_t pairs) {
    const Sheet& sheet = index->sheet;
    const std::span<const std::uint32_t> rows{answers_.data(), pairs};
    joined_.pick(batch, {askers_.data(), pairs});
    std::ranges::transform(rows, joined_.add(event).begin(),
                           [ids = sheet.ids](std::uint32_t row) { return position_value(ids[row]); });
    for (const Ports::Port& port : other_columns_.all()) {
      std::ranges::transform(rows, joined_.add(port.slot).begin(),
                             [values = sheet.columns[port.position]](std::uint32_t row) { return values[row]; });
    }
    return pass_all(joined_.batch());
  }

  Ports other_columns_ = ports_beside_keys();
  /// Where the rows of a range can be counted without being visited.
  std::uint64_t* count_ = other_columns_.has_tests() ? nullptr : seat.next.counter();

  bool may_put_off_ = seat.stage.may_put_off;
  SlotKey frame_{seat.machine, seat.stage.slots};
  Buffer<IdRange> put_off_{&seat.machine.budget};
  Buffer<Value> put_off_slots_{&seat.machine.budget};
  std::size_t sharpest_key_ = 0;           // The column that narrows the table most,
  KeySet wanted_{1, seat.machine.budget};  // and its values in those rows.
  IdRange hull_;

  std::vector<Found> found_;
  Picks askers_;
  Picks answers_;
  BatchMaker joined_;
};

}  // namespace

std::unique_ptr<Step> range_step(const Seat& seat) { return std::make_unique<RangeStep>(seat); }

}  // namespace hearsay::sift
