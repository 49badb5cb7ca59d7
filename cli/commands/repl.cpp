#include <unistd.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/repl/shell.h"

namespace hearsay::cli {
namespace {

Exit run_repl(const Arguments& arguments, Session& session) {
  const Console& console = session.console;
  Shell shell{arguments["HISTORY"], console};
  if (!console.out_is_terminal || isatty(STDIN_FILENO) == 0) {
    return shell.run(*stream_lines(console.in)) ? Exit::done : Exit::error;
  }
  console.out << "Type 'describe' for what this history holds, 'sift' for its stories, or 'help'.\n" << std::flush;
  shell.run(*terminal_lines([&](std::string_view typed) { return shell.complete(typed); }));
  return Exit::done;
}

}  // namespace

Command repl_command() {
  return {.name = "repl",
          .summary = "Ask in Sift, and use the reading commands, at a prompt",
          .parameters = {history_parameter},
          .run = run_repl};
}

}  // namespace hearsay::cli
