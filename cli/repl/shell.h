#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/repl/interruptible_stream.h"
#include "cli/repl/line_source.h"
#include "cli/session.h"

namespace hearsay::cli {

/// What the REPL does with each statement, and what it keeps between them.
class Shell {
 public:
  /// Throws if the history cannot be opened.
  Shell(std::string history, const Console& console);

  /// Reads and runs statements until the input ends or one quits. Gives whether all succeeded.
  bool run(LineSource& lines);
  [[nodiscard]] Completions complete(std::string_view before_cursor);

 private:
  using Words = std::vector<std::string>;

  /// Reports any error, and gives whether there was none.
  bool execute(const std::string& statement);
  void run_program(const std::string& text);
  void run_query(const Words& naming);
  bool run_words(Words words);
  [[nodiscard]] bool is_pattern(std::string_view name) const;
  [[nodiscard]] Words command_line_for(const Command& command, const Words& words) const;

  [[nodiscard]] std::vector<Command> own_commands();
  void help() const;
  void move_date(const Arguments& arguments);
  void step(const Arguments& arguments);

  void open();
  [[nodiscard]] const Facts& facts() const { return session_->open(history_); }
  [[nodiscard]] sift::Library& library() const { return session_->library(facts()); }
  [[nodiscard]] std::string prompt() const;

  std::string history_;
  InterruptibleStream out_;
  Console console_;
  std::shared_ptr<Session> session_;
  std::vector<Command> commands_;  // Those that take a history, and then the shell's own.
  std::vector<SourceFile> definitions_;
  std::optional<std::string> date_;
  std::string format_ = "text";
  std::uint64_t most_rows_ = 40;
  Words last_query_;                         // As a command line would name it.
  const std::string* unfinished_ = nullptr;  // The earlier lines of the statement that is being typed.
  bool has_quit_ = false;
};

}  // namespace hearsay::cli
