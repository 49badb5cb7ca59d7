#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr/parser.h"
#include "core/log/error.h"

namespace hearsay::automata {

enum class Severity : std::uint8_t { error, warning };

struct Problem {
  Severity severity = Severity::error;
  Error report;
};

/// Gathers what is wrong with a world's file, so that its writer sees everything at once.
class Problems {
 public:
  static constexpr std::size_t most_listed = 100;
  /// The most terms, properties and links that a world may come to, with all that it inherits spelled out.
  static constexpr std::size_t size_limit = 2'000'000;

  explicit Problems(expr::Source source) : source_(source) {}

  /// Drops a repeat, such as an inherited rule gives. Throws once there are too many to be worth listing.
  void add(const Error& report);
  void error(std::size_t offset, std::string message, std::string hint = {});
  void unknown(std::size_t offset, std::string_view what, std::string_view name, std::span<const std::string> known);
  void warn(std::size_t offset, std::string message, std::string hint = {});
  /// Counts parts of the world, and throws past `size_limit`.
  void grow(std::size_t parts, std::size_t offset);

  [[nodiscard]] expr::Source source() const { return source_; }
  /// Repeats included.
  [[nodiscard]] std::size_t errors_met() const { return errors_met_; }
  /// In the order of the file.
  [[nodiscard]] std::vector<Problem> sorted() const;

 private:
  expr::Source source_;
  std::vector<Problem> errors_;
  std::vector<Problem> warnings_;
  std::size_t errors_met_ = 0;
  std::size_t size_ = 0;
};

}  // namespace hearsay::automata
