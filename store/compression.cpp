#include "store/compression.h"

#include <zstd.h>

#include <memory>

#include "store/bytes.h"

namespace hearsay {

void compress(std::span<const std::uint8_t> plain, std::vector<std::uint8_t>& out) {
  // The fastest level that still codes entropy, which is where a column's savings are.
  constexpr int level = 1;
  // A context costs more to make than a column does to code.
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  const std::size_t start = out.size();
  out.resize(start + ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compressCCtx(context.get(), &out[start], out.size() - start, plain.data(), plain.size(), level);
  if (ZSTD_isError(size) != 0) {
    throw Error{std::string{"cannot compress a block: "} + ZSTD_getErrorName(size)};
  }
  out.resize(start + size);
}

void decompress(std::span<const std::uint8_t> frames, std::span<std::uint8_t> plain) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), &ZSTD_freeDCtx};
  if (ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), frames.data(), frames.size()) != plain.size()) {
    throw Damage{"compressed data is malformed"};
  }
}

std::size_t decompressed_size(std::span<const std::uint8_t> frames) {
  std::size_t total = 0;
  do {
    const auto size = ZSTD_getFrameContentSize(frames.data(), frames.size());
    const std::size_t length = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN || ZSTD_isError(length) != 0) {
      throw Damage{"compressed data is malformed"};
    }
    total += size;
    frames = frames.subspan(length);
  } while (!frames.empty());
  return total;
}

}  // namespace hearsay
