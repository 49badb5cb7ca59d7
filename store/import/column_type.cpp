#include "store/import/column_type.h"

#include <fmt/format.h>

#include "store/import/dates.h"
#include "store/import/numerals.h"

namespace hearsay::importing {

NumberStyle NumberStyle::of(char separator, std::optional<DecimalMark> mark) {
  if (mark) {
    return {.allows_point = mark == DecimalMark::point, .allows_comma = mark == DecimalMark::comma};
  }
  // Spreadsheets part cells with semicolons just where the comma is the decimal mark.
  return {.allows_comma = separator != ',', .doubts_point = separator == ';'};
}

void ColumnType::note(const Cell& cell, const NumberStyle& style, std::size_t line) {
  if (cell.form == Form::bare) {
    if (fits_point_ || fits_comma_) {
      note_numeral(cell.text, style, line);
    }
    fits_truth_ = fits_truth_ && parse_truth(cell.text).has_value();
  } else if (cell.form == Form::text) {
    fits_point_ = fits_comma_ = fits_truth_ = false;
  }
  fits_date_ = fits_date_ && (!cell.has_text() || parse_full_date(cell.text).has_value());
}

void ColumnType::note_numeral(std::string_view text, const NumberStyle& style, std::size_t line) {
  const Value by_point = fits_point_ && style.allows_point ? parse_numeral(text, DecimalMark::point) : Value{};
  const Value by_comma = fits_comma_ && style.allows_comma ? parse_numeral(text, DecimalMark::comma) : Value{};
  if (!by_point.present() && !by_comma.present() && marks_no_number(text)) {
    return;
  }
  has_numeral_ = true;
  fits_point_ = by_point.present();
  fits_comma_ = by_comma.present();
  if (fits_point_ && fits_comma_ && by_point != by_comma && doubtful_.empty() &&
      (style.doubts_point || text.find(',') != std::string_view::npos)) {
    doubtful_ = text;
    doubtful_line_ = line;
  }
}

Reading ColumnType::reading() const {
  if (fits_point_ && fits_comma_ && !doubtful_.empty()) {
    throw error_at(doubtful_line_,
                   fmt::format("'{}' may be {} or {}", doubtful_, parse_numeral(doubtful_, DecimalMark::point).number(),
                               parse_numeral(doubtful_, DecimalMark::comma).number()),
                   "say which, with --decimal point or --decimal comma");
  }
  if (has_numeral_ && (fits_point_ || fits_comma_)) {
    return fits_point_ ? Reading::point_number : Reading::comma_number;
  }
  if (fits_truth_) {
    return Reading::truth;
  }
  return fits_date_ ? Reading::date : Reading::text;
}

}  // namespace hearsay::importing
