#pragma once

#include <cstddef>

#include "core/log/fold.h"
#include "store/bytes.h"

namespace hearsay {

/// A snapshot as it is stored.
struct PackedSnapshot {
  Bytes frames;  ///< Of Zstandard.
  std::size_t plain_size = 0;
};

/// Compresses a piece at a time, so that saving a state takes little more memory than holding it.
PackedSnapshot packed_snapshot_of(const State& state, Part part);

}  // namespace hearsay
