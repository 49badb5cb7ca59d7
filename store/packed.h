#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace flatbuffers {
template <class T>
struct Offset;
}

namespace hearsay {

namespace fb {
struct Packed;
}

/// A stored run of whole numbers. A missing one reads as zeros.
class PackedView {
 public:
  PackedView() = default;
  explicit PackedView(const fb::Packed* packed) : packed_(packed) {}

  [[nodiscard]] std::size_t size() const;
  /// The least and the greatest, known without unpacking.
  [[nodiscard]] std::int64_t least() const;
  [[nodiscard]] std::int64_t greatest() const;

  /// `out` has `size()` places. The narrow form keeps the low 32 bits, and is the faster.
  void unpack(std::span<std::int64_t> out) const;
  void unpack(std::span<std::uint32_t> out) const;

 private:
  const fb::Packed* packed_ = nullptr;
};

}  // namespace hearsay
