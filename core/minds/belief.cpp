#include "core/minds/belief.h"

#include "core/log/portable_math.h"

namespace hearsay::minds {

Fading::Fading(int half_life_days) {
  constexpr int halvings_to_nothing = 9;
  for (int days = 0; days <= halvings_to_nothing * half_life_days; days += days_per_tick) {
    remains_.insert(remains_.end() - 1, static_cast<std::uint16_t>(portable::decay(days, half_life_days) * whole));
  }
}

}  // namespace hearsay::minds
