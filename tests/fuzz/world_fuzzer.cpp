// Any bytes must give a world that runs, or an `Error`.
#include <cstddef>
#include <cstdint>
#include <string>
#include <tuple>

#include "core/automata/influence.h"
#include "core/automata/rehearsal.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hearsay;
  const SourceFile file{"fuzz.world", std::string(data, data + size)};
  Symbols symbols;
  const automata::CheckedWorld checked = automata::check_world(file, symbols);
  if (!checked.world) {
    return 0;
  }
  std::ignore = automata::rank_by_influence(*checked.world);
  try {
    automata::Rehearsal{{file, setting_as_file("search.budget=2000")}}.run(3);
  } catch (const Error&) {
    return 0;  // A rule may have no value, or a search may pass its budget.
  }
  return 0;
}
