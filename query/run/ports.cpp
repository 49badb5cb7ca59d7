#include "query/run/ports.h"

namespace hearsay::sift {

Bounds::Bounds(const Seat& seat, IdRange widest) : widest_(widest) {
  for (const Limit& limit : seat.stage.limits) {
    sides_.push_back({&seat.machine[limit.other], limit.is_upper, limit.is_strict ? 1U : 0U,
                      limit.window ? &seat.machine.calendar.reach(*limit.window, !limit.is_upper) : nullptr});
  }
}

void Bounds::of_each(const Batch& batch, const Picks& rows, std::vector<IdRange>& ranges) const {
  ranges.assign(rows.size(), widest_);
  for (const Side side : sides_) {
    const Lane others = batch.lane(side.other);
    for (std::size_t n = 0; n < rows.size(); ++n) {
      ranges[n] = side.narrowed(ranges[n], others[rows[n]]);
    }
  }
}

}  // namespace hearsay::sift
