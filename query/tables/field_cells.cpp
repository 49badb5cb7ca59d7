#include "query/tables/field_cells.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hearsay::sift {
namespace {

/// Never shrinks the room, so that it is not cleared again for each block.
template <class Number>
std::span<Number> room_for(std::size_t count, std::vector<Number>& room) {
  room.resize(std::max(room.size(), count));
  return std::span{room}.first(count);
}

}  // namespace

void FieldCells::open(ColumnView column) {
  column_ = column;
  has_words_ = false;
  is_unpacked_ = false;
}

std::span<const std::uint32_t> FieldCells::words() {
  const std::span<std::uint32_t> words = room_for(column_.cell_count(), words_);
  if (!std::exchange(has_words_, true) && column_.uniform_tag() != 0U) {
    column_.payloads().unpack(words);
  }
  return words;
}

void FieldCells::decode(std::span<Value> values) const {
  if (!is_unpacked_) {
    return column_.decode(values);
  }
  for (std::uint32_t cell = 0; cell < values.size(); ++cell) {
    values[cell] = (*this)[cell];
  }
}

FieldCells& FieldCells::unpack() {
  is_unpacked_ = true;
  tag_ = column_.uniform_tag();
  if (!tag_) {
    column_.tags().unpack(room_for(column_.cell_count(), tags_));
  }
  is_wide_ = column_.payloads().least() < 0 || column_.payloads().greatest() > UINT32_MAX;
  if (is_wide_) {
    column_.payloads().unpack(room_for(column_.cell_count(), wide_payloads_));
  } else {
    words();
  }
  has_lists_ = column_.has_lists();
  if (has_lists_) {
    column_.decode_starts(starts_);
  }
  return *this;
}

Sieve::Sieve(std::span<const Value> values)
    : bits_(std::bit_ceil(std::clamp<std::size_t>(values.size(), 512, 1 << 18))) {
  constexpr double largest_whole = 9e18;
  for (const Value value : values) {
    // A number may have been stored in either form.
    add(value.is_number() ? std::bit_cast<std::uint64_t>(value.number()) : value.payload());
    if (value.is_number() && std::abs(value.number()) < largest_whole) {
      add(static_cast<std::int64_t>(value.number()));
    }
  }
}

void Sieve::add(std::uint64_t payload) {
  bits_[payload / 64 & (bits_.size() - 1)] |= std::uint64_t{1} << (payload % 64);
}

std::span<const std::uint32_t> Sieve::sift(std::span<const std::uint32_t> words,
                                           std::vector<std::uint32_t>& room) const {
  const std::span<std::uint32_t> positions = room_for(words.size(), room);
  const std::size_t mask = bits_.size() - 1;
  std::size_t count = 0;
  for (std::size_t position = 0; position < words.size(); ++position) {
    const std::uint32_t word = words[position];
    positions[count] = static_cast<std::uint32_t>(position);
    count += bits_[word / 64 & mask] >> (word % 64) & 1U;
  }
  return positions.first(count);
}

}  // namespace hearsay::sift
