#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/log/prefetch.h"

namespace hearsay {

/// Guesses where keys stand in a list of a hundred or so, which spares most searches of it. Any guess may be wrong,
/// so its user checks it, nothing need be removed, and no snapshot holds it.
class PositionHints {
 public:
  [[nodiscard]] std::size_t guess(std::uint32_t key) const { return hints_.empty() ? 0 : hints_[key % count]; }

  /// A short list is searched quickly enough, and gets none.
  void note(std::uint32_t key, std::size_t position, std::size_t list_size) {
    if (list_size >= worth_hinting) {
      hints_.resize(count);
      hints_[key % count] = static_cast<std::uint8_t>(position);
    }
  }

  template <class T, class KeyOf>
  void note_all(std::span<const T> list, KeyOf key_of) {
    if (list.size() >= worth_hinting) {
      hints_.resize(count);
      const std::span hints{hints_};
      for (std::size_t position = 0; position < std::min<std::size_t>(list.size(), UINT8_MAX + 1); ++position) {
        hints[std::invoke(key_of, list[position]) % count] = static_cast<std::uint8_t>(position);
      }
    }
  }

  [[gnu::always_inline]] void prefetch() const { hearsay::prefetch(std::span{hints_}); }
  [[nodiscard]] std::size_t heap_bytes() const { return hints_.capacity(); }

 private:
  static constexpr std::size_t count = 512;
  static constexpr std::size_t worth_hinting = 32;

  std::vector<std::uint8_t> hints_;
};

}  // namespace hearsay
