// The ways in other than the command line: the explorer's server, the REPL and the library.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <fstream>
#include <thread>

#include "core/settings.h"
#include "query/sift.h"
#include "tests/bench/parts.h"
#include "tests/bench/samples.h"

namespace hearsay::bench {
namespace {

constexpr int repeats = 100;

// The server's part of each page, the first time that it is asked, while it is still finding the front page's stories.
// Only the default town has targets.
void time_the_explorer(const Bench& bench, const Sample& sample) {
  const std::string someone = someone_in(bench, sample);
  const auto middle = static_cast<std::uint32_t>(bench.events_in(std::string{sample.name}) / 2);
  test::Child server{bench.shell.words_for(fmt::format("hearsay serve {} --port 0", sample.name))};
  while (server.is_running() && server.output().empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  const std::string greeting = server.output();
  const std::size_t start = greeting.find("http");
  const std::string url = greeting.substr(start, greeting.find(' ', start) - start);
  const auto ask = [&](const std::string& path, double most_seconds, std::string_view options = {}) {
    const Cost cost =
        bench.measure(fmt::format("curl --silent --fail --noproxy '*' {} '{}api/{}'", options, url, path));
    if (sample.name == default_town.name) {
      at_most("wall s: " + path, cost.wall_seconds, most_seconds);
    } else {
      print_figure("wall s: " + path, cost.wall_seconds);
    }
  };
  for (const std::string& path :
       std::to_array<std::string>({"histories", fmt::format("world?at={}", sample.midway), "entity?entity=" + someone,
                                   "life?entity=" + someone, fmt::format("events?from={}&all=on", sample.midway),
                                   fmt::format("links?id={}&effects=1", middle), "search?name=smith"})) {
    ask(path, 0.3);
  }
  ask("sift", 0.3, fmt::format("-H 'Content-Type: text/plain' --data-binary '{}'", sample.selective_query));
  if (sample.imported_events == 0) {
    ask(fmt::format("mind?entity={}&at={}", someone, sample.midway), 1);
  }
}

void time_the_repl(const Bench& bench, const Sample& sample) {
  {
    std::ofstream typed{bench.shell.folder() / "typed"};
    for (int line = 0; line < repeats; ++line) {
      typed << sample.selective_query << ";\n";
    }
  }
  bench.time(fmt::format("a selective query {} times, in the REPL", repeats),
             fmt::format("hearsay repl {} <typed", sample.name));
}

void time_the_library(const Bench& bench, const Sample& sample) {
  Bench::time_here(sample.title, [&] {
    const History history = History::open(bench.shell.folder() / std::string{sample.name});
    const Facts facts{history, sample.imported_events == 0 ? find_setting("town") : nullptr};
    const sift::Library library{facts};
    for (int run = 0; run < repeats; ++run) {
      library.prepare({"", std::string{sample.selective_query}}).run([](const sift::Row& /*row*/) { return true; });
    }
  });
}

}  // namespace

void interfaces(const Bench& bench) {
  const std::array samples{default_town, hamlet, every_day, city, large_import};
  for (const Sample& sample : samples) {
    print_heading(fmt::format("Serving {}", sample.title));
    need(bench, sample);
    time_the_explorer(bench, sample);
    time_the_repl(bench, sample);
  }
  print_heading(fmt::format("A selective query {} times, through the library", repeats));
  for (const Sample& sample : samples) {
    time_the_library(bench, sample);
  }
}

}  // namespace hearsay::bench
