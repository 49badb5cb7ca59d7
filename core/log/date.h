#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/log/ids.h"

namespace hearsay {

struct YearMonthDay {
  int year = 0;
  int month = 1;
  int day = 1;
};

/// A day in the proleptic Gregorian calendar, which has a year 0.
struct Date {
  static constexpr int last_year = 32'000;  ///< And its negative is the first.

  std::int32_t days_since_1970 = 0;

  /// Nothing when there is no such day.
  static std::optional<Date> checked(YearMonthDay day);
  static Date of(int year, int month = 1, int day = 1);

  [[nodiscard]] YearMonthDay parts() const;
  [[nodiscard]] int year() const { return parts().year; }
  [[nodiscard]] constexpr Date plus_days(std::int32_t days) const { return Date{days_since_1970 + days}; }
  /// A day past the end of the month becomes its last day. Stops at the ends of the calendar.
  [[nodiscard]] Date plus_months(std::int64_t months) const;
  [[nodiscard]] Date plus_years(std::int64_t years) const { return plus_months(years * 12); }

  constexpr auto operator<=>(const Date&) const = default;
};

constexpr std::int32_t days_between(Date earlier, Date later) {
  return later.days_since_1970 - earlier.days_since_1970;
}
/// The anniversaries of `earlier` that have come by `later`.
int whole_years_between(Date earlier, Date later);

/// The days that `1923`, `1923-07` or `1923-07-04` covers.
struct Period {
  Date first;
  Date last;
};
/// Throws an `Error` that says what is wrong with the text.
Period parse_period(std::string_view text);

std::string to_string(Date date);  ///< 1923-07-04
std::string in_words(Date date);   ///< July 4, 1923

/// When a timestep happens. Its `step` is a turn number; a history that counts only steps has no
/// meaningful date, and an imported event may have no step.
struct Time {
  static constexpr std::int64_t no_step = INT64_MIN;
  static constexpr std::int64_t last_step = INT64_MAX;

  Date date;
  std::int64_t step = no_step;

  static constexpr Time start_of(Date day) { return {day, no_step}; }
  static constexpr Time end_of(Date day) { return {day, last_step}; }
  static constexpr Time at_step(std::int64_t number) { return {Date{}, number}; }

  constexpr auto operator<=>(const Time&) const = default;
};

/// A point between two events: `last` has happened, and the next has not.
struct Moment {
  EventId last;
  Time time;
};

}  // namespace hearsay
