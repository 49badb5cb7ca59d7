#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tests/bench/report.h"

// The histories that more than one part reads.
namespace hearsay::bench {

struct Sample {
  std::string_view name;
  std::string_view title;
  std::string_view options;           ///< For `simulate`.
  std::uint32_t imported_events = 0;  ///< If any, it is imported instead.
  std::string_view midway;            ///< A date that it covers.
  std::string_view selective_query = "find ?p, ?shop where hire(person: ?p, business: ?shop, vocation: bartender)";
};

inline constexpr std::string_view query_of_imports = "find ?e where ?e: forgive(actor: person:7, target: person:8)";

// clang-format off
inline constexpr Sample default_town{"town", "the default town", "", 0, "1935"};
inline constexpr Sample hamlet{"hamlet", "a hamlet of 50", "--set population.target=50", 0, "1935"};
inline constexpr Sample few_days{"few_days", "to 1880, at 5 days a year", "--until 1880", 0, "1870"};
inline constexpr Sample many_days{"many_days", "to 1880, at 50 days a year", "--until 1880 --days-per-year 50", 0, "1870"};
inline constexpr Sample every_day{"every_day", "five years, with every day in detail", "--until 1844 --days-per-year 365", 0, "1843"};
inline constexpr Sample village{"village", "five years of a town of 2,000",
    "--until 1844 --set population.target=2000 --set 'population.growth=[[1839, 1]]'", 0, "1843"};
inline constexpr Sample city{"city", "five years of a city of 20,000",
    "--until 1844 --set population.target=20000 --set 'population.growth=[[1839, 1]]'", 0, "1843"};
inline constexpr Sample small_import{"million", "1 million events of CSV", "", 1'000'000, "1850", query_of_imports};
inline constexpr Sample large_import{"ten_million", "10 million events of CSV", "", 10'000'000, "1940", query_of_imports};
// clang-format on

/// Simulates or imports it afresh, and prints what that cost.
Cost make(const Bench& bench, const Sample& sample);
/// The same, unless an earlier part has.
void need(const Bench& bench, const Sample& sample);
/// A reference to an adult who is a resident at that date.
std::string someone_in(const Bench& bench, std::string_view history, std::string_view date);
/// Someone who takes part in the sample.
std::string someone_in(const Bench& bench, const Sample& sample);

}  // namespace hearsay::bench
