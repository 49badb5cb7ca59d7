#include "store/pack.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "store/compression.h"
#include "store/vectorised.h"

namespace hearsay {
namespace {

template <class Number>
using Unsigned = std::make_unsigned_t<Number>;

template <class Number>
Unsigned<Number> gap(Number from, Number to) {
  return static_cast<Unsigned<Number>>(to) - static_cast<Unsigned<Number>>(from);
}

template <class Number>
struct Range {
  Number least;
  Number greatest;
};

template <class Number>
HEARSAY_VECTORISED Range<Number> range_of(std::span<const Number> numbers) {
  Number least = numbers.front();
  Number greatest = least;
  for (const Number number : numbers) {
    least = number < least ? number : least;
    greatest = number > greatest ? number : greatest;
  }
  return {least, greatest};
}

template <class Number>
HEARSAY_VECTORISED void take_steps(std::span<const Number> numbers, std::span<Number> steps) {
  steps.front() = 0;
  for (std::size_t position = 1; position < numbers.size(); ++position) {
    steps[position] = static_cast<Number>(gap(numbers[position - 1], numbers[position]));
  }
}

template <class Number>
HEARSAY_VECTORISED void take_plane(std::span<const Number> numbers, Number base, unsigned shift,
                                   std::span<std::uint8_t> plane) {
  for (std::size_t position = 0; position < numbers.size(); ++position) {
    plane[position] = static_cast<std::uint8_t>(gap(base, numbers[position]) >> shift);
  }
}

template <class Number>
void write_bits(std::span<const Number> numbers, Number base, unsigned width, std::vector<std::uint8_t>& data) {
  data.resize(bytes_for(numbers.size() * width) + sizeof(std::uint64_t));
  std::uint8_t* next = data.data();
  std::uint64_t word = 0;
  unsigned held = 0;
  for (const Number number : numbers) {
    word |= std::uint64_t{gap(base, number)} << held;
    held += width;
    std::memcpy(next, &word, sizeof word);
    next += held / 8;
    word = held == 64 ? 0 : word >> (held & ~7U);
    held %= 8;
  }
  data.resize(data.size() - sizeof(std::uint64_t));
}

template <class Number>
void write_planes(std::span<const Number> numbers, Number base, unsigned width, std::vector<std::uint8_t>& data) {
  thread_local std::vector<std::uint8_t> room;
  const std::span plane = scratch(room, numbers.size());
  for (unsigned shift = 0; shift < width; shift += 8) {
    take_plane(numbers, base, shift, plane);
    compress(plane, data);
  }
}

// Bits read several times faster than planes, so planes have to save a good part of the size.
template <class Number>
fb::Layout write_offsets(std::span<const Number> numbers, Number base, unsigned width,
                         std::vector<std::uint8_t>& data) {
  constexpr std::size_t least_worth_compressing = 256;  // Numbers. Fewer seldom repay a frame's own tables.
  data.clear();
  if (numbers.size() >= least_worth_compressing) {
    write_planes(numbers, base, width, data);
    if (data.size() * 5 < bytes_for(numbers.size() * width) * 4) {
      return fb::Layout::planes;
    }
  }
  write_bits(numbers, base, width, data);
  return fb::Layout::bits;
}

// Narrow numbers are never negative, so that the steps between them are narrow too.
template <class Number>
flatbuffers::Offset<fb::Packed> pack_within(Builder& builder, std::span<const Number> numbers, Range<Number> range,
                                            Steps steps) {
  if (numbers.size() > most_packed_numbers) {
    throw Error{"one timestep holds more values than a segment can"};
  }
  const auto count = static_cast<std::uint32_t>(numbers.size());
  if (range.least == range.greatest) {
    return fb::CreatePacked(builder, count, range.least);
  }
  const bool is_delta = steps == Steps::yes;
  std::span<const Number> stored = numbers;
  if (is_delta) {
    thread_local std::vector<Number> room;
    const std::span between = scratch(room, count);
    take_steps(numbers, between);
    stored = between;
  }
  const auto [base, top] = is_delta ? range_of(stored) : range;
  const auto exact_width = static_cast<unsigned>(std::bit_width(gap(base, top)));
  const unsigned width = exact_width > widest_unaligned ? 64 : exact_width;

  thread_local std::vector<std::uint8_t> data;
  const fb::Layout layout = write_offsets(stored, base, width, data);
  return fb::CreatePacked(builder, count, range.least, gap(range.least, range.greatest), is_delta,
                          is_delta ? numbers.front() : 0, is_delta ? base : 0, static_cast<std::uint8_t>(width), layout,
                          builder.CreateVector(data));
}

}  // namespace

flatbuffers::Offset<fb::Packed> pack(Builder& builder, std::span<const std::int64_t> numbers, Steps steps) {
  return numbers.empty() ? flatbuffers::Offset<fb::Packed>{} : pack_within(builder, numbers, range_of(numbers), steps);
}

flatbuffers::Offset<fb::Packed> pack(Builder& builder, std::span<const std::uint32_t> numbers, Steps steps) {
  if (numbers.empty()) {
    return {};
  }
  const std::span narrow{reinterpret_cast<const std::int32_t*>(numbers.data()), numbers.size()};
  const Range range = range_of(narrow);
  return range.least >= 0 ? pack_within(builder, narrow, range, steps)
                          : pack(builder, std::vector<std::int64_t>(numbers.begin(), numbers.end()), steps);
}

}  // namespace hearsay
