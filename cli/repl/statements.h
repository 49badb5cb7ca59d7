#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/repl/line_source.h"

namespace hearsay::cli {

/// Whether the first word, after any comments, is one that starts a Sift program.
bool starts_sift(std::string_view text);

/// Splits a command as a shell would. Throws if a quote is left open.
std::vector<std::string> split_command(const std::string& text);

/// Gathers lines into statements: a command is one line, and Sift runs on until it is whole.
class StatementReader {
 public:
  explicit StatementReader(LineSource& lines) : lines_(&lines) {}

  /// Nothing at the end of the input.
  std::optional<std::string> next(const std::string& prompt);
  /// The lines that have been entered of an unfinished statement.
  [[nodiscard]] const std::string& so_far() const { return text_; }

 private:
  Line next_line(const std::string& prompt);
  /// Throws if that makes the statement too long.
  void extend(std::string_view text);
  /// Takes the rest of a program. False if it was abandoned.
  bool finish_program(const std::string& prompt);

  LineSource* lines_;
  std::optional<Line> held_;  // Read ahead, and found to start the next statement.
  std::string text_;
};

}  // namespace hearsay::cli
