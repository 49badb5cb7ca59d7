#include "store/import/source_ids.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <utility>

namespace hearsay::importing {

void IdCensus::add(std::int64_t id) {
  ++count;
  least = std::min(least, id);
  greatest = std::max(greatest, id);
}

SourceIds::SourceIds(const IdCensus& census) {
  if (census.count > 0 && static_cast<std::uint64_t>(census.greatest - census.least) < 3 * census.count) {
    first_serial_ = census.least;
    by_slot_.resize(census.greatest - census.least + 1);
  } else {
    numbers_.resize(census.count + census.count / 4 + 1);
    by_slot_.resize(numbers_.size());
  }
}

std::size_t SourceIds::slot_of(Value id) const {
  if (first_serial_) {
    const std::int64_t distance = static_cast<std::int64_t>(id.number()) - *first_serial_;
    return distance >= 0 ? static_cast<std::size_t>(distance) : by_slot_.size();
  }
  std::size_t slot = absl::HashOf(id) % numbers_.size();
  while (numbers_[slot].present() && numbers_[slot] != id) {
    slot = slot + 1 == numbers_.size() ? 0 : slot + 1;
  }
  return slot;
}

bool SourceIds::add(Value id, EventId event) {
  if (!id.is_number()) {
    by_symbol_.resize(std::max<std::size_t>(by_symbol_.size(), id.text().number));
    return !std::exchange(by_symbol_[id.text().index()], event);
  }
  const std::size_t slot = slot_of(id);
  if (!first_serial_) {
    numbers_[slot] = id;
  }
  return !std::exchange(by_slot_[slot], event);
}

EventId SourceIds::find(Value id) const {
  if (!id.is_number()) {
    return id.text().index() < by_symbol_.size() ? by_symbol_[id.text().index()] : EventId{};
  }
  const std::size_t slot = slot_of(id);
  return slot < by_slot_.size() ? by_slot_[slot] : EventId{};
}

}  // namespace hearsay::importing
