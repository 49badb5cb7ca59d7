// Reading the default town, by each way in.
#include <fmt/format.h>

#include "core/log/date.h"
#include "core/log/dice.h"
#include "tests/bench/parts.h"
#include "tests/bench/samples.h"

namespace hearsay::bench {
namespace {

constexpr int quick_runs = 3;

// `line` has {0} for the date, and {1} for someone who is a resident then.
double worst_of_random_dates(const Bench& bench, std::string_view what, std::string_view line) {
  constexpr int dates = 20;
  Dice dice{1, 0, Key{}, "dates"};
  Cost worst;
  for (int sample = 0; sample < dates; ++sample) {
    const std::string date = to_string(Date::of(1840).plus_days(dice.between(0, 139 * 365)));
    const Cost cost = bench.measure(fmt::format(fmt::runtime(line), date, someone_in(bench, "town", date)));
    worst = cost.cpu_seconds > worst.cpu_seconds ? cost : worst;
  }
  print_cost(fmt::format("{}, worst of {} dates", what, dates), worst);
  return worst.cpu_seconds;
}

void within(const Bench& bench, std::string_view what, const std::string& line, double seconds) {
  at_most("seconds", bench.time(what, line, quick_runs).cpu_seconds, seconds);
}

}  // namespace

void reading(const Bench& bench) {
  need(bench, default_town);
  print_heading("Reading the default town, from a cold process");
  at_most("seconds", worst_of_random_dates(bench, "show --at", "hearsay show town --at {0}"), 0.1);
  at_most("seconds", worst_of_random_dates(bench, "one mind", "hearsay show town {1} --mind --at {0}"), 1);
  at_most("seconds",
          worst_of_random_dates(bench, "all minds",
                                "hearsay sift town --at {0} -e 'find count as ?n where believes(?p, ?s, ?f, ?v)'"),
          2);
  within(bench, "a selective query", fmt::format("hearsay sift town -e '{}'", default_town.selective_query), 0.1);
  within(
      bench, "limit 10 of many matches",
      "hearsay sift town -e 'find ?x, ?y where ?x: interaction(actor: ?a) then ?y: interaction(target: ?a) limit 10'",
      0.1);
  within(bench, "a query over all statements",
         "hearsay sift town -e 'find ?s, count as ?n where statement(subject: ?s) order by ?n desc limit 10'", 1);
  within(bench, "why", "hearsay why town failed_succession --match 1", 0.2);
  within(bench, "tell a life", "hearsay tell town person:400", 0.2);
  within(bench, "show someone", "hearsay show town person:400 --at 1950", 0.2);
  bench.time("sift, every stock pattern", "hearsay sift town");
  bench.time("info", "hearsay info town", quick_runs);
  bench.time("describe", "hearsay describe town", quick_runs);
  bench.time("log --about", "hearsay log town --about person:400", quick_runs);
  bench.time("log, everything as JSON Lines", "hearsay log town --format jsonl");
  bench.time("export a match's provenance", "hearsay export town failed_succession --match 1 --as prov", quick_runs);
  bench.time("export the family tree", "hearsay export town --as gedcom", quick_runs);
  bench.time("inspect a late choice",
             "hearsay inspect town $(hearsay log town --kind insult --from 1970 --limit 1 --format csv | tail -n 1 | "
             "cut -d, -f1)");
  bench.time("content", "hearsay content defaults");
  bench.time("verify", "hearsay verify town");
  bench.time("fork at 1970, and run on", "hearsay fork town forked --at 1970 --days-per-year 4");
  within(bench, "diff of a fork and its parent", "hearsay diff town forked", 2);
  within(bench, "diff of two dates", "hearsay diff town --from 1900 --to 1950", 2);
}

}  // namespace hearsay::bench
