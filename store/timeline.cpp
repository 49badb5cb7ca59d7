#include "store/timeline.h"

#include <algorithm>

namespace hearsay {

std::size_t Timeline::timestep_of(EventId event) const {
  const auto after = std::ranges::upper_bound(firsts, event);
  return after == firsts.begin() ? 0 : static_cast<std::size_t>(after - firsts.begin()) - 1;
}

EventId Timeline::last_by(Time time) const {
  const auto after = std::ranges::upper_bound(times, time);
  return after == times.end() ? last_event : firsts[static_cast<std::size_t>(after - times.begin())].previous();
}

EventId Timeline::first_from(Time time) const {
  const auto first = std::ranges::lower_bound(times, time);
  return first == times.end() ? last_event.next() : firsts[static_cast<std::size_t>(first - times.begin())];
}

}  // namespace hearsay
