#include "query/run/results.h"

#include <numeric>

#include "query/run/accumulator.h"
#include "query/run/step.h"

namespace hearsay::sift {
namespace {

using Visit = std::function<bool(std::span<const Mark>)>;

/// The columns that make a row what it is, with those that may come in any order put in one.
class RowIdentity {
 public:
  explicit RowIdentity(Machine& machine) : machine_(&machine), seen_(0, machine.budget) {
    for (const Column& column : machine.program.columns) {
      if (!column.of_totals) {
        slots_.push_back(column.slot);
      }
    }
    values_.resize(slots_.size());
    seen_ = KeySet{slots_.size(), machine.budget};
  }

  /// Numbers the row that is in the slots.
  KeySet::Entry note() {
    std::ranges::transform(slots_, values_.begin(), [this](Slot slot) { return (*machine_)[slot]; });
    for (const auto& [first, count] : machine_->program.symmetries) {
      std::ranges::sort(std::span{values_}.subspan(first, count), {}, &Value::bits);
    }
    return seen_.insert(key_at(values_.data()));
  }
  [[nodiscard]] bool has_no_columns() const { return slots_.empty(); }

 private:
  Machine* machine_;
  std::vector<Slot> slots_;
  std::vector<Value> values_;
  KeySet seen_;
};

/// The slots that a row is made from: its columns first.
std::vector<Slot> slots_of_row(const Program& program) {
  std::vector<Slot> slots;
  Slots others{program.witnesses};
  const auto read_by = [&](const std::optional<Formula>& formula) { others |= formula ? formula->inputs : Slots{}; };
  for (const Column& column : program.columns) {
    slots.push_back(column.slot);
    read_by(column.of_totals);
  }
  for (const SortKey& key : program.order) {
    read_by(key.is_of_totals ? key.value : std::nullopt);
  }
  for (const Telling& telling : program.tellings) {
    others.add(telling.guard);
    for (const Telling::Part& part : telling.parts) {
      read_by(part.value);
    }
  }
  std::ranges::copy(others - Slots{slots}, std::back_inserter(slots));
  return slots;
}

/// Holds matches as records, to be sorted. A record is the sort keys, the row's slots, and the notable values.
class Ranking {
 public:
  explicit Ranking(Machine& machine)
      : machine_(&machine),
        program_(&machine.program),
        row_(machine, slots_of_row(machine.program)),
        notables_at_(program_->order.size() + row_.size()),
        width_(notables_at_ + program_->notables.size()),
        records_(&machine.budget) {}

  [[nodiscard]] std::size_t size() const { return records_.size() / width_; }
  [[nodiscard]] Value* record(std::size_t number) { return records_.data() + number * width_; }
  void restore(std::size_t number) { row_.restore(record(number) + program_->order.size()); }
  void drop_last() { records_.resize(records_.size() - width_); }

  /// Adds the match in the slots. The keys that are not yet known are left absent.
  void add() {
    for (const SortKey& key : program_->order) {
      records_.push_back(key.value && !key.is_of_totals ? machine_->first_of(*key.value) : Value{});
    }
    row_.save(records_);
    for (const Notable& notable : program_->notables) {
      records_.push_back(machine_->first_of(notable.value));
    }
  }

  /// Drops the last record, after it has replaced another if it sorts first.
  void merge_last_into(std::size_t number) {
    if (std::is_lt(compare_keys(size() - 1, number))) {
      std::copy_n(record(size() - 1), width_, record(number));
    }
    drop_last();
  }

  /// Fills in what depends on a row's totals, which are in the slots. False if a column has no value.
  bool complete(std::size_t number) {
    Value* cell = record(number) + program_->order.size();
    for (const Column& column : program_->columns) {
      *cell = column.of_totals ? machine_->first_of(*column.of_totals) : *cell;
      if (!cell++->present()) {
        return false;
      }
    }
    for (std::size_t n = 0; n < program_->order.size(); ++n) {
      const SortKey& key = program_->order[n];
      record(number)[n] = key.is_of_totals ? machine_->first_of(*key.value) : record(number)[n];
    }
    return true;
  }

  /// Works out the surprise of the records that are listed, among themselves.
  void score(std::span<const std::uint32_t> numbers) {
    const std::size_t count = program_->notables.size();
    rarities_.resize(size() * count);
    std::vector<Value> values(count > 0 ? numbers.size() : 0);
    std::vector<double> surprises(values.size());
    for (std::size_t notable = 0; notable < count; ++notable) {
      std::ranges::transform(numbers, values.begin(),
                             [&](std::uint32_t number) { return record(number)[notables_at_ + notable]; });
      const std::vector<Rarity> found = rarities(values);
      for (std::size_t n = 0; n < numbers.size(); ++n) {
        rarities_[numbers[n] * count + notable] = found[n];
        surprises[n] += found[n].surprise();
      }
    }
    for (std::size_t key = 0; key < program_->order.size(); ++key) {
      for (std::size_t n = 0; !program_->order[key].value && n < surprises.size(); ++n) {
        record(numbers[n])[key] = Value::of_number(surprises[n]);
      }
    }
  }

  [[nodiscard]] std::vector<Mark> marks(std::size_t number) {
    std::vector<Mark> all;
    for (std::size_t n = 0; n < program_->notables.size(); ++n) {
      all.push_back({record(number)[notables_at_ + n], rarities_[number * program_->notables.size() + n]});
    }
    return all;
  }

  /// By the keys, with absent ones last; then by the columns; then as they came.
  bool sorts_before(std::uint32_t one, std::uint32_t other) {
    std::strong_ordering order = compare_keys(one, other);
    const std::size_t end = program_->order.size() + program_->columns.size();
    for (std::size_t n = program_->order.size(); std::is_eq(order) && n < end; ++n) {
      order = machine_->compare(record(one)[n], record(other)[n]);
    }
    return std::is_eq(order) ? one < other : std::is_lt(order);
  }

  [[nodiscard]] std::size_t notables_at() const { return notables_at_; }

 private:
  std::strong_ordering compare_keys(std::size_t one, std::size_t other) {
    for (std::size_t n = 0; n < program_->order.size(); ++n) {
      const Value ours = record(one)[n];
      const Value theirs = record(other)[n];
      if (ours != theirs) {
        const bool is_reversed = program_->order[n].is_descending || !ours.present() || !theirs.present();
        return is_reversed ? machine_->compare(theirs, ours) : machine_->compare(ours, theirs);
      }
    }
    return std::strong_ordering::equal;
  }

  Machine* machine_;
  const Program* program_;
  SlotKey row_;
  std::size_t notables_at_;
  std::size_t width_;
  Buffer<Value> records_;
  std::vector<Rarity> rarities_;
};

/// Gathers every match before it gives any row.
class Collector {
 public:
  explicit Collector(Machine& machine)
      : machine_(&machine),
        program_(&machine.program),
        identity_(machine),
        ranking_(machine),
        rows_(&machine.budget),
        totals_(&machine.budget),
        counted_(3, machine.budget),
        scored_(1 + program_->order.size() + program_->notables.size(), machine.budget) {}

  void gather(const Plan& plan) {
    const auto counts_matches = [](const Total& total) { return !total.operand; };
    const bool is_one_row = identity_.has_no_columns();
    const bool has_match_keys =
        std::ranges::any_of(program_->order, [](const SortKey& key) { return !key.is_of_totals; });
    if (is_one_row && std::ranges::all_of(program_->totals, counts_matches)) {
      Counter counter;
      Pipeline{*machine_, plan, counter}.run();
      totals_.assign(program_->totals.size(), {.count = counter.count});
    } else {
      const bool is_scored = !program_->notables.empty() && program_->totals.empty();
      Sink sink{[&] {
        is_scored ? take_scored() : take(has_match_keys);
        return true;
      }};
      Pipeline{*machine_, plan, sink}.run();
    }
    if (is_one_row && rows_.empty()) {
      add_row(0);
    }
  }

  void give(std::uint64_t limit, const Visit& visit) {
    Buffer<std::uint32_t> order{&machine_->budget};
    for (std::uint32_t number = 0; number < rows_.size(); ++number) {
      if (program_->totals.empty() || complete(number)) {
        order.push_back(number);
      }
    }
    ranking_.score(order);
    std::vector<bool> is_given(rows_.size());
    const auto sorts_before = [this](std::uint32_t one, std::uint32_t other) {
      return ranking_.sorts_before(one, other);
    };
    // Sorting a little at a time spares a reader who wants only the first rows.
    constexpr std::size_t first_batch = 64;
    constexpr std::size_t batch_growth = 32;
    for (std::size_t done = 0, end = 0; done < order.size() && limit > 0; ++done) {
      if (done == end) {
        end = std::min(order.size(), std::max(first_batch, done * batch_growth));
        const auto at = [&](std::size_t n) { return order.begin() + static_cast<std::ptrdiff_t>(n); };
        std::nth_element(at(done), at(end), order.end(), sorts_before);
        std::sort(at(done), at(end), sorts_before);
      }
      machine_->budget.check_time();
      if (!is_given[rows_[order[done]]]) {
        is_given[rows_[order[done]]] = true;
        ranking_.restore(order[done]);
        limit = visit(ranking_.marks(order[done])) ? limit - 1 : 0;
      }
    }
  }

 private:
  void add_row(std::uint32_t row) {
    ranking_.add();
    rows_.push_back(row);
    totals_.resize(rows_.size() * program_->totals.size());
  }

  /// Keeps one record for each row: that of its first match in the order asked for.
  void take(bool has_match_keys) {
    const auto [row, is_new] = identity_.note();
    if (is_new) {
      add_row(row);
    } else if (has_match_keys) {
      ranking_.add();
      ranking_.merge_last_into(row);
    }
    for (std::uint32_t n = 0; n < program_->totals.size(); ++n) {
      add_to_total(row, n);
    }
  }

  /// Which of a row's matches comes first is not known until all are scored, so it keeps each that differs.
  void take_scored() {
    const std::uint32_t row = identity_.note().number;
    ranking_.add();
    const Value* record = ranking_.record(ranking_.size() - 1);
    const std::size_t keys = program_->order.size();
    const auto key = [&](std::size_t n) {
      return n == 0 ? position_value(row) : record[n <= keys ? n - 1 : ranking_.notables_at() + n - 1 - keys];
    };
    scored_.insert(key).is_new ? rows_.push_back(row) : ranking_.drop_last();
  }

  void add_to_total(std::uint32_t row, std::uint32_t number) {
    const Total& total = program_->totals[number];
    Accumulator& accumulator = totals_[row * program_->totals.size() + number];
    if (!total.operand) {
      ++accumulator.count;
      return;
    }
    for (const Value value : machine_->evaluate(*total.operand)) {
      const std::array key{position_value(row), position_value(number), value};
      if (total.summary != Summary::count || counted_.insert(key_at(key.data())).is_new) {
        accumulator.add(total.summary, value, *machine_);
      }
    }
  }

  bool complete(std::uint32_t row) {
    ranking_.restore(row);
    for (std::size_t n = 0; n < program_->totals.size(); ++n) {
      const Total& total = program_->totals[n];
      (*machine_)[total.result] = totals_[row * program_->totals.size() + n].result(total.summary);
    }
    return ranking_.complete(row);
  }

  Machine* machine_;
  const Program* program_;
  RowIdentity identity_;
  Ranking ranking_;
  Buffer<std::uint32_t> rows_;  // The row that each record belongs to.
  Buffer<Accumulator> totals_;
  KeySet counted_;  // For `count ?x`: the row, the total and the value.
  KeySet scored_;
};

}  // namespace

Demand demand_of(const Program& program) {
  // The collector knows a repeated row when it sees one, but not a repeated match.
  return {program.distinguishing, program.order.empty() || !program.totals.empty()};
}

void produce_rows(Machine& machine, const Plan& plan, std::uint64_t limit, const Visit& visit) {
  const Program& program = machine.program;
  if (limit == 0) {
    return;
  }
  if (!program.order.empty() || !program.totals.empty()) {
    Collector collector{machine};
    collector.gather(plan);
    return collector.give(limit, visit);
  }
  RowIdentity identity{machine};
  Sink sink{[&] { return (!program.symmetries.empty() && !identity.note().is_new) || (visit({}) && --limit > 0); }};
  Pipeline{machine, plan, sink}.run();
}

}  // namespace hearsay::sift
