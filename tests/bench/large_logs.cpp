// Importing and sifting logs of millions of events.
#include <fmt/format.h>

#include "tests/bench/parts.h"
#include "tests/bench/samples.h"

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

constexpr std::string_view wide_join =
    "find ?n where ?n = count { any(actor: ?a, target: ?b) then any(actor: ?b, target: ?a) within 3 days }";

}  // namespace

void importing_and_sifting(const Bench& bench) {
  print_heading("An imported log (a tenth of the size in brackets)");
  need(bench, small_import);
  need(bench, large_import);
  for (const NamedQuery& query : query_shapes) {
    const auto line = [&](std::string_view history) {
      return fmt::format("hearsay sift {} -e '{}' --format jsonl", history, query.text);
    };
    bench.time(fmt::format("{} ({:.3f})", query.name, bench.measure(line(small_import.name), 3).cpu_seconds),
               line(large_import.name), 3);
  }
  for (const int threads : {1, 2}) {
    bench.time(fmt::format("a join of every event, --threads {}", threads),
               fmt::format("hearsay sift {} --threads {} -e '{}'", large_import.name, threads, wide_join), 3);
  }
}

void hundred_million(const Bench& bench) {
  print_heading("100 million events");
  constexpr double most_megabytes = 2'000;
  constexpr std::uint32_t events = 100'000'000;
  const Cost simulated = bench.time("simulate the town at 70 days a year", "hearsay simulate long --days-per-year 70");
  at_least("events", bench.events_in("long"), events);
  at_most("peak MB", simulated.peak_megabytes, most_megabytes);
  bench.shell.must("rm -r long");
  at_most("peak MB",
          make(bench, {.name = "long", .title = "100 million events of CSV", .imported_events = events}).peak_megabytes,
          most_megabytes);
  at_most("peak MB", bench.time("export them as JSON Lines", "hearsay export long --as jsonl").peak_megabytes,
          most_megabytes);
  bench.time(query_shapes.front().name, fmt::format("hearsay sift long -e '{}'", query_shapes.front().text));
}

}  // namespace hearsay::bench
