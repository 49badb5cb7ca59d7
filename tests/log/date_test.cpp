#include "core/log/date.h"

#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

TEST_CASE("a short date covers its whole period") {
  CHECK(to_string(parse_period("1900-02").last) == "1900-02-28");
  CHECK(to_string(parse_period("2000-02").last) == "2000-02-29");
  CHECK(to_string(parse_period("1923").first) == "1923-01-01");
  CHECK(to_string(parse_period("1923").last) == "1923-12-31");
  CHECK(to_string(parse_period("-44-3-15").first) == "-0044-03-15");
}

TEST_CASE("a bad date says what is wrong") {
  for (const std::string text : {"", "July", "1923/07/04", "1923-07-04-01", "1923-", "19x3"}) {
    CHECK(contains(error_of([&] { parse_period(text); }), "is not a date"));
  }
  for (const std::string text : {"1923-13", "1900-02-29", "04-07-1923", "99999", "1923--7"}) {
    CHECK(contains(error_of([&] { parse_period(text); }), "there is no date"));
  }
}

TEST_CASE("adding months keeps to the end of a shorter month, and of the calendar") {
  CHECK(Date::of(1901, 1, 31).plus_months(1) == Date::of(1901, 2, 28));
  CHECK(Date::of(1904, 2, 29).plus_years(1) == Date::of(1905, 2, 28));
  CHECK(Date::of(0, 3, 31).plus_months(-4) == Date::of(-1, 11, 30));
  CHECK(Date::of(1900).plus_years(1'000'000) == Date::of(Date::last_year, 12, 31));
}

TEST_CASE("a year is whole on its anniversary") {
  CHECK(whole_years_between(Date::of(1900, 7, 4), Date::of(1918, 7, 3)) == 17);
  CHECK(whole_years_between(Date::of(1900, 7, 4), Date::of(1918, 7, 4)) == 18);
}

}  // namespace hearsay::test
