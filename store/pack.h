#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "store/flat.h"

// Writes the runs of whole numbers that a `PackedView` reads.
namespace hearsay {

inline constexpr std::size_t most_packed_numbers = std::size_t{1} << 28U;
/// The most bits that one word read at any bit offset is sure to hold.
inline constexpr unsigned widest_unaligned = 56;

constexpr std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

/// Whether numbers are stored as they are, or as the steps between them, which suits those that rise or repeat.
enum class Steps : bool { no, yes };

/// Both forms give the same bytes for the same numbers. The narrow one is the faster.
flatbuffers::Offset<fb::Packed> pack(Builder& builder, std::span<const std::int64_t> numbers, Steps steps = Steps::no);
flatbuffers::Offset<fb::Packed> pack(Builder& builder, std::span<const std::uint32_t> numbers, Steps steps = Steps::no);

/// The start of a vector that only grows, so that working room is neither allocated nor cleared each time.
template <class T>
std::span<T> scratch(std::vector<T>& room, std::size_t size) {
  if (room.size() < size) {
    room.resize(size);
  }
  return std::span{room}.first(size);
}

}  // namespace hearsay
