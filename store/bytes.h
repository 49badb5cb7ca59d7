#pragma once

#include <string>
#include <string_view>

#include "core/log/error.h"

namespace hearsay {

/// A stored value. It lives on the heap, which aligns it as FlatBuffers needs; RocksDB's own buffers do not.
using Bytes = std::string;

/// Stored bytes that are missing, or are not what was written.
class Damage : public Error {
 public:
  explicit Damage(std::string_view what)
      : Error("the history is damaged: " + std::string{what},
              "`hearsay verify` says how far it is sound; restore it from a copy, or make it again from its seed") {}
};

}  // namespace hearsay
