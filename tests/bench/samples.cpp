#include "tests/bench/samples.h"

#include <fmt/format.h>

#include <fstream>

#include "tests/support/sample_log.h"

namespace hearsay::bench {

Cost make(const Bench& bench, const Sample& sample) {
  bench.shell.must(fmt::format("rm -rf {}", sample.name));
  if (sample.imported_events == 0) {
    return bench.time(fmt::format("simulate {}", sample.title),
                      fmt::format("hearsay simulate {} --threads 1 {}", sample.name, sample.options));
  }
  {
    std::ofstream log{bench.shell.folder() / "log.csv"};
    test::write_sample_log(log, sample.imported_events);
  }
  const Cost cost =
      bench.time(fmt::format("import {}", sample.title), fmt::format("hearsay import {} log.csv", sample.name));
  bench.shell.must("rm log.csv");
  return cost;
}

void need(const Bench& bench, const Sample& sample) {
  if (!std::filesystem::exists(bench.shell.folder() / std::string{sample.name})) {
    make(bench, sample);
  }
}

std::string someone_in(const Bench& bench, std::string_view history, std::string_view date) {
  return bench.shell.must(
      fmt::format("hearsay sift {} --at {} -e 'find ?p where resident(?p), ?p.age > 20, ?p.age < 40 limit 1' "
                  "--format jsonl | grep -oP -m1 'person:\\d+' | tr -d '\\n'",
                  history, date));
}

std::string someone_in(const Bench& bench, const Sample& sample) {
  return sample.imported_events != 0 ? "person:7" : someone_in(bench, sample.name, sample.midway);
}

}  // namespace hearsay::bench
