#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/simulation_options.h"
#include "core/log/notation.h"

namespace hearsay::cli {
namespace {

Divergence divergence_of(const Arguments& arguments, Clock clock) {
  if (arguments.has("--at") == arguments.has("--prevent")) {
    throw Error{"a fork leaves its parent at one point", "give either --at DATE or --prevent EVENT"};
  }
  if (const auto event = arguments.whole("--prevent", 1)) {
    return {EventId{static_cast<std::uint32_t>(*event)}, overlays_of(arguments)};
  }
  return {parse_time(arguments["--at"], clock, Bound::upper), overlays_of(arguments)};
}

Exit run_fork(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const History& parent = session.open(arguments["HISTORY"]).history();
  Simulation simulation = Simulation::fork(parent, arguments["NEW"], setting_of(parent),
                                           divergence_of(arguments, parent.catalog().clock), run_options_of(arguments));
  run_to_end(simulation, arguments["NEW"], arguments, session.console);
  if (format == Format::text) {
    session.console.out << styled(session.console, Style::faint,
                                  fmt::format("Next: `hearsay diff {} {}` says what changed.\n",
                                              printable(arguments["HISTORY"]), printable(arguments["NEW"])));
  }
  return Exit::done;
}

}  // namespace

Command fork_command() {
  return {.name = "fork",
          .summary = "Copy a history's past, change something, and run on",
          .parameters = with_run_parameters({history_parameter,
                                             {"NEW", "", "The directory for the fork", Occurs::required},
                                             {"--at", "DATE", "Keep the past through this date"},
                                             {"--prevent", "EVENT", "Forbid this event's decision for good"},
                                             format_option}),
          .run = run_fork};
}

}  // namespace hearsay::cli
