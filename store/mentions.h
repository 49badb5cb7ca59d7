#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/log/value.h"

namespace hearsay {

/// The distinct entities among many values.
class Mentions {
 public:
  void add(std::span<const Value> values);
  /// Sorted. It starts afresh.
  std::vector<Entity> take();

 private:
  static constexpr unsigned slot_bits = 14;

  std::vector<Value> recent_ = std::vector<Value>(std::size_t{1} << slot_bits);
  std::vector<std::uint64_t> found_;  // As bits, which sort as entities do.
};

}  // namespace hearsay
