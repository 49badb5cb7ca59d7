#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/expr/parser.h"
#include "core/expr/tree.h"
#include "core/log/catalog.h"
#include "query/sift.h"

// A Sift program as it was written. Every offset counts bytes in its script's text.
namespace hearsay::sift {

using expr::Form;
using expr::Tree;

inline constexpr std::size_t script_byte_limit = std::size_t{1} << 20U;

struct Name {
  std::string text;
  std::size_t offset = 0;
  bool is_backticked = false;
  bool is_tag = false;  ///< `@harm`

  [[nodiscard]] bool is_keyword(std::string_view word) const { return text == word && !is_backticked && !is_tag; }
};

enum class Unit : std::uint8_t { days, months, years, steps };

struct Window {
  std::int64_t count = 0;
  Unit unit = Unit::days;

  auto operator<=>(const Window&) const = default;
};

struct Within {
  Window window;
  std::size_t offset = 0;
};

enum class Tense : std::uint8_t { present, at, ever, during };

struct Timing {
  Tense tense = Tense::present;
  std::size_t offset = 0;
  Tree when;  ///< For `at` and `during`. A date may be short.
};

struct Argument {
  std::optional<Name> field;
  Tree value;
};

/// An event, a fact or a pattern: only the binder can tell which.
struct Call {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::optional<Tree> label;
  std::vector<Name> names;
  bool is_chain = false;
  std::vector<Argument> arguments;
  Timing timing;
  // How it follows the call before it, after `then`.
  bool is_next = false;
  std::optional<Within> within;
};

struct Clause;
using Group = std::vector<Clause>;

struct Clause {
  enum class Shape : std::uint8_t {
    calls,      ///< One, or several joined by `then`.
    condition,  ///< The one operand holds.
    before,
    after,
    during,
    causes,
    leads_to,
    unless_between,
    unless_after,
    unless_before,
    negation,
    choice,  ///< One group, or several joined by `or`.
  };

  Shape shape = Shape::condition;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::vector<Call> calls;
  std::vector<Tree> operands;
  std::vector<Group> groups;
  std::optional<Within> within;
  std::optional<Name> role;
};

/// A column, a sort key or a notable value.
struct Item {
  Tree value;
  std::optional<Name> alias;
  std::optional<bool> is_descending;
};

/// Words, and then perhaps a value to put after them.
struct Phrase {
  std::string words;
  std::optional<Tree> value;
  std::optional<Name> style;  ///< `{?p:their}`
  std::optional<Tree> facet;  ///< `{?value:?facet}`
};

/// The clauses of a pattern or a `find`, and what is said of their matches.
struct Story {
  Group clauses;
  std::vector<Item> notable;
  std::vector<Phrase> tell;
};

struct Script;

/// A `pattern` or a `fact`.
struct Declaration {
  /// Parameters that may come in any order.
  struct Symmetry {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  const Script* script = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_fact = false;
  Name name;
  std::vector<Name> parameters;
  std::vector<Symmetry> symmetries;
  Story story;  ///< A fact's has one clause for each of its `from` events.
  Group until;

  /// The `#` lines just above it, as one line.
  [[nodiscard]] std::string comment() const;
};

struct Find {
  std::vector<Item> columns;
  Story story;
  std::vector<Item> order;
  std::optional<std::uint64_t> limit;
};

/// A parsed file. Its trees have two extensions: "at", of a time and a member; and an aggregate, which has the
/// function's name, any operand, and in `number` its place in `aggregated` (or -1, for one among the columns).
struct Script {
  SourceFile file;
  bool is_stock = false;
  std::vector<Declaration> declarations;
  std::optional<Find> find;
  Wish wish = Wish::rows;
  std::vector<Group> aggregated;

  [[nodiscard]] expr::Source source() const { return {file.name, file.text}; }
};

/// A stretch of a script.
struct Excerpt {
  const Script* script = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] Place place() const { return place_in(script->file.name, script->file.text, begin); }
  [[nodiscard]] Error error(std::string message, std::string hint = {}) const {
    return Error{std::move(message), std::move(hint), place()};
  }
  /// Its text on one line, cut short if it is long.
  [[nodiscard]] std::string brief() const;

  bool operator==(const Excerpt&) const = default;
};

std::shared_ptr<const Script> parse_script(SourceFile file, bool is_stock = false);

/// Whether the call has the shape for a fact or a pattern with that many parameters, rather than for an event.
bool may_call(const Call& call, std::size_t parameters);

inline bool is_aggregate(const Tree& tree) { return tree.form == Form::extension && tree.text != "at"; }
inline bool is_wildcard(const Tree& tree) { return tree.form == Form::name && tree.text == "_"; }

}  // namespace hearsay::sift
