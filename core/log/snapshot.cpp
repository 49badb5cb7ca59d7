#include "core/log/snapshot.h"

namespace hearsay {

void SnapshotWriter::append(std::span<const std::byte> bytes) {
  constexpr std::size_t piece_size = std::size_t{1} << 20U;
  bytes_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (bytes_.size() >= piece_size && drain_) {
    drain_(bytes_);
    bytes_.clear();
  }
}

void SnapshotReader::copy_to(std::span<std::byte> bytes) {
  if (bytes.size() > rest_.size()) {
    throw Error{"a snapshot is shorter than the state that it should hold", "run `hearsay verify --rebuild`"};
  }
  rest_.remove_prefix(rest_.copy(reinterpret_cast<char*>(bytes.data()), bytes.size()));
}

}  // namespace hearsay
