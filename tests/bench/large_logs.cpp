// Importing and sifting logs of millions of events.
#include <fmt/format.h>

#include <fstream>

#include "core/log/notation.h"
#include "store/history.h"
#include "tests/bench/parts.h"
#include "tests/support/sample_log.h"

namespace hearsay::bench {
namespace {

struct NamedQuery {
  std::string_view name;
  std::string_view text;
};

constexpr auto query_shapes = std::to_array<NamedQuery>({
    {"three steps, unless a fourth",
     "find ?n where ?n = count { unless leave(actor: ?g) between ?in and ?hurt, ?in: enter(actor: ?g) "
     "then host(actor: ?h, target: ?g) then ?hurt: harm(actor: ?h, target: ?g) }"},
    {"two steps in a window",
     "find ?n where ?n = count { lend(actor: ?a, target: ?b) then repay(actor: ?b, target: ?a) within 1 year }"},
    {"never answered",
     "find ?a, ?b where ?e: help(actor: ?a, target: ?b), unless thank(actor: ?b, target: ?a) after ?e within 5 years"},
    {"a cycle of three",
     "find ?a, ?b, ?c where mock(actor: ?a, target: ?b) then mock(actor: ?b, target: ?c) within 14 days "
     "then mock(actor: ?c, target: ?a) within 14 days"},
    {"a causal path", "find ?n where ?n = count { ?x leads to ?y, ?y: forgive(target: ?a), ?x: gift(actor: ?a) }"},
    {"groups, in order",
     "find ?a, ?year, count as ?n where ?e: boast(actor: ?a), ?year = ?e.year order by ?n desc limit 10"},
    {"a fact at many dates",
     "fact inside(?p) from enter(actor: ?p) until leave(actor: ?p) find count as ?n where inside(?p) at ?e, ?e: "
     "insult(target: ?p)"},
    {"recursion",
     "pattern close(?a, ?b) { ?e: flirt(actor: ?a, target: ?b), ?e.year = 1845 } find count as ?n where close+(?a, "
     "?b)"},
});

Cost import_sample(const Bench& bench, const std::string& history, std::uint32_t events) {
  {
    std::ofstream log{bench.shell.folder() / "log.csv"};
    test::write_sample_log(log, events);
  }
  const Cost cost = bench.time(fmt::format("import {} events of CSV", with_commas(events)),
                               fmt::format("hearsay import {} log.csv", history));
  bench.shell.must("rm log.csv");
  return cost;
}

}  // namespace

void importing_and_sifting(const Bench& bench) {
  print_heading("An imported log (a tenth of the size in brackets)");
  import_sample(bench, "million", 1'000'000);
  import_sample(bench, "ten_million", 10'000'000);
  for (const NamedQuery& query : query_shapes) {
    const auto line = [&](std::string_view history) {
      return fmt::format("hearsay sift {} -e '{}' --format jsonl", history, query.text);
    };
    bench.time(fmt::format("{} ({:.3f})", query.name, bench.measure(line("million"), 3).cpu_seconds),
               line("ten_million"), 3);
  }
  for (const std::string_view line : {"verify {}", "export {} --as csv", "why {} 999999", "log {} --about person:7"}) {
    const auto on = [&](std::string_view history) { return "hearsay " + fmt::format(fmt::runtime(line), history); };
    bench.time(
        fmt::format("{} ({:.3f})", fmt::format(fmt::runtime(line), "H"), bench.measure(on("million")).cpu_seconds),
        on("ten_million"));
  }
}

void hundred_million(const Bench& bench) {
  print_heading("100 million events");
  constexpr double most_megabytes = 2'000;
  constexpr std::uint32_t events = 100'000'000;
  const Cost simulated = bench.time("simulate the town at 62 days a year", "hearsay simulate long --days-per-year 62");
  at_least("events", History::open(bench.shell.folder() / "long").last_event().number, events);
  at_most("peak MB", simulated.peak_megabytes, most_megabytes);
  bench.shell.must("rm -r long");
  at_most("peak MB", import_sample(bench, "long", events).peak_megabytes, most_megabytes);
  at_most("peak MB", bench.time("export them as JSON Lines", "hearsay export long --as jsonl").peak_megabytes,
          most_megabytes);
  bench.time(query_shapes.front().name, fmt::format("hearsay sift long -e '{}'", query_shapes.front().text));
}

}  // namespace hearsay::bench
