#include "core/log/notation.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>

#include "core/log/error.h"

namespace hearsay {
namespace {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_word_byte(char byte) {
  return is_digit(byte) || is_capital(byte) || (byte >= 'a' && byte <= 'z') || byte == '_';
}

const utf8proc_uint8_t* as_utf8(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::optional<Reference> parse_reference(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos || colon == 0 || is_digit(text.front())) {
    return std::nullopt;
  }
  const std::string_view type = text.substr(0, colon);
  const auto number = parse_number<std::uint32_t>(text.substr(colon + 1));
  return number && std::ranges::all_of(type, is_word_byte) ? std::optional{Reference{type, *number}} : std::nullopt;
}

std::string to_string(Entity entity, const Catalog& catalog) {
  const auto type = catalog.entity_types().find(entity.type);
  return (type == catalog.entity_types().end() ? "unknown" : type->second) + ':' + fmt::format_int{entity.number}.str();
}

std::string to_string(Value value, const Catalog& catalog, const Symbols& symbols) {
  switch (value.type()) {
    case Type::truth:
      return value.truth() ? "true" : "false";
    case Type::text:
      return std::string{symbols[value.text()]};
    case Type::date:
      return to_string(value.date());
    case Type::event:
      return std::to_string(value.event().number);
    case Type::number:
      // Most are whole, and need no search for their shortest spelling.
      if (const double number = value.number(); std::abs(number) < INT32_MAX && number == static_cast<int>(number)) {
        return fmt::format_int{static_cast<int>(number)}.str();
      }
      return fmt::format("{}", value.number());
    case Type::entity:
      return to_string(value.entity(), catalog);
    default:
      return {};
  }
}

std::string to_string(Time time, Clock clock) {
  return clock == Clock::calendar ? to_string(time.date) : fmt::format("step {}", time.step);
}

std::string_view name_of(Type type) {
  constexpr std::array<std::string_view, 8> names{"absent", "truth", "text",   "date",
                                                  "event",  "list",  "number", "entity"};
  return names[static_cast<std::size_t>(type)];
}

Time parse_time(std::string_view text, Clock clock, Bound bound) {
  if (clock == Clock::calendar) {
    const Period period = parse_period(text);
    return bound == Bound::lower ? Time::start_of(period.first) : Time::end_of(period.last);
  }
  if (const auto step = parse_number<std::int64_t>(text)) {
    return Time::at_step(*step);
  }
  throw Error{fmt::format("'{}' is not a step", text),
              "this history counts steps, not dates: give a number, such as 12"};
}

std::string fold_case(std::string_view text) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(as_utf8(text), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner{mapped, &std::free};
  // Text that is not UTF-8 has no case to fold.
  return length < 0 ? std::string{text}
                    : std::string{reinterpret_cast<char*>(mapped), static_cast<std::size_t>(length)};
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        is_ascii(text.front())
            ? -1
            : utf8proc_iterate(as_utf8(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
    width += length < 0 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character));
    text.remove_prefix(length < 0 ? 1 : static_cast<std::size_t>(length));
  }
  return width;
}

std::string with_commas(std::uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

}  // namespace hearsay
