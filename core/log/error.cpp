#include "core/log/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "core/log/notation.h"

namespace hearsay {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

// The byte at which a column, counted in characters from 1, begins.
std::size_t offset_of_column(std::string_view line, std::size_t column) {
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    if (starts_character(line[offset]) && --column == 0) {
      return offset;
    }
  }
  return line.size();
}

// The source line over a caret. Of a very long line, only the part around the caret.
std::string excerpt(const Place& place) {
  constexpr std::size_t reach = 80;
  std::string line = place.source_line;
  std::ranges::replace_if(line, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  const std::size_t column = std::max<std::size_t>(place.column, 1);
  const std::size_t from = offset_of_column(line, column > reach ? column - reach : 1);
  const std::size_t to = offset_of_column(line, column + reach);
  std::string shown = "\n  " + line.substr(from, to - from);
  if (place.column != 0) {
    const std::size_t indent = display_width(line.substr(from, offset_of_column(line, column) - from));
    shown += "\n  " + std::string(indent, ' ') + "^";
  }
  return shown;
}

std::string report(const std::string& message, const std::string& hint, const Place& place) {
  std::string text = place.file.empty() ? "" : place.file + ":";
  if (place.line != 0) {
    text += place.column != 0 ? fmt::format("{}:{}:", place.line, place.column) : fmt::format("{}:", place.line);
  }
  text += text.empty() ? message : " " + message;
  if (!place.source_line.empty()) {
    text += excerpt(place);
  }
  return hint.empty() ? text : text + "\nhint: " + hint;
}

}  // namespace

Place place_in(std::string_view file, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;
  const std::string_view rest = text.substr(line_start);
  return {.file = std::string{file},
          .line = static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          .column = static_cast<std::size_t>(std::ranges::count_if(before.substr(line_start), starts_character)) + 1,
          .source_line = std::string{rest.substr(0, rest.find_first_of("\r\n"))}};
}

Error::Error(std::string message, std::string hint, Place place)
    : std::runtime_error(report(message, hint, place)),
      message_(std::move(message)),
      hint_(std::move(hint)),
      place_(std::move(place)) {}

void broken_invariant(std::string_view what, std::source_location where) {
  fmt::print(stderr, "hearsay: a bug: expected that {} ({}:{})\n", what, where.file_name(), where.line());
  std::abort();
}

}  // namespace hearsay
