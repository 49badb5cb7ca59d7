#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "store/import/import.h"
#include "store/import/record.h"

namespace hearsay::importing {

/// How the text in a column is to be read.
enum class Reading : std::uint8_t { text, point_number, comma_number, truth, date };

/// What a file's separator, or its user, says about its numbers.
struct NumberStyle {
  bool allows_point = true;
  bool allows_comma = false;
  bool doubts_point = false;  ///< Whether 1.234 may well be over a thousand.

  static NumberStyle of(char separator, std::optional<DecimalMark> mark);
};

/// The readings that fit all the text that a column has shown.
class ColumnType {
 public:
  void note(const Cell& cell, const NumberStyle& style, std::size_t line);
  /// Throws if two readings fit, and give different numbers.
  [[nodiscard]] Reading reading() const;

 private:
  void note_numeral(std::string_view text, const NumberStyle& style, std::size_t line);

  bool has_numeral_ = false;
  bool fits_point_ = true;
  bool fits_comma_ = true;
  bool fits_truth_ = true;
  bool fits_date_ = true;
  std::string doubtful_;  // The first numeral that the two marks read differently.
  std::size_t doubtful_line_ = 0;
};

}  // namespace hearsay::importing
