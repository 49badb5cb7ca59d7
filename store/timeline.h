#pragma once

#include <cstddef>
#include <vector>

#include "core/log/date.h"
#include "core/log/ids.h"

namespace hearsay {

/// When every event happened: the timesteps that hold any, in order, with the first event of each.
struct Timeline {
  std::vector<EventId> firsts;
  std::vector<Time> times;
  EventId last_event;

  /// The position of the timestep that holds an event.
  [[nodiscard]] std::size_t timestep_of(EventId event) const;
  [[nodiscard]] Time time_of(EventId event) const { return times[timestep_of(event)]; }
  /// The last event at or before `time`, or none.
  [[nodiscard]] EventId last_by(Time time) const;
  /// The first event at or after `time`, or the id after the last.
  [[nodiscard]] EventId first_from(Time time) const;
};

}  // namespace hearsay
