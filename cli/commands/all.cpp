#include "cli/commands/all.h"

namespace hearsay::cli {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  // Making a history.
  commands.push_back(simulate_command());
  commands.push_back(fork_command());
  commands.push_back(play_command());
  commands.push_back(import_command());
  // Reading one.
  commands.push_back(info_command());
  commands.push_back(describe_command());
  commands.push_back(log_command());
  commands.push_back(show_command());
  commands.push_back(why_command());
  commands.push_back(tell_command());
  commands.push_back(diff_command());
  commands.push_back(export_command());
  commands.push_back(inspect_command());
  // Finding stories.
  commands.push_back(sift_command());
  commands.push_back(repl_command());
  commands.push_back(sweep_command());
  commands.push_back(serve_command());
  // Looking after histories and content.
  commands.push_back(verify_command());
  commands.push_back(content_command());
  commands.push_back(check_command());
  commands.push_back(manual_command());
  return commands;
}

}  // namespace hearsay::cli
