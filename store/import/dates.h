#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/log/date.h"
#include "store/import/record.h"

namespace hearsay::importing {

struct Timestamp {
  Date date;
  std::uint32_t milliseconds = 0;  ///< Since midnight.
};

/// Exactly `1923-07-04`.
std::optional<Date> parse_full_date(std::string_view text);

/// Reads the `date` of events.
class DateReader {
 public:
  /// With no format, it takes any spelling that leaves no doubt which is the day and which the month.
  explicit DateReader(std::optional<std::string> format) : format_(std::move(format)) {}

  Timestamp read(const Cell& cell, std::size_t line);

 private:
  [[nodiscard]] Timestamp parse(std::string_view text, std::size_t line);
  [[nodiscard]] std::optional<Timestamp> parse_usual_spelling(std::string_view text);

  std::optional<std::string> format_;
  std::string last_format_ = "%E4Y-%m";   // A file seldom changes its spelling,
  std::optional<std::string> last_text_;  // and neighbours often share a date.
  Timestamp last_;
};

}  // namespace hearsay::importing
