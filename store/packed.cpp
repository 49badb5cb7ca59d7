#include "store/packed.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "store/compression.h"
#include "store/pack.h"

namespace hearsay {
namespace {

// Eight numbers fill a whole number of bytes, so that for each width their offsets and shifts are constants.
template <unsigned Width>
void read_eights(const std::uint8_t* data, std::uint32_t base, std::span<std::uint32_t> out) {
  for (std::size_t first = 0; first < out.size(); first += 8, data += Width) {
#pragma GCC unroll 8
    for (unsigned n = 0; n < 8; ++n) {
      std::uint64_t word = 0;
      std::memcpy(&word, data + n * Width / 8, sizeof word);
      out[first + n] = base + static_cast<std::uint32_t>(word >> (n * Width % 8) & ((std::uint64_t{1} << Width) - 1));
    }
  }
}

constexpr auto eights_readers = []<unsigned... Less>(std::integer_sequence<unsigned, Less...>) {
  return std::array{&read_eights<Less + 1>...};
}(std::make_integer_sequence<unsigned, 24>{});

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
  std::size_t done = 0;
  if constexpr (std::is_same_v<Word, std::uint32_t>) {
    if (width <= eights_readers.size()) {
      done = whole / 8 * 8;
      eights_readers[width - 1](data.data(), base, out.first(done));
    }
  }
  for (std::size_t position = done; position < whole; ++position) {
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
  std::transform(planes.data(), planes.data() + out.size(), out.begin(),
                 [base](std::uint8_t low) { return base + low; });
  for (std::size_t byte = 1; byte < std::min(bytes_for(width), sizeof(Word)); ++byte) {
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
#pragma GCC unroll 4
    for (Word& number : out) {
      number = sum += number;
    }
  }
}

}  // namespace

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

std::uint64_t PackedView::unpack_starts(std::span<std::uint32_t> starts) const {
  starts[0] = 0;
  unpack(starts.subspan(1));
  std::uint64_t sum = 0;
#pragma GCC unroll 4
  for (std::uint32_t& start : starts) {
    start = static_cast<std::uint32_t>(sum += start);
  }
  return sum;
}

}  // namespace hearsay
