// Reading the default town, by each way in.
#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <thread>

#include "core/log/dice.h"
#include "core/settings.h"
#include "query/sift.h"
#include "tests/bench/parts.h"

namespace hearsay::bench {
namespace {

constexpr int quick_runs = 3;
constexpr const char* selective_query = "find ?p, ?shop where hire(person: ?p, business: ?shop, vocation: baker)";

// `line` has {0} for the date, and {1} for someone who is a resident then.
double worst_of_random_dates(const Bench& bench, std::string_view what, std::string_view line) {
  constexpr int dates = 20;
  Dice dice{1, 0, Key{}, "dates"};
  Cost worst;
  for (int sample = 0; sample < dates; ++sample) {
    const std::string date = to_string(Date::of(1840).plus_days(dice.between(0, 139 * 365)));
    const std::string someone =
        bench.shell.must(fmt::format("hearsay sift town --at {} -e 'find ?p where resident(?p), ?p.age > 20 limit 1' "
                                     "--format jsonl | grep -oP -m1 'person:\\d+' | tr -d '\\n'",
                                     date));
    const Cost cost = bench.measure(fmt::format(fmt::runtime(line), date, someone));
    worst = cost.cpu_seconds > worst.cpu_seconds ? cost : worst;
  }
  print_cost(fmt::format("{}, worst of {} dates", what, dates), worst);
  return worst.cpu_seconds;
}

void within(const Bench& bench, std::string_view what, const std::string& line, double seconds) {
  at_most("seconds", bench.time(what, line, quick_runs).cpu_seconds, seconds);
}

// The server's part of each page, the first time that it is asked, while it is still finding the front page's stories.
void time_the_explorer(const Bench& bench) {
  print_heading("The explorer's answers (wall time)");
  test::Child server{bench.shell.words_for("hearsay serve town --port 0")};
  while (server.is_running() && server.output().empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  const std::string greeting = server.output();
  const std::size_t start = greeting.find("http");
  const std::string url = greeting.substr(start, greeting.find(' ', start) - start);
  const auto wall_of = [&](std::string_view path, std::string_view options) {
    return bench.measure(fmt::format("curl --silent --fail --noproxy '*' {} '{}api/{}'", options, url, path))
        .wall_seconds;
  };
  for (const std::string_view path :
       {"histories", "world?at=1923", "entity?entity=person:400", "life?entity=person:400", "events?from=1950&all=on",
        "links?id=3000000&effects=1", "search?name=smith"}) {
    at_most(path, wall_of(path, ""), 0.3);
  }
  at_most("a selective query",
          wall_of("sift", fmt::format("-H 'Content-Type: text/plain' --data-binary '{}'", selective_query)), 0.3);
  at_most("one mind", wall_of("mind?entity=person:400&at=1935", ""), 1);
}

}  // namespace

void reading(const Bench& bench) {
  bench.need("town");
  print_heading("Reading the default town, from a cold process");
  at_most("seconds", worst_of_random_dates(bench, "show --at", "hearsay show town --at {0}"), 0.1);
  at_most("seconds", worst_of_random_dates(bench, "one mind", "hearsay show town {1} --mind --at {0}"), 1);
  at_most("seconds",
          worst_of_random_dates(bench, "all minds",
                                "hearsay sift town --at {0} -e 'find count as ?n where believes(?p, ?s, ?f, ?v)'"),
          2);
  within(bench, "a selective query", fmt::format("hearsay sift town -e '{}'", selective_query), 0.1);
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

void interfaces(const Bench& bench) {
  bench.need("town");
  time_the_explorer(bench);
  print_heading("The same selective query, 100 times");
  constexpr int repeats = 100;
  {
    std::ofstream typed{bench.shell.folder() / "typed"};
    for (int line = 0; line < repeats; ++line) {
      typed << selective_query << ";\n";
    }
  }
  bench.time("in the REPL", "hearsay repl town <typed");
  Bench::time_here("through the library", [&] {
    const History history = History::open(bench.shell.folder() / "town");
    const Facts facts{history, find_setting("town")};
    const sift::Library library{facts};
    for (int run = 0; run < repeats; ++run) {
      library.prepare({"", selective_query}).run([](const sift::Row& /*row*/) { return true; });
    }
  });
}

}  // namespace hearsay::bench
