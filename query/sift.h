#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/ledger.h"
#include "core/log/value.h"
#include "store/facts.h"

// Sift, the query language (docs/sift.md). Bad input throws an `Error` with its place.
//
//     const sift::Library library{facts};
//     sift::Query query = library.prepare({"", "find ?p where death(person: ?p)"});
//     query.run([&](const sift::Row& row) { return std::puts(query.to_json(row).c_str()) >= 0; });
namespace hearsay::sift {

/// The stops of a chain such as `pines+(?a, ?b)`, from `?a` to `?b`.
using Chain = std::vector<Value>;
/// What a column holds. Text is a symbol of `Query::symbols`.
using Cell = std::variant<Value, Spell, Chain>;

struct Row {
  std::uint64_t number = 0;  ///< From 1: what `--match` names.
  std::vector<Cell> cells;
  std::vector<EventId> events;  ///< The witnesses of one match, in log order.
  std::string text;             ///< The pattern's `tell`, if it has one.
  /// For a query that orders by `surprise`, or a pattern with `notable` values that is run by name.
  std::optional<double> surprise;
  std::vector<std::string> rare;  ///< What was rare, the rarest first: "a shop 131 years old (1 of 48)".
};

struct Options {
  static constexpr std::size_t default_memory_budget = std::size_t{4} << 30U;
  static constexpr std::uint64_t default_rows_per_thread = 1'000'000;

  std::optional<Time> at;  ///< The query's date. Later events do not exist.
  Entity about;            ///< Keeps only the rows that have this entity in a column or in a witness.
  std::optional<std::uint64_t> limit;
  const std::atomic<bool>* cancel = nullptr;          ///< Once it is set, the query throws an `Error`.
  std::size_t memory_budget = default_memory_budget;  ///< In bytes.
  /// The most that it may use. The rows, and their order, are the same for any number.
  unsigned threads = 1;
  /// Work on fewer rows than this is not worth a thread of its own.
  std::uint64_t rows_per_thread = default_rows_per_thread;
  /// Words an event that a `tell` names. By default: "the hire of May 2, 1903".
  std::function<std::string(EventId)> word_event;
};

/// A pattern, or a fact that Sift defines.
struct Definition {
  std::string name;
  std::vector<std::string> parameters;  ///< Without their `?`.
  std::string source;                   ///< As it was written, without the comment.
  std::string comment;                  ///< The `#` lines just above it, as one line of prose.
  bool tells = false;                   ///< Whether it has a `tell` of its own.
  bool is_stock = false;
};

/// One step of a plan, or without `rows`, a heading among them.
struct PlanLine {
  std::optional<std::uint64_t> rows;  ///< Those that it is expected to give, or that it gave.
  std::size_t depth = 0;              ///< How many steps it lies within.
  std::string step;
  std::string clauses;
};

/// What a program asks for, by `explain` or `explain analyze` before its `find`.
enum class Wish : std::uint8_t { rows, explain, analyze };

/// A program that has been checked against a history. It must not outlive the `Facts`. One thread uses it at a time.
class Query {
 public:
  Query(Query&&) noexcept;
  Query& operator=(Query&&) noexcept;
  ~Query();

  /// The names of the columns, without their `?`.
  [[nodiscard]] const std::vector<std::string>& columns() const;
  /// The history's text, and the query's own.
  [[nodiscard]] const Symbols& symbols() const;
  /// Whether the rows have a `text`.
  [[nodiscard]] bool tells() const;
  /// Whether a `tell` puts that column into words, which may not be those of `to_words`.
  [[nodiscard]] bool tells_of(std::size_t column) const;

  /// Visits the rows, in the same order on every run, until `visit` gives false. Gives the number visited.
  std::uint64_t run(const std::function<bool(const Row&)>& visit);
  /// The number of rows, which is quicker than wording them.
  [[nodiscard]] std::uint64_t count();
  /// Both in one run: visits the rows until `visit` gives false, and goes on to count the rest.
  std::uint64_t run_and_count(const std::function<bool(const Row&)>& visit);
  /// The row with that number. Throws if there are fewer.
  [[nodiscard]] Row match(std::uint64_t number);

  /// The plan, a step a line.
  [[nodiscard]] std::string explain();
  /// Runs the query, and gives the plan with the rows that survived each step.
  [[nodiscard]] std::string analyze();
  /// The same two as data, for `Wish::explain` and `Wish::analyze`.
  [[nodiscard]] std::vector<PlanLine> plan(Wish wish);
  [[nodiscard]] Wish wish() const;
  /// If the program said `explain find` or `explain analyze find`: what it asked for, to print in place of rows.
  [[nodiscard]] std::optional<std::string> requested_explanation();
  /// For a query without rows: a report, with its place, of the first clause that nothing survived.
  [[nodiscard]] std::string why_empty();

  /// One JSON object on one line: the columns, `_match`, `_events`, and any `_text`, `_surprise` and `_rare`.
  [[nodiscard]] std::string to_json(const Row& row) const;
  /// A cell for programs, as in CSV: an entity is its reference, and an event its id.
  [[nodiscard]] std::string to_plain(const Cell& cell) const;
  /// A cell for people: an entity is the name that it had at the row's last witness.
  [[nodiscard]] std::string to_words(const Cell& cell, const Row& row) const;

 private:
  friend class Library;
  struct Data;
  explicit Query(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

/// The definitions that queries may use: a history's stock patterns, and any that were added since.
/// It must not outlive the `Facts`. Any number of threads may prepare queries at once.
class Library {
 public:
  explicit Library(const Facts& facts);
  Library(Library&&) noexcept;
  ~Library();

  /// Checks a program's definitions and keeps them, as a REPL does. Each hides an earlier one of its name.
  /// Gives their names. Any `find` is left alone.
  std::vector<std::string> define(const SourceFile& program);

  /// By name.
  [[nodiscard]] std::vector<Definition> patterns() const;
  [[nodiscard]] std::vector<Definition> defined_facts() const;

  /// A program with no `find` runs its last pattern by name. Its definitions last only for this query.
  [[nodiscard]] Query prepare(const SourceFile& program, Options options = {}) const;
  /// All the matches of a pattern: a symmetric pair once, and the most surprising first.
  [[nodiscard]] Query prepare_pattern(std::string_view name, Options options = {}) const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

/// What some typed text is, so that a REPL knows whether to wait for more.
enum class Completeness : std::uint8_t {
  unfinished,   ///< More text could make it a program.
  malformed,    ///< None could: `prepare` says why.
  definitions,  ///< A program without a `find`, or nothing at all.
  query,        ///< A program with one. A final `;` is allowed.
};
Completeness completeness(std::string_view text);

/// The words of the language, for completion.
std::vector<std::string> keywords();
/// A name as Sift must spell it: in backticks, unless it is a plain word and no keyword.
std::string spelled(std::string_view name);

}  // namespace hearsay::sift
