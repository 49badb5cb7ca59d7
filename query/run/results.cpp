#include "query/run/results.h"

#include <numeric>

#include "query/run/accumulator.h"
#include "query/run/ranking.h"

namespace hearsay::sift {
namespace {

using Visit = std::function<bool(std::span<const Mark>)>;

/// Numbers rows by the columns that make them what they are, with those that may come in any order put in one.
class RowIdentity {
 public:
  explicit RowIdentity(Machine& machine)
      : symmetries_(machine.program.symmetries),
        in_slots_(machine, grouping_slots(machine.program)),
        values_(in_slots_.size()),
        seen_(in_slots_.size(), machine.budget) {}

  /// For the row that is in the slots.
  KeySet::Entry note() { return note(in_slots_); }
  template <class Key>
  KeySet::Entry note(const Key& columns) {
    if (symmetries_.empty()) {
      return seen_.insert(columns);
    }
    for (std::size_t n = 0; n < values_.size(); ++n) {
      values_[n] = columns(n);
    }
    for (const auto& [first, count] : symmetries_) {
      std::ranges::sort(std::span{values_}.subspan(first, count), {}, &Value::bits);
    }
    return seen_.insert(key_at(values_.data()));
  }
  void clear() { seen_.clear(); }
  [[nodiscard]] bool has_no_columns() const { return values_.empty(); }

 private:
  static std::vector<Slot> grouping_slots(const Program& program) {
    std::vector<Slot> slots;
    for (const Column& column : program.columns) {
      if (!column.of_totals) {
        slots.push_back(column.slot);
      }
    }
    return slots;
  }

  std::span<const Declaration::Symmetry> symmetries_;
  SlotKey in_slots_;
  std::vector<Value> values_;
  KeySet seen_;
};

/// Gathers every match before it gives any row.
class Collector {
 public:
  Collector(Machine& machine, std::uint64_t limit)
      : machine_(&machine),
        limit_(limit),
        program_(&machine.program),
        identity_(machine),
        ranking_(machine),
        rows_(&machine.budget),
        totals_(&machine.budget),
        counted_(3, machine.budget),
        scored_(1 + program_->order.size() + program_->notables.size(), machine.budget) {}

  void gather(const Plan& plan) {
    const auto counts_matches = [](const Total& total) { return !total.operand; };
    const bool is_one_row = !program_->totals.empty() && identity_.has_no_columns();
    const bool has_match_keys =
        std::ranges::any_of(program_->order, [](const SortKey& key) { return !key.is_of_totals; });
    // A counter puts no match in the slots, so it will do only if nothing reads one.
    if (is_one_row && program_->wanted.empty() && std::ranges::all_of(program_->totals, counts_matches)) {
      Counter counter;
      Pipeline{*machine_, plan, counter}.run();
      totals_.assign(program_->totals.size(), {.count = counter.count});
    } else {
      Sink sink{[&] {
        if (!program_->totals.empty()) {
          take_for_totals(has_match_keys);
        } else {
          program_->notables.empty() ? take() : take_scored();
        }
        return true;
      }};
      Pipeline{*machine_, plan, sink}.run();
    }
    if (is_one_row && rows_.empty()) {
      // What is in the slots was left by a match that failed.
      for (const Slot slot : program_->wanted) {
        (*machine_)[slot] = (*program_)[slot].constant;
      }
      add_row(0);
    }
  }

  void give(const Visit& visit) {
    std::uint64_t limit = limit_;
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

  /// Keeps one record for each row that may yet be within the limit: that of its first match in the order asked for.
  void take() {
    constexpr std::size_t slack = 4096;
    ranking_.add();
    if (is_pruned_ && !ranking_.sorts_before(ranking_.size() - 1, limit_ - 1)) {
      return ranking_.drop_last();
    }
    const auto [row, is_new] = identity_.note();
    is_new ? rows_.push_back(row) : ranking_.merge_last_into(row);
    if (rows_.size() > slack && (rows_.size() - slack) / 2 > limit_) {
      ranking_.keep_first(limit_);
      rows_.resize(limit_);
      identity_.clear();
      for (const std::uint32_t kept : rows_) {
        identity_.note(key_at(ranking_.record(kept) + program_->order.size()));
      }
      is_pruned_ = true;
    }
  }

  void take_for_totals(bool has_match_keys) {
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
  std::uint64_t limit_;
  bool is_pruned_ = false;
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
    Collector collector{machine, limit};
    collector.gather(plan);
    return collector.give(visit);
  }
  RowIdentity identity{machine};
  Sink sink{[&] { return (!program.symmetries.empty() && !identity.note().is_new) || (visit({}) && --limit > 0); }};
  Pipeline{machine, plan, sink}.run();
}

}  // namespace hearsay::sift
