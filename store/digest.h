#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/event.h"
#include "core/log/symbols.h"
#include "store/manifest.h"

namespace hearsay {

Digest digest_of(std::string_view bytes);

/// Chains events into a digest. It covers the text of kinds and symbols, not the numbers that they were given.
class Digester {
 public:
  [[nodiscard]] Digest after(Digest before, const Event& event, const Catalog& catalog, const Symbols& symbols);

 private:
  Table<KindId, std::uint64_t> kinds_;
  // By the number of each of the first symbols: what to XOR its value with, to get its hash. "None" has 0.
  std::vector<std::uint64_t> texts_{0};
  std::vector<std::uint64_t> words_;
};

}  // namespace hearsay
