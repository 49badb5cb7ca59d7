#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay::importing {

/// What a file's ids are like.
struct IdCensus {
  std::uint64_t count = 0;
  bool all_whole = true;
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = INT64_MIN;

  /// Takes nothing for an id that is not a whole number.
  void add(std::optional<std::int64_t> whole);
};

/// The event that each of the file's ids became.
///
/// It is all that an import holds per event, so it is sized once, exactly: 4 bytes an id where they
/// are serial numbers, and at most 15. A map that grows by doubling would peak at three times that.
class SourceIds {
 public:
  explicit SourceIds(const IdCensus& census);

  /// False if the id is taken.
  bool add(Value id, EventId event);
  /// None for an id that has not been added.
  [[nodiscard]] EventId find(Value id) const;

 private:
  /// Where the id is or would go. Past the end for one that the census rules out.
  [[nodiscard]] std::size_t slot_of(Value id) const;

  std::optional<std::int64_t> first_serial_;  // If set, an id's slot is its distance from this.
  std::vector<Value> ids_;                    // Otherwise, these are probed from its hash.
  std::vector<EventId> events_;
};

}  // namespace hearsay::importing
