#include "store/import/source_ids.h"

#include <absl/hash/hash.h>

#include <algorithm>
#include <cmath>

namespace hearsay::importing {

void IdCensus::add(std::optional<std::int64_t> whole) {
  ++count;
  all_whole = all_whole && whole.has_value();
  if (whole) {
    least = std::min(least, *whole);
    greatest = std::max(greatest, *whole);
  }
}

SourceIds::SourceIds(const IdCensus& census) {
  if (census.count > 0 && census.all_whole &&
      static_cast<std::uint64_t>(census.greatest - census.least) < 3 * census.count) {
    first_serial_ = census.least;
    events_.resize(census.greatest - census.least + 1);
  } else {
    ids_.resize(census.count + census.count / 4 + 1);
    events_.resize(ids_.size());
  }
}

std::size_t SourceIds::slot_of(Value id) const {
  if (first_serial_) {
    const double distance = id.is_number() ? id.number() - static_cast<double>(*first_serial_) : -1;
    const bool is_slot =
        distance >= 0 && distance < static_cast<double>(events_.size()) && distance == std::trunc(distance);
    return is_slot ? static_cast<std::size_t>(distance) : events_.size();
  }
  std::size_t slot = absl::HashOf(id) % ids_.size();
  while (ids_[slot].present() && ids_[slot] != id) {
    slot = slot + 1 == ids_.size() ? 0 : slot + 1;
  }
  return slot;
}

bool SourceIds::add(Value id, EventId event) {
  const std::size_t slot = slot_of(id);
  if (events_[slot]) {
    return false;
  }
  events_[slot] = event;
  if (!first_serial_) {
    ids_[slot] = id;
  }
  return true;
}

EventId SourceIds::find(Value id) const {
  const std::size_t slot = slot_of(id);
  return slot < events_.size() ? events_[slot] : EventId{};
}

}  // namespace hearsay::importing
