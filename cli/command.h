#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/session.h"

namespace hearsay::cli {

enum class Exit : std::uint8_t {
  done = 0,
  found = 1,  ///< `diff` found differences, or `verify` found damage.
  error = 2,
};

enum class Occurs : std::uint8_t { optional, required, repeated };

/// An option such as "--seed" or "-o", or a positional argument such as "HISTORY".
struct Parameter {
  std::string_view name;
  std::string_view value;  ///< What an option takes, such as "N". Empty for a flag or a positional.
  std::string_view help;
  Occurs occurs = Occurs::optional;
};

/// What was typed, by the name of each parameter.
class Arguments {
 public:
  void add(std::string_view name, std::string value) { values_[std::string{name}].push_back(std::move(value)); }

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// For a required parameter.
  [[nodiscard]] const std::string& operator[](std::string_view name) const;
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  /// Throws unless it is a whole number in the range.
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view name, std::uint64_t least = 0,
                                                   std::uint64_t most = UINT32_MAX) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

/// A command, as data: the parser, the help, the REPL and the manual all read it.
struct Command {
  std::string_view name;
  std::string_view summary;
  std::vector<Parameter> parameters;
  bool only_reads = false;  ///< Whether the REPL offers it.
  std::function<Exit(const Arguments&, Session&)> run;
};

inline constexpr Parameter history_parameter{"HISTORY", "", "The history's directory", Occurs::required};
inline constexpr Parameter format_option{"--format", "FORMAT", "text, json, jsonl or csv"};
inline constexpr Parameter threads_option{"--threads", "N", "Threads to use; the result is the same for any number"};

/// What `--threads` asks for; one for each core by default.
unsigned threads_of(const Arguments& arguments);

/// Every command, in the order that help lists them.
std::vector<Command> all_commands();

/// Parses and runs one command line, without the program's name. Reports any error, and never throws.
Exit run_command_line(const std::vector<std::string>& words, Session& session,
                      const std::vector<Command>& commands = all_commands());
/// Prints an error, as `run_command_line` does.
Exit report(const Console& console, std::string_view problem);

}  // namespace hearsay::cli
