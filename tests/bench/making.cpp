// Simulating and sweeping.
#include <fmt/format.h>

#include "core/automata/rehearsal.h"
#include "store/database.h"
#include "store/history.h"
#include "store/keys.h"
#include "tests/bench/parts.h"
#include "tests/bench/samples.h"

namespace hearsay::bench {
namespace {

// Talk of the Town, in CPU seconds.
constexpr double peer_interactions_a_second = 8'300;
constexpr double peer_evidence_a_second = 5'500;
constexpr double peer_fastest_town_seconds = 42;

double count_of(const Bench& bench, const std::string& history, const std::string& clause) {
  return bench.number(history, fmt::format("find ?n where ?n = count {{ {} }}", clause));
}

struct Size {
  double log_bytes = 0;
  double cache_bytes = 0;
  double claims = 0;
};

Size size_of(const std::filesystem::path& folder) {
  const History history = History::open(folder);
  Size size;
  const auto bytes_at = [&](const std::string& key) { return static_cast<double>(history.database().get(key).size()); };
  for (const Segment& segment : history.segments()) {
    for (const Part part : segment.snapshots) {
      size.cache_bytes += bytes_at(keys::of(segment.number, keys::Item::snapshot, static_cast<std::uint32_t>(part)));
    }
    for (const FactId fact : segment.facts) {
      size.cache_bytes += bytes_at(keys::of(segment.number, keys::Item::changes, fact.number));
    }
    for (const Segment::KindRows& held : segment.kinds) {
      if (const auto facet = history.catalog()[held.kind].find_field("facet")) {
        size.claims += static_cast<double>(history.block(segment, held.kind).column(*facet).cell_count());
      }
    }
  }
  for (const auto& file : std::filesystem::directory_iterator{folder}) {
    size.log_bytes += static_cast<double>(file.file_size());
  }
  size.log_bytes -= size.cache_bytes;
  return size;
}

void check_size(const Bench& bench, const std::string& history) {
  const Size size = size_of(bench.shell.folder() / history);
  const double events = bench.events_in(history);
  at_most(fmt::format("bytes an event, at {:.1f} claims each", size.claims / events), size.log_bytes / events,
          12 + 4 * size.claims / events);
  at_most("bytes of cache an event", size.cache_bytes / events, size.log_bytes / events);
}

}  // namespace

void simulating(const Bench& bench) {
  print_heading("Simulating the town, 1839 to 1979");
  const Cost plain =
      bench.time("--knowledge off", "rm -rf plain; hearsay simulate plain --knowledge off --threads 1", 3);
  at_least("interactions a second", count_of(bench, "plain", "interaction()") / plain.cpu_seconds,
           50 * peer_interactions_a_second);
  check_size(bench, "plain");

  const Cost whole = bench.time("every system on", "hearsay simulate town --threads 1");
  at_most("CPU seconds", whole.cpu_seconds, peer_fastest_town_seconds / 4);
  at_least("evidence events a second, beyond the plain town",
           count_of(bench, "town", "@evidence()") / (whole.cpu_seconds - plain.cpu_seconds),
           250 * peer_evidence_a_second);
  at_most("peak MB", whole.peak_megabytes, 500);
  check_size(bench, "town");
  bench.time("every system on, two threads", "hearsay simulate threaded --threads 2 && rm -r threaded");
}

void other_settings(const Bench& bench) {
  print_heading("The islands, and automata");
  const Cost islands = bench.time("the islands, 500 years", "hearsay simulate islands --setting islands --threads 1");
  at_most("CPU seconds", islands.cpu_seconds, 10);
  at_least("people alive at the end", count_of(bench, "islands", "resident(?p)"), 5'000);
  const Cost longer =
      bench.time("the islands, 2,000 years", "hearsay simulate longer --setting islands --steps 2000 --threads 1");
  at_most("growth of cost an event",
          longer.cpu_seconds / islands.cpu_seconds * bench.events_in("islands") / bench.events_in("longer"), 1.2);
  bench.shell.must("rm -r longer");
  bench.time("sift the islands, every stock pattern", "hearsay sift islands");
  bench.time("play a life from the year 450", "yes 'live as you would have' | hearsay play islands mine --at 450 " +
                                                  someone_in(bench, "islands", "450"));
  bench.time("export the islands' encyclopedia", "hearsay export islands --as html -o encyclopedia");

  SourceFile crabs = read_source_file(test::source_path("examples/automata/crabs.world"));
  bench.time("the crabs, 10,000 steps", "hearsay simulate crabs --steps 10000 --setting " + crabs.name);
  bench.time("check the crabs", "hearsay check " + crabs.name, 3);
  constexpr std::string_view usual_depth = "depth 5";
  crabs.text.replace(crabs.text.find(usual_depth), usual_depth.size(), "depth 12");
  automata::Rehearsal rehearsal{{crabs}};
  constexpr int steps = 200;
  const Cost deep = Bench::time_here("the fisherman at depth 12, 200 steps", [&] { rehearsal.run(steps); });
  at_most("milliseconds a step", deep.cpu_seconds / steps * 1e3, 10);
  at_least("rule evaluations a second", static_cast<double>(rehearsal.evaluations()) / deep.cpu_seconds, 10e6);
}

void sweeping(const Bench& bench) {
  print_heading("Sweeping 24 seeds, knowledge off");
  const std::string options = " rivalry --seeds 1..24 --knowledge off --threads ";
  const Cost one = bench.time("one thread", "hearsay sweep sweep1" + options + "1");
  const Cost two = bench.time("two threads", "hearsay sweep sweep2" + options + "2");
  at_least("throughput of two cores over one", one.wall_seconds / two.wall_seconds, 1.8);
  bench.time("diff of two sweeps", "hearsay diff sweep1 sweep2", 3);
}

}  // namespace hearsay::bench
