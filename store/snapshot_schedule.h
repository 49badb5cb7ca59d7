#pragma once

#include <cstddef>
#include <cstdint>

#include "core/log/fold.h"

namespace hearsay {

/// When one part of the state is worth saving: once the log since its last snapshot is about as large
/// as that was. So snapshots never outweigh the log, and a replay costs about what loading one does.
class SnapshotSchedule {
 public:
  /// Minds are large, slow to compress and seldom asked for, so they are saved a third as often.
  explicit SnapshotSchedule(Part part) : folded_event_bytes_(part == Part::minds ? 5 : 16) {}

  /// An event that the fold passes over costs a replay something too, since it scatters the rest.
  void count(bool is_folded) { backlog_ += is_folded ? folded_event_bytes_ : 1; }
  [[nodiscard]] bool is_due() const { return backlog_ >= least_backlog && backlog_ >= last_size_; }
  void taken(std::size_t size) {
    backlog_ = 0;
    last_size_ = size;
  }

 private:
  static constexpr std::uint64_t least_backlog = 4'096;

  std::uint64_t folded_event_bytes_;
  std::uint64_t backlog_ = 0;
  std::uint64_t last_size_ = 0;
};

}  // namespace hearsay
