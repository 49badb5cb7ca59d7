#pragma once

#include <cstddef>
#include <optional>
#include <source_location>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hearsay {

/// Where in the user's input something is. Any part may be unknown: empty, or zero.
struct Place {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;  ///< In characters, from 1.
  std::string source_line;
};

/// The place of a byte offset in `text`, with the line that holds it.
Place place_in(std::string_view file, std::string_view text, std::size_t offset);

/// Bad input, or a failure outside the program. `what()` is the whole report: the place, the
/// message, the source line with a caret, and the hint.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string message, std::string hint = {}, Place place = {});

  [[nodiscard]] const std::string& message() const { return message_; }
  [[nodiscard]] const std::string& hint() const { return hint_; }
  [[nodiscard]] const Place& place() const { return place_; }

 private:
  std::string message_;
  std::string hint_;
  Place place_;
};

/// The candidate that `name` is most likely a slip for, if any is close.
std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> candidates);

/// "unknown kind 'insutl'", hinting at the nearest candidate, or listing some when none is near.
Error unknown_name(std::string_view what, std::string_view name, std::span<const std::string> candidates,
                   Place place = {});

[[noreturn]] void broken_invariant(std::string_view what, std::source_location where = std::source_location::current());

/// Stops the program, in every build type, when its own logic is wrong.
inline void invariant(bool holds, std::string_view what, std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    broken_invariant(what, where);
  }
}

}  // namespace hearsay
