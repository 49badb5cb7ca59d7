#pragma once

#include <cstddef>
#include <span>

namespace hearsay {

inline constexpr std::size_t cache_line_bytes = 64;

/// Starts to fetch all of these into the processor's cache. A world's minds are far larger than that, so a rule that
/// will read here and there in some of them first asks for it all, and waits only once.
/// Unless it is inlined, GCC takes it for a function with no effect.
template <class T>
[[gnu::always_inline]] inline void prefetch(std::span<const T> things) {
  const std::span bytes = std::as_bytes(things);
  for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line_bytes) {
    __builtin_prefetch(&bytes[offset]);
  }
}

}  // namespace hearsay
