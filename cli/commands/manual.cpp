#include <ostream>

#include "cli/commands/all.h"
#include "cli/manual/pages.h"
#include "cli/simulation_options.h"
#include "core/settings.h"

namespace hearsay::cli {
namespace {

std::string manual_page(const std::string& name) {
  if (name == "commands") {
    return commands_page(all_commands());
  }
  if (name == "man") {
    return man_page(all_commands());
  }
  if (name == "bash") {
    return bash_completion(all_commands());
  }
  if (name == "events") {
    std::vector<const Setting*> settings = all_settings();
    std::erase(settings, find_setting(setting_for_files));  // Its vocabulary is its writer's.
    return events_page(settings);
  }
  throw unknown_name("page", name, std::vector<std::string>{"commands", "events", "man", "bash"});
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print a reference page, the man page or shell completion",
          .parameters = {{"PAGE", "", "commands or events (Markdown), man, or bash", Occurs::required}},
          .run = [](const Arguments& arguments, Session& session) {
            session.console.out << manual_page(arguments["PAGE"]);
            return Exit::done;
          }};
}

}  // namespace hearsay::cli
