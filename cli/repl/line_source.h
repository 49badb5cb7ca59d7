#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hearsay::cli {

struct Line {
  enum class Status : std::uint8_t { entered, abandoned, end_of_input };

  Status status = Status::end_of_input;
  std::string text;
};

/// Where the REPL's input comes from.
class LineSource {
 public:
  virtual ~LineSource() = default;

  virtual Line read(const std::string& prompt) = 0;
  /// Whether the next line was written without waiting for an answer, as in a script or a paste.
  [[nodiscard]] virtual bool is_ahead() const = 0;
  /// Keeps a whole statement, to be recalled.
  virtual void remember(std::string_view statement) = 0;
};

/// What could replace the last bytes before the cursor.
struct Completions {
  std::size_t replaced = 0;
  std::vector<std::string> candidates;
};
using Completer = std::function<Completions(std::string_view before_cursor)>;

/// The terminal on standard input, with editing, completion and saved history.
std::unique_ptr<LineSource> terminal_lines(Completer complete);
/// A pipe or a file, with no prompts.
std::unique_ptr<LineSource> stream_lines(std::istream& stream);

}  // namespace hearsay::cli
