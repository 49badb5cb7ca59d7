#include "core/log/date.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <vector>

#include "core/log/error.h"

namespace hearsay {
namespace {

namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> month_names{"January",   "February", "March",    "April",
                                                       "May",       "June",     "July",     "August",
                                                       "September", "October",  "November", "December"};

Date from_calendar(chrono::year_month_day day) {
  return Date{static_cast<std::int32_t>(chrono::sys_days{day}.time_since_epoch().count())};
}

// The numbers in "1923-07-04", of which the first may be negative. Empty if the text is anything else.
std::vector<int> dashed_numbers(std::string_view text) {
  std::vector<int> numbers;
  const char* const end = text.data() + text.size();
  for (const char* next = text.data();; ++next) {
    const auto parsed = std::from_chars(next, end, numbers.emplace_back());
    next = parsed.ptr;
    if (parsed.ec != std::errc{} || (next != end && *next != '-')) {
      return {};
    }
    if (next == end) {
      return numbers;
    }
  }
}

}  // namespace

std::optional<Date> Date::checked(YearMonthDay day) {
  if (day.year < -last_year || day.year > last_year || day.month < 1 || day.month > 12 || day.day < 1 || day.day > 31) {
    return std::nullopt;
  }
  const chrono::year_month_day calendar = chrono::year{day.year} / day.month / day.day;
  return calendar.ok() ? std::optional{from_calendar(calendar)} : std::nullopt;
}

Date Date::of(int year, int month, int day) {
  const auto date = checked({year, month, day});
  invariant(date.has_value(), "a date is in the calendar");
  return *date;
}

YearMonthDay Date::parts() const {
  const chrono::year_month_day day{chrono::sys_days{chrono::days{days_since_1970}}};
  return {static_cast<int>(day.year()), static_cast<int>(static_cast<unsigned>(day.month())),
          static_cast<int>(static_cast<unsigned>(day.day()))};
}

Date Date::plus_months(std::int64_t months) const {
  constexpr std::int64_t all_months = std::int64_t{2 * last_year + 1} * 12;
  const YearMonthDay start = parts();
  const std::int64_t month =
      (start.year + last_year) * 12 + start.month - 1 + std::clamp(months, -all_months, all_months);
  if (month < 0 || month >= all_months) {
    return month < 0 ? of(-last_year) : of(last_year, 12, 31);
  }
  const auto target = chrono::year{static_cast<int>(month / 12) - last_year} / (static_cast<int>(month % 12) + 1);
  return from_calendar(target / std::min(chrono::day{static_cast<unsigned>(start.day)}, (target / chrono::last).day()));
}

int whole_years_between(Date earlier, Date later) {
  const YearMonthDay from = earlier.parts();
  const YearMonthDay to = later.parts();
  const bool before_anniversary = std::pair{to.month, to.day} < std::pair{from.month, from.day};
  return to.year - from.year - (before_anniversary ? 1 : 0);
}

Period parse_period(std::string_view text) {
  const std::vector<int> numbers = dashed_numbers(text);
  if (numbers.empty() || numbers.size() > 3) {
    throw Error{fmt::format("'{}' is not a date", text), "write a date as 1923-07-04, 1923-07 or 1923"};
  }
  const auto first =
      Date::checked({numbers[0], numbers.size() > 1 ? numbers[1] : 1, numbers.size() > 2 ? numbers[2] : 1});
  if (!first) {
    throw Error{fmt::format("there is no date '{}' in the calendar", text),
                "write the year, then the month, then the day, as in 1923-07-04"};
  }
  if (numbers.size() == 1) {
    return {*first, Date::of(numbers[0], 12, 31)};
  }
  return {*first, numbers.size() == 3 ? *first : from_calendar(chrono::year{numbers[0]} / numbers[1] / chrono::last)};
}

std::string to_string(Date date) {
  const YearMonthDay day = date.parts();
  return fmt::format("{}{:04}-{:02}-{:02}", day.year < 0 ? "-" : "", std::abs(day.year), day.month, day.day);
}

std::string in_words(Date date) {
  const YearMonthDay day = date.parts();
  return fmt::format("{} {}, {}", month_names[static_cast<std::size_t>(day.month - 1)], day.day, day.year);
}

}  // namespace hearsay
