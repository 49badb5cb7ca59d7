#include "query/run/ranking.h"

#include <numeric>

namespace hearsay::sift {
namespace {

std::vector<Slot> slots_of_row(const Program& program) {
  std::vector<Slot> slots;
  Slots others{program.witnesses};
  const auto read_by = [&](const std::optional<Formula>& formula) { others |= formula ? formula->inputs : Slots{}; };
  for (const Column& column : program.columns) {
    slots.push_back(column.slot);
    read_by(column.of_totals);
  }
  for (const SortKey& key : program.order) {
    if (key.is_of_totals) {
      read_by(key.value);
    }
  }
  for (const Telling& telling : program.tellings) {
    others.add(telling.guard);
    for (const Telling::Part& part : telling.parts) {
      read_by(part.value);
      read_by(part.facet);
    }
  }
  std::ranges::copy(others - Slots{slots}, std::back_inserter(slots));
  return slots;
}

}  // namespace

Ranking::Ranking(Machine& machine)
    : machine_(&machine),
      program_(&machine.program),
      row_(machine, slots_of_row(machine.program)),
      notables_at_(program_->order.size() + row_.size()),
      width_(notables_at_ + program_->notables.size()),
      records_(&machine.budget),
      rarities_(&machine.budget) {}

void Ranking::add() {
  for (const SortKey& key : program_->order) {
    records_.push_back(key.value && !key.is_of_totals ? machine_->first_of(*key.value) : Value{});
  }
  row_.save(records_);
  for (const Notable& notable : program_->notables) {
    records_.push_back(machine_->first_of(notable.value));
  }
  ++size_;
}

void Ranking::merge_last_into(std::size_t number) {
  if (std::is_lt(compare_keys(size_ - 1, number))) {
    std::copy_n(record(size_ - 1), width_, record(number));
  }
  drop_last();
}

void Ranking::keep_first(std::size_t count) {
  std::vector<std::size_t> order(size_);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(count),
                            [this](std::size_t one, std::size_t other) { return sorts_before(one, other); });
  Buffer<Value> kept{records_.get_allocator()};
  for (const std::size_t number : std::span{order}.first(count)) {
    kept.insert(kept.end(), record(number), record(number + 1));
  }
  records_ = std::move(kept);
  size_ = count;
}

bool Ranking::complete(std::size_t number) {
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

void Ranking::score(std::span<const std::uint32_t> numbers) {
  const std::size_t count = program_->notables.size();
  rarities_.resize(size_ * count);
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

std::vector<Mark> Ranking::marks(std::size_t number) {
  std::vector<Mark> all(program_->notables.size());
  for (std::size_t n = 0; n < all.size(); ++n) {
    all[n] = {record(number)[notables_at_ + n], rarities_[number * all.size() + n]};
  }
  return all;
}

bool Ranking::sorts_before(std::size_t one, std::size_t other) {
  std::strong_ordering order = compare_keys(one, other);
  const std::size_t end = program_->order.size() + program_->columns.size();
  for (std::size_t n = program_->order.size(); std::is_eq(order) && n < end; ++n) {
    order = machine_->compare(record(one)[n], record(other)[n]);
  }
  return std::is_eq(order) ? one < other : std::is_lt(order);
}

std::strong_ordering Ranking::compare_keys(std::size_t one, std::size_t other) {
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

}  // namespace hearsay::sift
