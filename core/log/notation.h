#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/log/catalog.h"
#include "core/log/symbols.h"
#include "core/log/value.h"

// How values are spelled outside the log.
namespace hearsay {

/// The number that is the whole of the text, as `std::from_chars` reads it. Nothing if it does not fit.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// Text shaped like `person:12`: a word, a colon and a number that fits in 32 bits.
struct Reference {
  std::string_view type;
  std::uint32_t number = 0;
};
std::optional<Reference> parse_reference(std::string_view text);

std::string to_string(Entity entity, const Catalog& catalog);
/// An entity as its reference, an event as its id, text as it is, and an absent value as nothing.
std::string to_string(Value value, const Catalog& catalog, const Symbols& symbols);
/// "1923-07-04", or "step 12".
std::string to_string(Time time, Clock clock);
std::string_view name_of(Type type);

/// Which end of a short date is meant.
enum class Bound : std::uint8_t { lower, upper };
/// A date as the command line spells it, or a step in a history that counts steps.
Time parse_time(std::string_view text, Clock clock, Bound bound);

/// The form in which two spellings of a name are compared: case-folded and normalised.
std::string fold_case(std::string_view text);
/// The terminal columns that text takes.
std::size_t display_width(std::string_view text);
/// 1234567 as "1,234,567".
std::string with_commas(std::uint64_t count);

}  // namespace hearsay
