#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hearsay {

namespace fb {
struct Packed;
}

/// A stored run of whole numbers. A missing one is empty.
class PackedView {
 public:
  PackedView() = default;
  /// Throws an `Error` if its parts do not agree.
  explicit PackedView(const fb::Packed* packed);

  [[nodiscard]] std::size_t size() const;
  /// The least and the greatest, known without unpacking.
  [[nodiscard]] std::int64_t least() const;
  [[nodiscard]] std::int64_t greatest() const;

  /// `out` has `size()` places. The narrow form keeps the low 32 bits, and is the faster.
  void unpack(std::span<std::int64_t> out) const;
  void unpack(std::span<std::uint32_t> out) const;
  /// For the lengths of runs that lie end to end: where each begins, and then where the last ends. Gives their sum,
  /// which the caller must check, since the starts keep only its low 32 bits.
  std::uint64_t unpack_starts(std::span<std::uint32_t> starts) const;
  template <class Number>
  [[nodiscard]] std::vector<Number> unpacked() const {
    std::vector<Number> numbers(size());
    unpack(numbers);
    return numbers;
  }

 private:
  const fb::Packed* packed_ = nullptr;
};

}  // namespace hearsay
