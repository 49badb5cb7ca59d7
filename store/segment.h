#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/log/date.h"
#include "core/log/event.h"
#include "core/log/fold.h"
#include "store/manifest.h"

namespace hearsay {

/// What one commit holds. A segment may have no events, as when an import only names entities.
struct Segment {
  struct KindRows {
    KindId kind;
    std::uint32_t rows = 0;
  };

  std::uint32_t number = 0;  ///< From 0.
  EventId first{1};
  std::uint32_t event_count = 0;
  Digest digest{};                 ///< Of the log through its last event.
  std::vector<KindRows> kinds;     ///< Sorted by kind.
  std::vector<FactId> facts;       ///< Those that change in it, sorted.
  std::uint32_t symbol_count = 0;  ///< How many symbols it adds.
  Time last_time;                  ///< Of the last event in it or before it.
  std::vector<Part> snapshots;     ///< The parts of the state that were saved after its last event.

  [[nodiscard]] EventId last() const { return EventId{first.number + event_count - 1}; }
  [[nodiscard]] std::uint32_t rows(KindId kind) const;
};

/// The causes of a segment's events.
struct Links {
  EventId first;
  std::vector<std::uint32_t> starts;  ///< Where each event's causes begin, then where the last one's end.
  std::vector<Cause> causes;

  [[nodiscard]] std::span<const Cause> of(EventId event) const {
    const std::uint32_t row = event.number - first.number;
    return std::span{causes}.subspan(starts[row], starts[row + 1] - starts[row]);
  }
};

}  // namespace hearsay
