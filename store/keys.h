#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The keys of a history in RocksDB. docs/format.md lists them too.
namespace hearsay::keys {

inline constexpr std::string_view manifest = "manifest";
inline constexpr std::string_view catalog = "catalog";
inline constexpr std::string_view content = "content";
inline constexpr std::string_view head = "head";

/// The values of one segment.
enum class Item : char {
  block = 'b',  ///< By kind.
  entities = 'e',
  changes = 'f',  ///< By fact.
  summary = 'h',
  kinds = 'k',
  links = 'l',
  timeline = 't',
  snapshot = 'x',  ///< By part.
  symbols = 'y',
};

/// 's', the segment's number, the item's letter and a number for it. Numbers are big-endian, so keys sort in log order.
inline std::string of(std::uint32_t segment, Item item, std::uint32_t which = 0) {
  std::string key{'s'};
  const auto append = [&](std::uint32_t number) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
      key.push_back(static_cast<char>(number >> shift));
    }
  };
  append(segment);
  key.push_back(static_cast<char>(item));
  append(which);
  return key;
}

}  // namespace hearsay::keys
