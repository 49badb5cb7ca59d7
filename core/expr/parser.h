#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/expr/tree.h"
#include "core/log/error.h"

// The one grammar of expressions, loosest first:
//
//     if A then B else C      or      and      not      = == != < <= > >= in      + -      * / %      -A      A.name
//     12.5   "text"   true   1923-07-04   person:12   name   `a name`   ?variable   call(A, B)   [A, B]   (A)
//
// Space, line breaks and `#` comments may stand between any two tokens.
namespace hearsay::expr {

/// No expression may be nested, or chained, deeper than this.
inline constexpr std::size_t nesting_limit = 128;

/// Some text and its file's name, neither of them owned.
struct Source {
  std::string_view file;
  std::string_view text;

  [[nodiscard]] Error error(std::size_t offset, std::string message, std::string hint = {}) const {
    return Error{std::move(message), std::move(hint), place_in(file, text, offset)};
  }
  /// "expected `what`, but found …"
  [[nodiscard]] Error expected(std::size_t offset, std::string_view what) const;
};

/// Whether an error came of the text ending too soon, so that more of it might mend it.
bool ran_out(const Error& error);

/// Syntax that a host adds. Each hook is given an offset, and gives a tree if its syntax starts there.
struct Dialect {
  std::function<std::optional<Tree>(std::size_t offset)> operand;
  /// Tried after `A.name`. The member becomes the last operand of the tree that this gives.
  std::function<std::optional<Tree>(std::size_t offset)> after_member;
};

/// Reads the expressions in a larger text. A hook may call it again.
class Parser {
 public:
  explicit Parser(Source source, Dialect dialect = {}) : source_(source), dialect_(std::move(dialect)) {}

  /// The longest expression that starts at `offset`, after any space, or nothing if none starts there.
  /// It stops at its `end`. Throws for one that is malformed.
  std::optional<Tree> try_parse(std::size_t offset);
  /// The same, but throws if none starts there.
  Tree parse(std::size_t offset);

  /// For a host whose own syntax nests, so that one limit covers both. `descend` throws past the limit.
  void descend(std::size_t offset);
  void ascend() { --depth_; }

 private:
  friend class TreeBuilder;

  Source source_;
  Dialect dialect_;
  std::size_t depth_ = 0;
};

/// A text that is one expression and nothing else.
Tree parse(Source source);

/// A name without any backticks, or text without its quotes and with `\"`, `\\`, `\n` and `\t` read.
std::string unquoted(std::string_view token);

}  // namespace hearsay::expr
