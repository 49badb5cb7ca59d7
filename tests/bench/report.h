#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tests/support/shell.h"

namespace hearsay::bench {

struct Cost {
  double cpu_seconds = 0;
  double wall_seconds = 0;
  double peak_megabytes = 0;
};

/// Where a benchmark runs its commands, and how it prints what they cost.
class Bench {
 public:
  test::Shell shell;

  /// The cheapest of some runs of a line, from a cold process, with its output thrown away.
  [[nodiscard]] Cost measure(const std::string& line, int runs = 1) const;
  /// The same, and prints it.
  Cost time(std::string_view what, const std::string& line, int runs = 1) const;
  /// The same for work in this process.
  static Cost time_here(std::string_view what, const std::function<void()>& work);
  /// The number `n` of a query's only row.
  [[nodiscard]] double number(const std::string& history, const std::string& query) const;
  [[nodiscard]] double events_in(const std::string& history) const;
};

void print_heading(std::string_view title);
void print_cost(std::string_view what, Cost cost);
void print_figure(std::string_view what, double figure);
// Each prints a figure, and how many times better than its target it is.
void at_least(std::string_view what, double figure, double target);
void at_most(std::string_view what, double figure, double target);

}  // namespace hearsay::bench
