#pragma once

#include <string>

namespace hearsay {

/// A stored value. It lives on the heap, which aligns it as FlatBuffers needs; RocksDB's own buffers do not.
using Bytes = std::string;

}  // namespace hearsay
