// The outermost loop of a join, which is where a query is split among threads.
#include <deque>

#include "query/run/table_step.h"
#include "query/tables/relay.h"

namespace hearsay::sift {
namespace {

/// Passes on the rows of sheets, in batches.
class SheetStep : public TableStep {
 public:
  explicit SheetStep(const Seat& its_seat) : TableStep(its_seat), bounds_(seat, table.extent()) {}

  bool scan(const Sheet& sheet) {
    const auto [begin, end] = sheet.rows_within(bounds_());
    if (seat.next.counter() != nullptr) {
      return pass_all({.size = end - begin});
    }
    for (std::size_t first = begin; first < end; first += rows_.size) {
      rows_.size = std::min(Batch::usual_size, end - first);
      rows_.columns.clear();
      for (const Ports::Port& port : all_columns.all()) {
        rows_.columns.push_back({port.slot, sheet.columns[port.position] + first});
      }
      with_events_.copy(rows_);
      std::ranges::transform(sheet.ids.subspan(first, rows_.size), with_events_.add(event).begin(), position_value);
      if (!pass_all(with_events_.batch())) {
        return false;
      }
    }
    return true;
  }

 protected:
  [[nodiscard]] IdRange range() const { return bounds_(); }

 private:
  bool run() override { broken_invariant("a helper's scan is given its sheets"); }

  Bounds bounds_;
  Batch rows_;
  BatchMaker with_events_;
};

Slots set_by(const Plan& plan) {
  Slots slots;
  for (const Stage& stage : plan) {
    slots |= stage.fresh;
    for (const Plan& inner : stage.inner) {
      slots |= set_by(inner);
    }
  }
  return slots;
}

void add_inner_survivors(const Stage& from, const Stage& to) {
  for (std::size_t group = 0; group < from.inner.size(); ++group) {
    for (std::size_t n = 0; n < from.inner[group].size(); ++n) {
      to.inner[group][n].survivors += from.inner[group][n].survivors;
      add_inner_survivors(from.inner[group][n], to.inner[group][n]);
    }
  }
}

/// A thread that runs copies of a scan, and of some steps after it, on its share of the segments. It is itself the
/// last step of those copies, and packs the rows that reach it.
class Helper final : private Step {
 public:
  Helper(std::span<StageStep* const> originals, EventTable::Reader reader, std::vector<std::size_t> segments)
      : originals_(originals),
        calendar_(last().machine.calendar.fresh_copy()),
        machine_(last().machine, calendar_),
        plan_(stages_of(originals)),
        only_counts_(last().stage.action != Stage::Action::distinct && last().next.counter() != nullptr),
        slots_(only_counts_ ? Slots{} : set_by(plan_)),
        pipeline_(machine_, std::span{plan_}.subspan(1), *this),
        scan_({machine_, plan_[0], pipeline_.first()}),
        reader_(std::move(reader)) {
    plan_[0].survivors = 0;
    while (parcels_.size() < Relay::depth) {
      parcels_.push_back({Buffer<Buffer<Value>>(slots_.size(), &machine_.budget)});
      for (Buffer<Value>& column : parcels_.back().columns) {
        column.reserve(most_cells / slots_.size() + 2 * Batch::usual_size);
      }
    }
    relay_.emplace([this, segments = std::move(segments)](Relay& relay, const std::stop_token& stop) {
      machine_.stop = stop;
      outlet_ = &relay;
      std::ranges::for_each(segments, [this](std::size_t segment) { work_through(segment); });
    });
  }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// The last of the steps has counted its own rows, as it took them over.
  ~Helper() override {
    relay_.reset();
    for (std::size_t n = 0; n < plan_.size(); ++n) {
      originals_[n]->seat.stage.survivors += n + 1 < plan_.size() ? plan_[n].survivors : 0;
      add_inner_survivors(plan_[n], originals_[n]->seat.stage);
    }
  }

  /// On the query's own thread: goes on with the rows of the helper's next segment.
  bool hand_over() {
    for (bool is_last = false; !is_last;) {
      const Parcel& parcel = parcels_[relay_->receive()];
      is_last = parcel.is_last;
      Batch batch;
      for (std::size_t first = 0; first < parcel.rows; first += batch.size) {
        batch.size = only_counts_ ? parcel.rows : std::min(Batch::usual_size, parcel.rows - first);
        batch.columns.clear();
        for (const Slot slot : slots_) {
          batch.columns.push_back({&last().machine[slot], parcel.columns[batch.columns.size()].data() + first});
        }
        if (!originals_.back()->take_over(batch)) {
          return false;
        }
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t most_cells = 120'000;
  struct Parcel {
    Buffer<Buffer<Value>> columns;
    std::size_t rows = 0;
    bool is_last = false;  // Of its segment.
  };

  static Plan stages_of(std::span<StageStep* const> steps) {
    Plan plan;
    for (const StageStep* step : steps) {
      plan.push_back(step->seat.stage);
    }
    return plan;
  }
  [[nodiscard]] const Seat& last() const { return originals_.back()->seat; }

  void work_through(std::size_t segment) {
    open_parcel();
    scan_.scan(reader_.read(segment));
    send_parcel(true);
  }

  void open_parcel() {
    parcel_ = &parcels_[outlet_->claim(machine_.stop)];
    std::ranges::for_each(parcel_->columns, &Buffer<Value>::clear);
  }

  void send_parcel(bool is_last) {
    parcel_->rows = std::exchange(rows_, 0);
    parcel_->is_last = is_last;
    outlet_->send();
  }

  bool run() override { return run_all({.size = 1}); }
  bool run_all(const Batch& batch) override {
    auto column = parcel_->columns.begin();
    for (const Slot slot : slots_) {
      const Lane lane = batch.lane(&machine_[slot]);
      lane.mask == 0 ? column->insert(column->end(), batch.size, lane[0])
                     : column->insert(column->end(), lane.values, lane.values + batch.size);
      ++column;
    }
    rows_ += batch.size;
    if (rows_ * slots_.size() > most_cells) {
      send_parcel(false);
      open_parcel();
    }
    return true;
  }
  std::uint64_t* counter() override { return only_counts_ ? &rows_ : nullptr; }

  std::span<StageStep* const> originals_;
  Calendar calendar_;
  Machine machine_;
  Plan plan_;
  bool only_counts_;
  Slots slots_;
  std::uint64_t rows_ = 0;
  Pipeline pipeline_;
  SheetStep scan_;
  EventTable::Reader reader_;
  std::vector<Parcel> parcels_;
  Parcel* parcel_ = nullptr;
  Relay* outlet_ = nullptr;
  std::optional<Relay> relay_;
};

/// It works alone at first, which is all that a small query or one with a limit needs, and in that time the steps
/// after it build their indexes. Then, if there is enough left to do, it shares out the rest of the segments.
class ScanStep final : public SheetStep {
 public:
  explicit ScanStep(const Seat& its_seat) : SheetStep(its_seat), scratch_(source.columns.size(), seat.machine.budget) {}

  bool run() override {
    // A loop that runs again is worth keeping rows for, and may be one that stops at its first.
    if (std::exchange(has_run_, true) || all_columns.has_tests()) {
      return (ordinary_ ? ordinary_ : ordinary_ = range_step(seat))->run();
    }
    const std::vector<std::size_t> holders = table.holders(range());
    for (std::size_t done = 0; done < holders.size(); ++done) {
      const std::vector<StageStep*> steps = steps_to_share();
      if (const unsigned threads = threads_for(steps, done, holders.size() - done); threads > 1) {
        return share(steps, std::span{holders}.subspan(done), threads);
      }
      if (!scan_own(holders[done])) {
        return false;
      }
    }
    return true;
  }

 private:
  bool scan_own(std::size_t segment) {
    events_read_ += table.event_count(segment);
    return table.readers > 1 ? scan(table.sheet(segment)) : scan(table.glance(segment, scratch_));
  }

  /// This step and those that are settled after it. Only one thread can tell that a row is distinct from all others.
  std::vector<StageStep*> steps_to_share() {
    std::vector<StageStep*> steps{this};
    while (steps.back()->seat.stage.action != Stage::Action::distinct && steps.back()->seat.next.is_settled()) {
      steps.push_back(&dynamic_cast<StageStep&>(steps.back()->seat.next));
    }
    return steps;
  }

  [[nodiscard]] unsigned threads_for(std::span<StageStep* const> steps, std::size_t done, std::size_t left) const {
    // A helper keeps nothing, so rows that another clause wants would be read twice.
    if (done == 0 || (table.is_read() ? steps.size() == 1 : table.readers > 1)) {
      return 1;
    }
    std::uint64_t work = events_read_;
    for (const StageStep* step : steps.subspan(1)) {
      work += step->seat.stage.survivors;
    }
    const Budget& budget = seat.machine.budget;
    // It goes on alone until it has done a part of what would be worth sharing.
    constexpr std::uint64_t parts = 16;
    return budget.threads_for(work * parts) == 1
               ? 1
               : static_cast<unsigned>(std::min<std::size_t>(budget.threads_for(work / done * left), left));
  }

  bool share(std::span<StageStep* const> steps, std::span<const std::size_t> holders, unsigned threads) {
    std::deque<Helper> helpers;
    for (std::size_t first = 1; first < threads; ++first) {
      std::vector<std::size_t> theirs;
      for (std::size_t turn = first; turn < holders.size(); turn += threads) {
        theirs.push_back(holders[turn]);
      }
      helpers.emplace_back(steps, EventTable::Reader{table}, std::move(theirs));
    }
    for (std::size_t turn = 0; turn < holders.size(); ++turn) {
      if (!(turn % threads == 0 ? scan_own(holders[turn]) : helpers[turn % threads - 1].hand_over())) {
        return false;
      }
    }
    return true;
  }

  Rows scratch_;
  bool has_run_ = false;
  std::uint64_t events_read_ = 0;
  std::unique_ptr<Step> ordinary_;
};

}  // namespace

std::unique_ptr<Step> scan_step(const Seat& seat) { return std::make_unique<ScanStep>(seat); }

}  // namespace hearsay::sift
