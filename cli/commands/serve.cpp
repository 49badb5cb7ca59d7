#include <ostream>

#include "cli/commands/all.h"
#include "cli/explorer/server.h"

namespace hearsay::cli {
namespace {

Exit run_serve(const Arguments& arguments, Session& session) {
  constexpr int usual_port = 1839;
  std::deque<explorer::Archive> archives;
  for (const std::string_view parameter : {"HISTORY", "OTHER"}) {
    if (const auto folder = arguments.text(parameter)) {
      const Facts& facts = session.open(*folder);
      archives.emplace_back(std::filesystem::canonical(*folder).filename().string(), facts);
    }
  }
  explorer::Address address{.port = static_cast<int>(arguments.whole("--port", 0, UINT16_MAX).value_or(usual_port))};
  address.host = arguments.text("--host").value_or(address.host);

  const Interruption interruption;
  explorer::serve(archives, address, Interruption::flag(), [&](const std::string& url) {
    session.console.out << "Open " << url << " in a browser. Ctrl-C stops it.\n" << std::flush;
  });
  return Exit::done;
}

}  // namespace

Command serve_command() {
  return {
      .name = "serve",
      .summary = "Explore a history in the browser",
      .parameters = {history_parameter,
                     {"OTHER", "", "A second history, to set beside it"},
                     {"--port", "N", "1839 by default; 0 for any that is free"},
                     {"--host", "ADDRESS", "Listen here, not on loopback. Whoever can reach it can read the history"}},
      .run = run_serve};
}

}  // namespace hearsay::cli
