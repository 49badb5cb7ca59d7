#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/session.h"

namespace hearsay::cli {

enum class Format : std::uint8_t { text, json, jsonl, csv };

/// What `--format` asks for; text by default.
Format format_of(const Arguments& arguments);

enum class Style : std::uint8_t { strong, faint, accent, warning };

/// The text in that style, if the console has colour.
std::string styled(const Console& console, Style style, std::string_view text);

/// Users' text with its control characters shown as escapes, so that it cannot command a terminal or break a row.
std::string printable(std::string_view text);

/// Prints each line of the text as `printable`, after an indent.
void print_lines(std::ostream& out, std::string_view text, std::string_view indent = {});

/// Prints rows in aligned columns. A column of numbers is aligned to the right. An empty header prints none.
void print_table(const Console& console, std::span<const std::string> header,
                 std::span<const std::vector<std::string>> rows);

}  // namespace hearsay::cli
