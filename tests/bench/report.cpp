#include "tests/bench/report.h"

#include <fmt/format.h>

#include <chrono>

#include "core/log/error.h"
#include "core/log/notation.h"
#include "store/history.h"

namespace hearsay::bench {
namespace {

double seconds_of(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }
double cpu_seconds(const rusage& usage) { return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime); }

double wall_seconds(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string figure_text(double figure) {
  return figure >= 1'000 ? with_commas(static_cast<std::uint64_t>(figure)) : fmt::format("{:.3g}", figure);
}

void print_target(std::string_view what, double figure, std::string_view relation, double target, double ratio) {
  fmt::print("    {:<46}{:>11}  {} {:<11}{:>6.2f}x{}\n", what, figure_text(figure), relation, figure_text(target),
             ratio, ratio < 1 ? "  MISSED" : "");
  std::fflush(stdout);
}

}  // namespace

Cost Bench::measure(const std::string& line, int runs) const {
  Cost best;
  for (int run = 0; run < runs; ++run) {
    test::Child child{shell.words_for(line + " >/dev/null")};
    const double wall = wall_seconds([&] { child.wait(); });
    if (child.wait() > 1) {
      throw Error{line + " failed: " + child.output()};
    }
    const Cost cost{cpu_seconds(child.usage()), wall, static_cast<double>(child.usage().ru_maxrss) / 1024};
    best = run == 0 || cost.cpu_seconds < best.cpu_seconds ? cost : best;
  }
  return best;
}

Cost Bench::time(std::string_view what, const std::string& line, int runs) const {
  const Cost cost = measure(line, runs);
  print_cost(what, cost);
  return cost;
}

Cost Bench::time_here(std::string_view what, const std::function<void()>& work) {
  rusage before{};
  rusage after{};
  getrusage(RUSAGE_SELF, &before);
  const double wall = wall_seconds(work);
  getrusage(RUSAGE_SELF, &after);
  const Cost cost{cpu_seconds(after) - cpu_seconds(before), wall, static_cast<double>(after.ru_maxrss) / 1024};
  print_cost(what, cost);
  return cost;
}

double Bench::number(const std::string& history, const std::string& query) const {
  return std::stod(shell.must(
      fmt::format("hearsay sift {} -e '{}' --format jsonl | grep -oP '(?<=\"n\":)[^,}}]+'", history, query)));
}

double Bench::events_in(const std::string& history) const {
  return History::open(shell.folder() / history).last_event().number;
}

void print_heading(std::string_view title) {
  fmt::print("\n{:<52}{:>9}{:>9}{:>9}\n", title, "CPU s", "wall s", "peak MB");
}

void print_cost(std::string_view what, Cost cost) {
  fmt::print("  {:<50}{:>9.3f}{:>9.3f}{:>9.0f}\n", what, cost.cpu_seconds, cost.wall_seconds, cost.peak_megabytes);
  std::fflush(stdout);
}

void print_figure(std::string_view what, double figure) { fmt::print("    {:<46}{:>11}\n", what, figure_text(figure)); }

void at_least(std::string_view what, double figure, double target) {
  print_target(what, figure, "≥", target, figure / target);
}
void at_most(std::string_view what, double figure, double target) {
  print_target(what, figure, "≤", target, target / figure);
}

}  // namespace hearsay::bench
