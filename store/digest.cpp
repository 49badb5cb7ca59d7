#include "store/digest.h"

#include <fmt/format.h>

// Most events are short, and a call into the shared library would cost as much as hashing one.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace hearsay {

std::string to_string(Digest digest) { return fmt::format("{:016x}", static_cast<std::uint64_t>(digest)); }

Digest digest_of(std::string_view bytes) { return Digest{XXH3_64bits(bytes.data(), bytes.size())}; }

Digest Digester::after(Digest before, const Event& event, const Catalog& catalog, const Symbols& symbols) {
  while (!kinds_.has(event.kind)) {
    kinds_.add(digest_of(catalog[kinds_.next_id()].name));
  }
  // A claim's value is text or not at random, so this is written to need no branch on that.
  const auto word_for = [&](Value value) {
    const bool is_text = value.tag() == static_cast<std::uint32_t>(Type::text);
    const std::uint32_t symbol = value.payload() * static_cast<std::uint32_t>(is_text);
    while (symbol >= texts_.size()) [[unlikely]] {
      texts_.push_back(
          static_cast<std::uint64_t>(digest_of(symbols[Symbol{static_cast<std::uint32_t>(texts_.size())}])));
    }
    return texts_[symbol] | value.bits() * static_cast<std::uint64_t>(!is_text);
  };

  constexpr std::size_t heading = 4;
  words_.resize(std::max(words_.size(), heading + event.causes.size() + 2 * event.cells.size()));
  std::uint64_t* next = words_.data();
  *next++ = static_cast<std::uint64_t>(before);
  *next++ = static_cast<std::uint64_t>(kinds_[event.kind]);
  *next++ = static_cast<std::uint64_t>(event.time.step);
  *next++ = event.causes.size() << 32U | static_cast<std::uint32_t>(event.time.date.days_since_1970);
  for (const Cause cause : event.causes) {
    *next++ = static_cast<std::uint64_t>(cause.role) << 32U | cause.event.number;
  }
  // Absent fields add nothing, so that an event's digest stays the same when its kind gains a field.
  const std::size_t field_count = catalog[event.kind].fields.size();
  for (std::size_t field = 0; field < field_count; ++field) {
    if (const std::span<const Value> values = event.values(field); !values.empty()) {
      *next++ = field << 32U | values.size();
      for (const Value value : values) {
        *next++ = word_for(value);
      }
    }
  }
  return Digest{XXH3_64bits(words_.data(), static_cast<std::size_t>(next - words_.data()) * sizeof(std::uint64_t))};
}

}  // namespace hearsay
