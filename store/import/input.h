#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace hearsay::importing {

/// A window that moves over a stream of UTF-8, after any byte order mark.
class Input {
 public:
  /// How far past the window it is safe to read, as simdjson does.
  static constexpr std::size_t padding = 64;

  explicit Input(std::istream& stream);

  [[nodiscard]] std::string_view window() const { return {buffer_.data() + start_, end_ - start_}; }
  void consume(std::size_t bytes) { start_ += bytes; }
  /// Lengthens the window, which may move it. False at the end of the stream.
  bool extend();
  [[nodiscard]] std::uint64_t bytes_consumed() const { return bytes_read_ - window().size(); }

 private:
  std::istream* stream_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::uint64_t bytes_read_ = 0;
};

/// Follows the line number through text, whichever of LF, CRLF and CR ends its lines.
class LineCounter {
 public:
  void pass(char byte) {
    line_ += byte == '\r' || (byte == '\n' && !after_return_) ? 1 : 0;
    after_return_ = byte == '\r';
  }
  void pass(std::string_view text) {
    for (const char byte : text) {
      pass(byte);
    }
  }
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  std::size_t line_ = 1;
  bool after_return_ = false;
};

/// For a file in some other encoding.
inline constexpr const char* save_as_utf8 = "save the file as UTF-8, or convert it with iconv";

}  // namespace hearsay::importing
