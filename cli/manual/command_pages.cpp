#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "cli/manual/pages.h"

namespace hearsay::cli {
namespace {

constexpr std::string_view conventions =
    "Data goes to stdout, and progress and errors to stderr. The exit status is 0 when done, 1 when diff finds "
    "differences or verify finds damage, and 2 for any error. A date is 1923-07-04, 1923-07 or 1923: as an upper bound "
    "a short date means the end of its period, and as a lower bound its start. A history that counts steps takes a "
    "step wherever a date is asked for. An entity is a reference, such as person:12, or a name in any letter case. "
    "Text has colour on a terminal unless NO_COLOR is set. No command overwrites a history or writes into a directory "
    "that holds something else, and those that read change nothing on disk. --threads takes at most 1,024.";

std::string as_typed(const Parameter& parameter) {
  return fmt::format("{}{}{}", parameter.name, parameter.value.empty() ? "" : " ", parameter.value);
}

std::string synopsis(const Command& command) {
  std::string line{command.name};
  bool has_options = false;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.occurs == Occurs::required) {
      line += " " + as_typed(parameter);
    } else if (parameter.name.starts_with('-')) {
      has_options = true;
    } else {
      line += fmt::format(" [{}]", parameter.name);
    }
  }
  return has_options ? line + " [OPTIONS]" : line;
}

std::string roff(std::string_view text) {
  return "\\&" + absl::StrReplaceAll(std::string{text}, {{"\\", "\\e"}, {"-", "\\-"}});
}

}  // namespace

std::string commands_page(std::span<const Command> commands) {
  std::string page = fmt::format("# Commands\n\n<!-- Written by `./dev docs`. -->\n\n{}\n", conventions);
  for (const Command& command : commands) {
    page += fmt::format("\n## {}\n\n`hearsay {}`\n\n{}.\n\n| Argument | Meaning |\n|---|---|\n", command.name,
                        synopsis(command), command.summary);
    for (const Parameter& parameter : command.parameters) {
      page += fmt::format("| `{}` | {}{} |\n", table_cell(as_typed(parameter)), table_cell(parameter.help),
                          parameter.occurs == Occurs::repeated ? " (may be repeated)" : "");
    }
  }
  return page;
}

std::string man_page(std::span<const Command> commands) {
  std::string page = fmt::format(
      ".TH HEARSAY 1\n.SH NAME\nhearsay \\- simulate a society, and sift its causal log for stories\n"
      ".SH SYNOPSIS\n.B hearsay\n.I COMMAND\n.RI [ ARGUMENTS ]\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n",
      roff(conventions));
  for (const Command& command : commands) {
    page += fmt::format(".SS \"{}\"\n{}.\n", roff(synopsis(command)), roff(command.summary));
    for (const Parameter& parameter : command.parameters) {
      page += fmt::format(".TP\n.B {}\n{}\n", roff(as_typed(parameter)), roff(parameter.help));
    }
  }
  return page;
}

std::string bash_completion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    std::string options = "--help";
    for (const Parameter& parameter : command.parameters) {
      if (parameter.name.starts_with('-')) {
        options += fmt::format(" {}", parameter.name);
      }
    }
    names += fmt::format(" {}", command.name);
    cases += fmt::format("      {}) words='{}' ;;\n", command.name, options);
  }
  return fmt::format(R"(_hearsay() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} words=
  if ((COMP_CWORD == 1)); then
    words='help{}'
  elif [[ $typed == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}}
complete -o default -F _hearsay hearsay
)",
                     names, cases);
}

std::string table_cell(std::string_view text) {
  return absl::StrReplaceAll(std::string{text}, {{"|", "\\|"}, {"\n", " "}});
}

}  // namespace hearsay::cli
