#include "store/digest.h"

#include <fmt/format.h>

#include <algorithm>

// Most events are short, and a call into the shared library would cost as much as hashing one.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace hearsay {
namespace {

std::uint64_t word_of(std::string_view text) { return static_cast<std::uint64_t>(digest_of(text)); }

// A claim's value is text or not at random, so this is written to need no branch on that.
struct RememberedWords {
  std::span<const std::uint64_t> texts;

  std::uint64_t operator()(Value value) const {
    const std::uint64_t number = value.bits() - Value::from_parts(static_cast<std::uint32_t>(Type::text), 0).bits();
    const std::uint64_t if_text = -static_cast<std::uint64_t>(number < texts.size());
    return value.bits() ^ texts[number & if_text];
  }
};

// Absent fields add nothing, so that an event's digest stays the same when its kind gains a field.
template <class WordFor>
std::uint64_t* write_fields(std::span<const Value> cells, std::size_t field_count, std::uint64_t* next,
                            WordFor word_for) {
  for (std::size_t field = 0; field < field_count; ++field) {
    const Value& cell = cells[field];
    if (cell.is_list()) {
      const std::span<const Value> members = values_of(cell, cells);
      *next++ = field << 32U | members.size();
      next = std::ranges::transform(members, next, word_for).out;
    } else if (cell.present()) {
      *next++ = field << 32U | 1U;
      *next++ = word_for(cell);
    }
  }
  return next;
}

}  // namespace

std::string to_string(Digest digest) { return fmt::format("{:016x}", static_cast<std::uint64_t>(digest)); }

Digest digest_of(std::string_view bytes) { return Digest{XXH3_64bits(bytes.data(), bytes.size())}; }

Digest Digester::after(Digest before, const Event& event, const Catalog& catalog, const Symbols& symbols) {
  // An import may have a new text in every event, which is not worth remembering.
  constexpr std::size_t most_remembered = std::size_t{1} << 20U;
  const std::size_t symbol_count = symbols.size();
  while (texts_.size() <= std::min(symbol_count, most_remembered)) [[unlikely]] {
    const Symbol symbol = Symbol::from_index(texts_.size() - 1);
    texts_.push_back(word_of(symbols[symbol]) ^ Value{symbol}.bits());
  }
  while (!kinds_.has(event.kind)) [[unlikely]] {
    kinds_.add(word_of(catalog[kinds_.next_id()].name));
  }
  constexpr std::size_t heading = 4;
  if (const std::size_t most = heading + event.causes.size() + 2 * event.cells.size(); words_.size() < most) {
    words_.resize(most);
  }

  std::uint64_t* next = words_.data();
  *next++ = static_cast<std::uint64_t>(before);
  *next++ = kinds_[event.kind];
  *next++ = static_cast<std::uint64_t>(event.time.step);
  *next++ = event.causes.size() << 32U | static_cast<std::uint32_t>(event.time.date.days_since_1970);
  for (const Cause cause : event.causes) {
    *next++ = static_cast<std::uint64_t>(cause.role) << 32U | cause.event.number;
  }
  const std::size_t field_count = catalog[event.kind].fields.size();
  if (symbol_count < texts_.size()) {
    next = write_fields(event.cells, field_count, next, RememberedWords{texts_});
  } else {
    next = write_fields(event.cells, field_count, next, [&](Value value) {
      return value.type() == Type::text ? word_of(symbols[value.text()]) : value.bits();
    });
  }
  return Digest{XXH3_64bits(words_.data(), static_cast<std::size_t>(next - words_.data()) * sizeof(std::uint64_t))};
}

}  // namespace hearsay
