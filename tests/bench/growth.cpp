// Each command at two sizes, to see that none grows faster than its job.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "tests/bench/parts.h"
#include "tests/bench/samples.h"

namespace hearsay::bench {
namespace {

struct Chore {
  std::string_view title;
  std::string_view arguments;
  bool needs_a_setting = false;
};

constexpr auto chores = std::to_array<Chore>({
    {"info", "info {history}"},
    {"describe", "describe {history}"},
    {"a selective query", "sift {history} -e '{query}'"},
    {"show --at", "show {history} --at {date}"},
    {"show someone", "show {history} {someone} --at {date}"},
    {"why the last event", "why {history} {last}"},
    {"tell a life", "tell {history} {someone}"},
    {"log --about", "log {history} --about {someone}"},
    {"export everything as CSV", "export {history} --as csv"},
    {"diff of two dates", "diff {history} --from 1840 --to {date}"},
    {"verify", "verify {history}"},
    {"one mind", "show {history} {someone} --mind --at {date}", true},
    {"sift, every stock pattern", "sift {history}", true},
    {"fork, and run one year", "fork {history} {history}_fork --at {date}-01-01 --until {date}", true},
});

struct Timed {
  std::string_view title;
  Cost cost;
};

// Makes the sample, and times every chore that applies to it.
std::vector<Timed> survey(const Bench& bench, const Sample& sample) {
  print_heading(fmt::format("Each command on {}", sample.title));
  std::vector<Timed> all{{"making it", make(bench, sample)}};
  const std::string someone = someone_in(bench, sample);
  const double last = bench.events_in(std::string{sample.name});
  for (const Chore& chore : chores) {
    if (!chore.needs_a_setting || sample.imported_events == 0) {
      const std::string arguments =
          fmt::format(fmt::runtime(chore.arguments), fmt::arg("history", sample.name), fmt::arg("date", sample.midway),
                      fmt::arg("query", sample.selective_query), fmt::arg("someone", someone),
                      fmt::arg("last", static_cast<std::uint32_t>(last)));
      all.push_back({chore.title, bench.time(chore.title, "hearsay " + arguments)});
    }
  }
  bench.shell.must(fmt::format("rm -rf {}_fork", sample.name));
  return all;
}

void compare(const Bench& bench, const Sample& small, const Sample& large, double most_growth) {
  const std::vector<Timed> before = survey(bench, small);
  const std::vector<Timed> after = survey(bench, large);
  const double events = bench.events_in(std::string{large.name}) / bench.events_in(std::string{small.name});
  fmt::print("  Growth of time or memory an event, whichever is worse, with {:.1f} times the events\n", events);
  for (std::size_t chore = 0; chore < before.size(); ++chore) {
    const double growth = std::max(after[chore].cost.cpu_seconds / before[chore].cost.cpu_seconds,
                                   after[chore].cost.peak_megabytes / before[chore].cost.peak_megabytes);
    at_most(before[chore].title, growth / events, most_growth);
  }
}

}  // namespace

void growing(const Bench& bench) {
  survey(bench, hamlet);
  survey(bench, every_day);
  compare(bench, few_days, many_days, 1.2);
  compare(bench, village, city, 2);
  compare(bench, small_import, large_import, 1.2);
}

}  // namespace hearsay::bench
