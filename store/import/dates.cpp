#include "store/import/dates.h"

#include <absl/strings/str_replace.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "core/log/notation.h"
#include "store/import/numerals.h"

namespace hearsay::importing {
namespace {

constexpr std::array<std::string_view, 12> day_formats{"%E4Y-%m-%d",     "%E4Y/%m/%d",      "%E4Y.%m.%d",  "%d.%m.%E4Y",
                                                       "%d %b %E4Y",     "%d-%b-%E4Y",      "%b %d, %E4Y", "%b %d %E4Y",
                                                       "%a, %d %b %E4Y", "%a, %b %d, %E4Y", "%b %E4Y",     "%E4Y-%m"};
constexpr std::array<std::string_view, 7> time_formats{
    "", "T%H:%M:%E*S", "T%H:%M:%E*S%Ez", " %H:%M:%E*S", " %H:%M:%E*S %Ez", "T%H:%M", " %H:%M"};

/// A number in place of a date may be a year, or the day that a spreadsheet counts. From here up, neither is taken for
/// granted: as a day, this is in 1908.
constexpr double least_doubtful_year = 3'000;

std::optional<Timestamp> new_year_of(std::int64_t year) {
  return std::abs(year) <= Date::last_year ? std::optional{Timestamp{Date::of(static_cast<int>(year))}} : std::nullopt;
}

/// A time with an offset falls on its day in UTC.
std::optional<Timestamp> parse_as(const std::string& format, std::string_view text) {
  absl::Time time;
  if (!absl::ParseTime(format, as_key(text), &time, nullptr)) {
    return std::nullopt;
  }
  const absl::CivilDay day = absl::ToCivilDay(time, absl::UTCTimeZone());
  if (!new_year_of(day.year())) {
    return std::nullopt;
  }
  const absl::Duration since_midnight = time - absl::FromCivil(day, absl::UTCTimeZone());
  return Timestamp{Date::of(static_cast<int>(day.year()), day.month(), day.day()),
                   static_cast<std::uint32_t>(absl::ToInt64Milliseconds(since_midnight))};
}

/// Days since 1899-12-30, with the time of day as their fraction.
std::optional<Timestamp> parse_serial(std::string_view text) {
  constexpr std::int64_t milliseconds_in_day = 86'400'000;
  const Date epoch = Date::of(1899, 12, 30);
  const Value days = parse_numeral(absl::StrReplaceAll(as_key(text), {{",", "."}}));
  if (!days.is_number() || days.number() < days_between(epoch, Date::of(-Date::last_year)) ||
      days.number() > days_between(epoch, Date::of(Date::last_year))) {
    return std::nullopt;
  }
  const double day = std::floor(days.number());
  const std::int64_t milliseconds = std::llround((days.number() - day) * milliseconds_in_day);
  return Timestamp{epoch.plus_days(static_cast<std::int32_t>(day) + (milliseconds == milliseconds_in_day ? 1 : 0)),
                   static_cast<std::uint32_t>(milliseconds % milliseconds_in_day)};
}

void refuse_doubtful_number(std::string_view text, std::size_t line) {
  const std::optional<double> number = parse_number<double>(text);
  const std::optional<Timestamp> day = number >= least_doubtful_year ? parse_serial(text) : std::nullopt;
  if (day) {
    throw error_at(
        line, fmt::format("'{}' may be a year, or a spreadsheet's number for {}", text, to_string(day->date)),
        fmt::format("say which, with --date-format %Y or --date-format {}; for turn numbers, use --map step=COLUMN",
                    serial_date_format));
  }
}

}  // namespace

std::optional<Date> parse_full_date(std::string_view text) {
  const std::size_t size = text.size();
  if (size < 10 || text[size - 3] != '-' || text[size - 6] != '-') {
    return std::nullopt;
  }
  const auto year = parse_number<std::int16_t>(text.substr(0, size - 6));
  const auto month = parse_number<std::uint8_t>(text.substr(size - 5, 2));
  const auto day = parse_number<std::uint8_t>(text.substr(size - 2));
  return year && month && day ? Date::checked({*year, *month, *day}) : std::nullopt;
}

Timestamp DateReader::read(const Cell& cell, std::size_t line) {
  if (!cell.has_text()) {
    return read({.form = Form::text, .text = spelling(cell)}, line);
  }
  if (cell.text != last_text_) {
    last_ = parse(cell.text, line);
    last_text_ = cell.text;
  }
  return last_;
}

Timestamp DateReader::parse(std::string_view text, std::size_t line) {
  if (format_) {
    if (const auto time = format_ == serial_date_format ? parse_serial(text) : parse_as(*format_, text)) {
      return *time;
    }
    throw error_at(line, fmt::format("'{:.80}' is not a date of the form {}", text, *format_));
  }
  refuse_doubtful_number(text, line);
  if (const auto time = parse_usual_spelling(text)) {
    return *time;
  }
  if (parse_as("%d/%m/%Y", text) || parse_as("%m/%d/%Y", text)) {
    throw error_at(line, fmt::format("dates like '{}' may put the day or the month first", text),
                   "say which, with --date-format %d/%m/%Y or --date-format %m/%d/%Y (%y for a year of two digits)");
  }
  throw error_at(line, fmt::format("'{:.80}' is not a date", text),
                 "write 1923-07-04, 1923-07 or 1923, or give the spelling with --date-format; for turn numbers, use "
                 "--map step=COLUMN");
}

std::optional<Timestamp> DateReader::parse_usual_spelling(std::string_view text) {
  if (const auto date = parse_full_date(text)) {
    return Timestamp{*date};
  }
  if (const auto year = parse_number<std::int32_t>(text)) {
    return new_year_of(*year);
  }
  if (const auto time = parse_as(last_format_, text)) {
    return time;
  }
  for (const std::string_view day : day_formats) {
    for (const std::string_view time_of_day : time_formats) {
      last_format_ = fmt::format("{}{}", day, time_of_day);
      if (const auto time = parse_as(last_format_, text)) {
        return time;
      }
    }
  }
  // A short year, as in 476-09-04, could be taken for a day only if it were smaller.
  const auto time = parse_as("%Y-%m-%d", text);
  return time && (text.find('-') > 2 || text.starts_with('-') || time->date.year() > 31) ? time : std::nullopt;
}

}  // namespace hearsay::importing
