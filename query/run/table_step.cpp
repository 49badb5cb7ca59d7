#include "query/run/table_step.h"

namespace hearsay::sift {
namespace {

std::vector<Slot> key_slots(const EventSource& source, const KeyColumns& keys) {
  std::vector<Slot> slots(keys.size());
  std::ranges::transform(keys, slots.begin(), [&](std::size_t column) { return source.columns[column]; });
  return slots;
}

/// Reads the rows of an event that is already known.
class FetchStep final : public TableStep {
 public:
  explicit FetchStep(const Seat& its_seat) : TableStep(its_seat) {}

  bool run() override {
    if (!has(*event)) {
      return true;
    }
    const std::uint32_t id = event->payload();
    const Sheet& sheet = table.sheet(segments.of(id));
    guess_ = gallop(0, sheet.ids.size(), std::min(guess_, sheet.ids.size()),
                    [&](std::size_t row) { return sheet.ids[row] < id; });
    for (std::size_t row = guess_; row < sheet.ids.size() && sheet.ids[row] == id; ++row) {
      if (all_columns.take(row_of(sheet, row)) && !pass()) {
        return false;
      }
    }
    return true;
  }

  void drop_failures(const Batch& batch, Picks& rows) override {
    keep_if(rows, [this, events = batch.lane(event)](std::uint32_t row) { return has(events[row]); });
  }

 private:
  bool has(Value value) {
    const std::uint32_t id = value.payload();
    return value.type() == Type::event && id >= table.extent().first && id <= table.extent().last &&
           table.has(segments.of(id), id);
  }

  std::size_t guess_ = 0;
};

/// Finds the one event that is nearest to its limit, or else the end of the log on that side.
class BarrierStep final : public SearchStep {
 public:
  explicit BarrierStep(const Seat& its_seat) : SearchStep(its_seat), looks_back_(seat.stage.limits[0].is_upper) {}

  bool run() override {
    const IdRange range = bounds();
    *event = barrier_at(range.empty() ? 0 : (has_index() ? look_up({range, &run_of_key()}) : read_through(range)));
    return pass();
  }

  bool run_all(const Batch& batch) override {
    if (index == nullptr) {
      return Step::run_all(batch);
    }
    barred_.copy(batch);
    std::ranges::transform(searches(batch, every_row(batch)), barred_.add(event).begin(), [this](const Search& search) {
      return barrier_at(search.range.empty() ? 0 : look_up(search));
    });
    return pass_all(barred_.batch());
  }

 private:
  [[nodiscard]] Value barrier_at(std::uint32_t nearest) const {
    return position_value(nearest != 0 || looks_back_ ? nearest : end_of_time.number);
  }

  [[gnu::always_inline]] std::uint32_t look_up(const Search& search) {
    Run& run = *search.run;
    const std::uint32_t row = seek_after(run, looks_back_ ? search.range.last : search.range.first - 1);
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
  BatchMaker barred_;
};

}  // namespace

TableStep::TableStep(const Seat& its_seat)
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

SearchStep::SearchStep(const Seat& its_seat)
    : TableStep(its_seat),
      bounds(seat, table.extent()),
      keys_(source.keys_among(seat.stage.known)),
      key_(seat.machine, key_slots(source, keys_)),
      runs_(&seat.machine.budget) {
  if (table.has_index(keys_, seat.stage.first_only)) {
    take_index(table);
  }
}

bool SearchStep::take_index(EventTable& from) {
  index = &from.index(keys_, seat.stage.first_only);
  runs_.assign(index->starts.size(), {});
  for (std::size_t key = 0; key < index->keys.size(); ++key) {
    runs_[key] = {index->starts[key], index->starts[key + 1], index->starts[key]};
  }
  return true;
}

std::span<const SearchStep::Search> SearchStep::searches(const Batch& batch, const Picks& rows) {
  bounds.of_each(batch, rows, ranges_);
  searches_.resize(rows.size());
  const BatchKeys keys{key_, batch};
  index->keys.find_each(
      rows.size(), [&](std::size_t n) { return keys[rows[n]]; },
      [searches = searches_.data(), ranges = ranges_.data(), runs = runs_.data(), no_key = index->keys.size(),
       ids = index->sheet.ids.data()](std::size_t n, std::uint32_t key) {
        searches[n] = {ranges[n], runs + std::min(key, no_key)};
        __builtin_prefetch(ids + searches[n].run->cursor);
      });
  return searches_;
}

std::unique_ptr<Step> event_step(const Seat& seat) {
  if (seat.stage.action == Stage::Action::barrier) {
    return std::make_unique<BarrierStep>(seat);
  }
  if (seat.stage.subject == Slot::none) {
    return std::make_unique<FetchStep>(seat);
  }
  const bool has_keys = !seat.machine.tables.source(*seat.stage.atom).keys_among(seat.stage.known).empty();
  return has_keys || seat.stage.rows_in > 1 ? range_step(seat) : scan_step(seat);
}

}  // namespace hearsay::sift
