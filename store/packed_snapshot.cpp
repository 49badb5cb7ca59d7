#include "store/packed_snapshot.h"

#include <cstdint>
#include <vector>

#include "store/compression.h"

namespace hearsay {

PackedSnapshot packed_snapshot_of(const State& state, Part part) {
  PackedSnapshot snapshot;
  std::vector<std::uint8_t> frame;
  const auto pack_piece = [&](std::string_view piece) {
    frame.clear();
    compress({reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size()}, frame);
    snapshot.frames.append(reinterpret_cast<const char*>(frame.data()), frame.size());
    snapshot.plain_size += piece.size();
  };
  SnapshotWriter out{pack_piece};
  state.save(part, out);
  pack_piece(out.take());
  return snapshot;
}

}  // namespace hearsay
