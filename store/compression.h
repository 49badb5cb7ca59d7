#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace hearsay {

/// Appends one Zstandard frame to `out`.
void compress(std::span<const std::uint8_t> plain, std::vector<std::uint8_t>& out);
/// Throws unless the frames hold exactly enough to fill `plain`.
void decompress(std::span<const std::uint8_t> frames, std::span<std::uint8_t> plain);
std::size_t decompressed_size(std::span<const std::uint8_t> frames);

}  // namespace hearsay
