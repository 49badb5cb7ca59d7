#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cerrno>
#include <new>

#include "cli/command.h"
#include "cli/output.h"

namespace hearsay::cli {
namespace {

bool is_option(const Parameter& parameter) { return parameter.name.starts_with('-'); }

void print_overview(const Console& console, const std::vector<Command>& commands) {
  console.out << "Hearsay simulates a society, logs why everything happened, and sifts the log for stories.\n\n"
                 "Usage: hearsay COMMAND [ARGUMENTS]\n\n";
  for (const Command& command : commands) {
    console.out << fmt::format("  {} {}\n", styled(console, Style::strong, fmt::format("{:<9}", command.name)),
                               command.summary);
  }
  console.out
      << "\nStart with `hearsay simulate town`, then `hearsay sift town`. `hearsay COMMAND --help` says more.\n";
}

CLI::Option* add_parameter(CLI::App& app, const Parameter& parameter) {
  const std::string name{parameter.name};
  const std::string help{parameter.help};
  if (is_option(parameter) && parameter.value.empty()) {
    return app.add_flag(name, help)->disable_flag_override();
  }
  CLI::Option* const option = app.add_option(name, CLI::callback_t{}, help)->type_name(std::string{parameter.value});
  if (parameter.occurs == Occurs::repeated) {
    is_option(parameter) ? option->take_all() : option->expected(0, -1)->allow_extra_args();
  }
  return option->required(parameter.occurs == Occurs::required);
}

[[noreturn]] void refuse_extra(const Command& command, const std::string& word) {
  if (!word.starts_with('-')) {
    throw Error{
        fmt::format("`{}` does not expect '{}'", command.name, word),
        fmt::format("put quotes around a name that has spaces; `hearsay {} --help` lists the arguments", command.name)};
  }
  std::vector<std::string> options = names_in(command.parameters);
  std::erase_if(options, [](const std::string& name) { return !name.starts_with('-'); });
  throw unknown_name("option", word.substr(0, word.find('=')), options);
}

// Nothing, if all that was asked for was help.
std::optional<Arguments> parse(const Command& command, std::vector<std::string> words, const Console& console) {
  CLI::App app{std::string{command.summary}, fmt::format("hearsay {}", command.name)};
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(command.parameters.size());
  for (const Parameter& parameter : command.parameters) {
    options.push_back(add_parameter(app, parameter));
  }
  std::ranges::reverse(words);  // As CLI11 takes them.
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    console.out << app.help();
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw Error{error.what(), fmt::format("`hearsay {} --help` lists the arguments", command.name)};
  }
  for (const std::string& extra : app.remaining()) {
    if (extra != "--") {
      refuse_extra(command, extra);
    }
  }

  Arguments arguments;
  for (std::size_t position = 0; position < options.size(); ++position) {
    const Parameter& parameter = command.parameters[position];
    if (options[position]->count() > 1 && parameter.occurs != Occurs::repeated) {
      throw Error{fmt::format("{} is given more than once", parameter.name)};
    }
    for (const std::string& value : options[position]->results()) {
      arguments.add(parameter.name, value);
    }
  }
  return arguments;
}

Exit dispatch(std::vector<std::string> words, Session& session, const std::vector<Command>& commands) {
  if (words.size() == 2 && words[0] == "help") {
    words = {words[1], "--help"};
  }
  if (words.empty() || words[0] == "help" || words[0] == "--help" || words[0] == "-h") {
    print_overview(session.console, commands);
    return words.empty() ? Exit::error : Exit::done;
  }
  if (words[0] == "--version") {
    session.console.out << fmt::format("hearsay {} (history format {})\n", HEARSAY_VERSION, format_version);
    return Exit::done;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) {
    throw unknown_name("command", words[0], names_in(commands));
  }
  const std::optional<Arguments> arguments = parse(*command, {words.begin() + 1, words.end()}, session.console);
  return arguments ? command->run(*arguments, session) : Exit::done;
}

}  // namespace

Exit report(const Console& console, std::string_view problem) {
  console.out.flush();
  console.err << "error: ";
  print_lines(console.err, problem);
  return Exit::error;
}

Exit run_command_line(const std::vector<std::string>& words, Session& session, const std::vector<Command>& commands) {
  const Console& console = session.console;
  try {
    const Exit exit = dispatch(words, session, commands);
    // A reader that has closed its pipe wants no more, which is no fault.
    if (!console.out.flush() && errno != EPIPE && !Interruption::flag()) {
      return report(console, "cannot write the output: " + std::generic_category().message(errno));
    }
    return exit;
  } catch (const std::bad_alloc&) {
    return report(console, "out of memory");
  } catch (const std::filesystem::filesystem_error& error) {
    return report(console, fmt::format("cannot use '{}': {}", error.path1().string(), error.code().message()));
  } catch (const std::exception& error) {
    return report(console, error.what());
  }
}

}  // namespace hearsay::cli
