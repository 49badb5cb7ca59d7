#include "store/import/numerals.h"

#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/log/notation.h"

namespace hearsay::importing {
namespace {

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Most numerals in a log are a few digits. Any other gives -1.
std::int64_t short_count(std::string_view text) {
  std::int64_t count = 0;
  if (text.empty() || text.size() > 15 || (text[0] == '0' && text.size() > 1)) {
    return -1;
  }
  for (const char byte : text) {
    if (!is_digit(byte)) {
      return -1;
    }
    count = count * 10 + (byte - '0');
  }
  return count;
}

/// Digits, with any point and exponent.
std::optional<double> parse_plain(std::string_view text) {
  if (text.empty() || !(is_digit(text[0]) || text[0] == '.') ||
      (text[0] == '0' && text.size() > 1 && is_digit(text[1]))) {
    return std::nullopt;
  }
  if (const auto whole = parse_number<std::int64_t>(text)) {
    return is_exact(*whole) ? std::optional{static_cast<double>(*whole)} : std::nullopt;
  }
  return std::ranges::all_of(text, is_digit) ? std::nullopt : parse_number<double>(text);
}

/// "1.234,5" as "1234.5". Empty if the thousands are not in threes.
std::string in_plain_form(std::string_view text, DecimalMark mark) {
  const char thousands = mark == DecimalMark::point ? ',' : '.';
  const std::size_t units_end = std::min(text.size(), text.find(static_cast<char>(mark)));
  const bool is_grouped = text.find(thousands) != std::string_view::npos;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool parts_thousands = is_grouped && at < units_end && (units_end - at) % 4 == 0;
    if (parts_thousands != (text[at] == thousands) || (parts_thousands && at == 0)) {
      return {};
    }
    if (!parts_thousands) {
      plain += at == units_end ? '.' : text[at];
    }
  }
  return plain;
}

std::optional<double> parse_signed(std::string_view text, DecimalMark mark) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) {
    text.remove_prefix(1);
  }
  std::optional<double> size = mark == DecimalMark::point ? parse_plain(text) : std::nullopt;
  if (!size && !text.empty() && is_digit(text[0])) {
    size = parse_plain(in_plain_form(text, mark));
  }
  return size && is_negative ? -*size : size;
}

}  // namespace

Value parse_numeral(std::string_view text, DecimalMark mark) {
  if (const std::int64_t count = short_count(text); count >= 0) {
    return Value::of_number(static_cast<double>(count));
  }
  std::optional<double> number = parse_signed(text, mark);
  if (!number && std::ranges::any_of(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; })) {
    const char* thousands = mark == DecimalMark::point ? "," : ".";
    const std::string typed =
        absl::StrReplaceAll(as_key(text), {{"\u2212", "-"}, {"\u00A0", thousands}, {"\u202F", thousands}});
    number = parse_signed(typed, mark);
  }
  return number ? Value::of_number(*number) : Value{};
}

bool marks_no_number(std::string_view text) {
  constexpr std::array marks{"NA", "N/A", "NaN", "null", "inf", "-inf", "#N/A", "#DIV/0!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(marks, [&](const char* mark) { return absl::EqualsIgnoreCase(as_key(text), mark); });
}

std::optional<bool> parse_truth(std::string_view text) {
  if (absl::EqualsIgnoreCase(as_key(text), "true")) {
    return true;
  }
  return absl::EqualsIgnoreCase(as_key(text), "false") ? std::optional{false} : std::nullopt;
}

std::optional<std::int64_t> whole_number_in(const Cell& cell) {
  const Value value = cell.form == Form::number ? Value::of_number(cell.number) : parse_numeral(cell.text);
  if (!value.is_number() || std::abs(value.number()) > 0x1p53) {
    return std::nullopt;
  }
  const auto whole = static_cast<std::int64_t>(value.number());
  // As an id, 12e3 is more likely part of a hash than 12000.
  const bool has_exponent = std::ranges::any_of(cell.text, [](char byte) { return byte > '9'; });
  return static_cast<double>(whole) == value.number() && !has_exponent ? std::optional{whole} : std::nullopt;
}

}  // namespace hearsay::importing
