#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/log/value.h"
#include "store/import/import.h"
#include "store/import/record.h"

// Numbers and truths, as cells spell them.
namespace hearsay::importing {

/// Whether a double can tell this whole number from its neighbours.
constexpr bool is_exact(std::int64_t whole) {
  constexpr std::int64_t limit = std::int64_t{1} << 53U;
  return -limit <= whole && whole <= limit;
}

/// Thousands may be set apart by the other mark, or by spaces that do not break. Digits that a number would lose, as in
/// `007` or a serial of twenty digits, make no number, and give an absent value.
Value parse_numeral(std::string_view text, DecimalMark mark = DecimalMark::point);
/// Whether this is how a statistics package or a spreadsheet says that it has no number, such as `NA`.
bool marks_no_number(std::string_view text);
/// `true` or `false`, in any letter case.
std::optional<bool> parse_truth(std::string_view text);

/// The whole number that a cell holds or spells.
std::optional<std::int64_t> whole_number_in(const Cell& cell);

}  // namespace hearsay::importing
