#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "core/log/date.h"
#include "core/log/dice.h"
#include "core/log/fields.h"

namespace hearsay::people {

/// Gives each of its members a turn every `Days` days, on a day that follows from their key. So a day
/// costs only the turns that fall on it, and no schedule needs rebuilding.
template <class IdType, std::size_t Days>
class Rota {
 public:
  static constexpr int period_days = static_cast<int>(Days);

  void add(IdType id, Key key) { days_[key.bits % Days].push_back(id); }
  void remove(IdType id, Key key) { std::erase(days_[key.bits % Days], id); }

  [[nodiscard]] const std::vector<IdType>& due(Date day) const {
    return days_[static_cast<std::size_t>((day.days_since_1970 % period_days + period_days) % period_days)];
  }
  /// Up to `most` members, from those whose turns come next after `day`.
  [[nodiscard]] std::vector<IdType> next(Date day, std::size_t most) const {
    std::vector<IdType> some;
    for (int ahead = 1; ahead <= period_days && some.size() < most; ++ahead) {
      const std::vector<IdType>& turns = due(day.plus_days(ahead));
      some.insert(some.end(), turns.begin(), turns.begin() + std::min(turns.size(), most - some.size()));
    }
    return some;
  }
  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::vector<IdType>& turns : days_) {
      std::ranges::for_each(turns, std::ref(visit));
    }
  }

  HEARSAY_FIELDS(days_)

 private:
  std::array<std::vector<IdType>, Days> days_;
};

}  // namespace hearsay::people
