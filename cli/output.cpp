#include "cli/output.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ostream>

#include "core/log/notation.h"

namespace hearsay::cli {
namespace {

bool reads_as_number(std::string_view cell) {
  return cell.find_first_not_of("0123456789+-.,%") == std::string_view::npos;
}

}  // namespace

Format format_of(const Arguments& arguments) {
  const std::vector<std::string> names{"text", "json", "jsonl", "csv"};
  const std::string name = arguments.text("--format").value_or("text");
  const auto found = std::ranges::find(names, fold_case(name));
  if (found == names.end()) {
    throw unknown_name("format", name, names);
  }
  return static_cast<Format>(found - names.begin());
}

std::string styled(const Console& console, Style style, std::string_view text) {
  constexpr std::array<std::string_view, 4> codes{"1", "2", "36", "33"};
  return console.colour ? fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text)
                        : std::string{text};
}

std::string printable(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (std::size_t position = 0; position < text.size(); ++position) {
    const auto byte = static_cast<unsigned char>(text[position]);
    // U+0080 to U+009F command a terminal too.
    const bool is_upper_control =
        byte == 0xC2 && position + 1 < text.size() && static_cast<unsigned char>(text[position + 1]) < 0xA0;
    if (byte == '\n' || byte == '\t') {
      shown += byte == '\n' ? "\\n" : "\\t";
    } else if (byte < ' ' || byte == 0x7F || is_upper_control) {
      shown += fmt::format("\\x{:02x}", is_upper_control ? static_cast<unsigned char>(text[++position]) : byte);
    } else {
      shown += text[position];
    }
  }
  return shown;
}

void print_lines(std::ostream& out, std::string_view text, std::string_view indent) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    out << indent << printable(line) << '\n';
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
}

void print_table(const Console& console, std::span<const std::string> header,
                 std::span<const std::vector<std::string>> rows) {
  struct Column {
    std::size_t width = 0;
    bool is_numeric = true;
  };
  std::vector<Column> columns;
  const auto measure = [&](std::span<const std::string> row, bool is_data) {
    columns.resize(std::max(columns.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      columns[column].width = std::max(columns[column].width, display_width(printable(row[column])));
      columns[column].is_numeric &= !is_data || reads_as_number(row[column]);
    }
  };
  measure(header, false);
  for (const auto& row : rows) {
    measure(row, true);
  }

  const auto line_of = [&](std::span<const std::string> row) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(columns[column].width - display_width(cell), ' ');
      line += columns[column].is_numeric ? padding : cell;
      line += columns[column].is_numeric ? cell : padding;
      line += "  ";
    }
    return line.erase(line.find_last_not_of(' ') + 1);
  };
  if (!header.empty()) {
    console.out << styled(console, Style::strong, line_of(header)) << '\n';
  }
  for (const auto& row : rows) {
    console.out << line_of(row) << '\n';
  }
}

}  // namespace hearsay::cli
