#include <algorithm>
#include <iostream>

#include "core/log/catalog.h"
#include "core/log/error.h"
#include "tests/bench/parts.h"

namespace {

struct BenchPart {
  std::string name;
  void (*run)(const hearsay::bench::Bench&);
};

}  // namespace

int main(int argc, char** argv) {
  using namespace hearsay;
  // The library is timed last, since a child's peak memory starts from this process's.
  const std::vector<BenchPart> parts{{"simulate", bench::simulating},
                                     {"scale", bench::growing},
                                     {"sweep", bench::sweeping},
                                     {"read", bench::reading},
                                     {"sift", bench::importing_and_sifting},
                                     {"--long", bench::hundred_million},
                                     {"settings", bench::other_settings},
                                     {"interfaces", bench::interfaces}};
  const std::vector<std::string> asked{argv + 1, argv + argc};
  try {
    for (const std::string& name : asked) {
      if (std::ranges::find(parts, name, &BenchPart::name) == parts.end()) {
        throw unknown_name("part", name, names_in(parts));
      }
    }
    const bench::Bench bench;
    for (const BenchPart& part : parts) {
      if (asked.empty() ? part.name != "--long" : std::ranges::find(asked, part.name) != asked.end()) {
        part.run(bench);
      }
    }
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
