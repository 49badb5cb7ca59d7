#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay::importing {

/// What those of a file's ids that are whole numbers are like.
struct IdCensus {
  std::uint64_t count = 0;
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = INT64_MIN;

  void add(std::int64_t id);
};

/// The event that each of the file's ids became. An id is a whole number or text.
///
/// It is all that an import holds per event, so the table of numbers is sized once, exactly: 4 bytes an id where they
/// are serial, and at most 15. A map that grows by doubling would peak at three times that.
class SourceIds {
 public:
  explicit SourceIds(const IdCensus& census);

  /// False if the id is taken.
  bool add(Value id, EventId event);
  /// None for an id that has not been added.
  [[nodiscard]] EventId find(Value id) const;

 private:
  /// Where a number is or would go. Past the end for one that the census rules out.
  [[nodiscard]] std::size_t slot_of(Value id) const;

  std::optional<std::int64_t> first_serial_;  // If set, a number's slot is its distance from this.
  std::vector<Value> numbers_;                // Otherwise, these are probed from its hash.
  std::vector<EventId> by_slot_;
  std::deque<EventId> by_symbol_;
};

}  // namespace hearsay::importing
