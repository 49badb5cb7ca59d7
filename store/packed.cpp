#include "store/packed.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "store/compression.h"
#include "store/flat.h"

namespace hearsay {
namespace {

constexpr std::size_t most_packed_numbers = std::size_t{1} << 28U;
constexpr unsigned widest_unaligned = 56;  // The most bits that one word read at any bit offset is sure to hold.

std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

std::vector<std::uint8_t> as_bits(std::span<const std::uint64_t> offsets, unsigned width) {
  std::vector<std::uint8_t> data(bytes_for(offsets.size() * width) + sizeof(std::uint64_t));
  std::uint8_t* next = data.data();
  std::uint64_t word = 0;
  unsigned held = 0;
  for (const std::uint64_t offset : offsets) {
    word |= offset << held;
    held += width;
    std::memcpy(next, &word, sizeof word);
    next += held / 8;
    word = held == 64 ? 0 : word >> (held & ~7U);
    held %= 8;
  }
  data.resize(data.size() - sizeof(std::uint64_t));
  return data;
}

std::vector<std::uint8_t> as_planes(std::span<const std::uint64_t> offsets, unsigned width) {
  std::vector<std::uint8_t> data;
  std::vector<std::uint8_t> plane(offsets.size());
  for (unsigned shift = 0; shift < width; shift += 8) {
    std::ranges::transform(offsets, plane.begin(),
                           [=](std::uint64_t offset) { return static_cast<std::uint8_t>(offset >> shift); });
    compress(plane, data);
  }
  return data;
}

template <class Word>
void read_bits(std::span<const std::uint8_t> data, unsigned width, Word base, std::span<Word> out) {
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - width);
  const auto read = [&](std::size_t position, std::size_t bytes) {
    const std::size_t bit = position * width;
    std::uint64_t word = 0;
    std::memcpy(&word, data.data() + bit / 8, bytes);
    out[position] = base + static_cast<Word>(word >> (bit % 8) & mask);
  };
  // The last few lie too near the end for a whole word to be read.
  const std::size_t whole = data.size() < 8 ? 0 : std::min(out.size(), (data.size() - 8) * 8 / width);
  for (std::size_t position = 0; position < whole; ++position) {
    read(position, 8);
  }
  for (std::size_t position = whole; position < out.size(); ++position) {
    read(position, std::min<std::size_t>(8, data.size() - position * width / 8));
  }
}

template <class Word>
void read_planes(std::span<const std::uint8_t> data, unsigned width, Word base, std::span<Word> out) {
  thread_local std::vector<std::uint8_t> planes;
  planes.resize(std::max(planes.size(), out.size() * bytes_for(width)));
  decompress(data, std::span{planes}.first(out.size() * bytes_for(width)));
  std::ranges::fill(out, base);
  for (std::size_t byte = 0; byte < std::min(bytes_for(width), sizeof(Word)); ++byte) {
    const std::uint8_t* const plane = planes.data() + byte * out.size();
    for (std::size_t position = 0; position < out.size(); ++position) {
      out[position] += static_cast<Word>(plane[position]) << (8 * byte);
    }
  }
}

template <class Word>
void unpack_words(const fb::Packed* packed, std::span<Word> out) {
  if (out.size() != (packed == nullptr ? 0 : packed->count())) {
    throw Damage{"a column is not as long as its block"};
  }
  if (out.empty()) {
    return;
  }
  const auto base = static_cast<Word>(packed->is_delta() ? packed->step_base() : packed->least());
  if (packed->width() == 0) {
    std::ranges::fill(out, base);
  } else if (const std::span data{packed->data()->data(), packed->data()->size()};
             packed->layout() == fb::Layout::bits) {
    read_bits(data, packed->width(), base, out);
  } else {
    read_planes(data, packed->width(), base, out);
  }
  if (packed->is_delta()) {
    auto sum = static_cast<Word>(packed->start());
    for (Word& number : out) {
      number = sum += number;
    }
  }
}

std::pair<std::int64_t, std::int64_t> range_of(std::span<const std::int64_t> numbers) {
  std::int64_t least = INT64_MAX;
  std::int64_t greatest = INT64_MIN;
  for (const std::int64_t number : numbers) {
    least = std::min(least, number);
    greatest = std::max(greatest, number);
  }
  return {least, greatest};
}

std::uint64_t gap(std::int64_t from, std::int64_t to) {
  return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
}

}  // namespace

flatbuffers::Offset<fb::Packed> pack(Builder& builder, std::span<const std::int64_t> numbers, Steps steps) {
  if (numbers.empty()) {
    return {};
  }
  if (numbers.size() > most_packed_numbers) {
    throw Error{"one timestep holds more values than a segment can"};
  }
  const auto [least, greatest] = range_of(numbers);
  if (least == greatest) {
    return fb::CreatePacked(builder, static_cast<std::uint32_t>(numbers.size()), least);
  }

  const bool is_delta = steps == Steps::yes;
  std::vector<std::int64_t> differences(is_delta ? numbers.size() : 0);
  for (std::size_t position = 1; position < differences.size(); ++position) {
    differences[position] = static_cast<std::int64_t>(gap(numbers[position - 1], numbers[position]));
  }
  const auto [base, top] = is_delta ? range_of(differences) : std::pair{least, greatest};
  std::vector<std::uint64_t> offsets(numbers.size());
  std::ranges::transform(is_delta ? std::span<const std::int64_t>{differences} : numbers, offsets.begin(),
                         [from = base](std::int64_t number) { return gap(from, number); });
  const auto exact_width = static_cast<unsigned>(std::bit_width(gap(base, top)));
  const unsigned width = exact_width > widest_unaligned ? 64 : exact_width;

  // Bits read several times faster than planes, so planes have to save a good part of the size.
  constexpr std::size_t least_worth_compressing = 128;
  const std::size_t size_as_bits = bytes_for(offsets.size() * width);
  std::vector<std::uint8_t> data =
      size_as_bits < least_worth_compressing ? std::vector<std::uint8_t>{} : as_planes(offsets, width);
  const bool use_planes = !data.empty() && data.size() * 5 < size_as_bits * 4;
  if (!use_planes) {
    data = as_bits(offsets, width);
  }
  return fb::CreatePacked(builder, static_cast<std::uint32_t>(numbers.size()), least, gap(least, greatest), is_delta,
                          is_delta ? numbers.front() : 0, is_delta ? base : 0, static_cast<std::uint8_t>(width),
                          use_planes ? fb::Layout::planes : fb::Layout::bits, builder.CreateVector(data));
}

PackedView::PackedView(const fb::Packed* packed) : packed_(packed) {
  if (packed == nullptr) {
    return;
  }
  const std::size_t width = packed->width();
  const std::size_t size = packed->data() == nullptr ? 0 : packed->data()->size();
  const bool data_fits = packed->layout() == fb::Layout::bits ? size == bytes_for(packed->count() * width)
                                                              : packed->layout() == fb::Layout::planes && size > 0;
  if (packed->count() > most_packed_numbers || (width > widest_unaligned && width != 64) || !data_fits) {
    throw Damage{"a column is malformed"};
  }
}

std::size_t PackedView::size() const { return packed_ == nullptr ? 0 : packed_->count(); }

std::int64_t PackedView::least() const { return packed_ == nullptr ? 0 : packed_->least(); }

std::int64_t PackedView::greatest() const {
  return packed_ == nullptr
             ? 0
             : static_cast<std::int64_t>(static_cast<std::uint64_t>(packed_->least()) + packed_->spread());
}

void PackedView::unpack(std::span<std::int64_t> out) const {
  unpack_words(packed_, std::span{reinterpret_cast<std::uint64_t*>(out.data()), out.size()});
}

void PackedView::unpack(std::span<std::uint32_t> out) const { unpack_words(packed_, out); }

}  // namespace hearsay
