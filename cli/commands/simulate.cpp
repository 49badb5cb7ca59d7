#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/simulation_options.h"

namespace hearsay::cli {
namespace {

// A resumed run may repeat the options that it was started with, but not change them.
void require_same_recipe(const History& history, const Arguments& arguments) {
  const auto is_stored = [&](const SourceFile& file) {
    return std::ranges::any_of(history.content(), [&](const ContentLayer& layer) {
      return std::ranges::find(layer.files, file.text, &SourceFile::text) != layer.files.end();
    });
  };
  const std::uint64_t seed = history.manifest().seed;
  if (arguments.whole("--seed", 0, UINT64_MAX).value_or(seed) != seed ||
      (arguments.has("--setting") && &setting_of(arguments) != &setting_of(history)) ||
      !std::ranges::all_of(overlays_of(arguments), is_stored)) {
    throw Error{"a resumed history keeps the seed and settings that it was started with",
                "leave them out, or change them from some date on with `hearsay fork`"};
  }
}

Simulation open_simulation(const Arguments& arguments) {
  const std::string& folder = arguments["HISTORY"];
  if (!arguments.has("--resume")) {
    const Recipe recipe{.seed = arguments.whole("--seed", 0, UINT64_MAX).value_or(1),
                        .overlays = overlays_of(arguments)};
    return Simulation::start(folder, setting_of(arguments), recipe, run_options_of(arguments));
  }
  const History history = History::open(folder);
  require_same_recipe(history, arguments);
  return Simulation::resume(folder, setting_of(history), run_options_of(arguments));
}

Exit run_simulate(const Arguments& arguments, Session& session) {
  const Console& console = session.console;
  const Format format = format_of(arguments);
  Simulation simulation = open_simulation(arguments);
  run_to_end(simulation, arguments["HISTORY"], arguments, console);
  if (format == Format::text) {
    const std::string folder = printable(arguments["HISTORY"]);
    const bool has_patterns = !simulation.recorder().catalog().patterns.empty();
    console.out << styled(
        console, Style::faint,
        fmt::format("Next: `hearsay {1} {0}` {2}, and `hearsay repl {0}` explores it.\n", folder,
                    has_patterns ? "sift" : "log", has_patterns ? "finds its best stories" : "lists what happened"));
  }
  return Exit::done;
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .summary = "Simulate a world into a new history",
          .parameters = with_run_parameters({history_parameter,
                                             {"--seed", "N", "Which world to make; 1 by default"},
                                             setting_option,
                                             {"--resume", "", "Finish a history that was stopped, or extend one"},
                                             format_option}),
          .run = run_simulate};
}

}  // namespace hearsay::cli
