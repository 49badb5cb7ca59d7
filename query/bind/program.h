#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/log/symbols.h"
#include "query/bind/atoms.h"

namespace hearsay::sift {

struct Variable {
  Excerpt origin;  ///< Where it first appears. A hidden one may have no name.
  std::string name;
  Value constant;
  bool is_kept = false;  ///< Something reads it that is not an atom: a count, or a row's text.
};

/// Atoms that work a value out of a finished match. They may give none, or one for each member of a list.
struct Formula {
  Body body;
  Slots inputs;
  Slot result = Slot::none;
};

/// A pattern whose answers are kept in tables: a recursive one, or the step of a chain.
struct Routine {
  std::string name;
  std::size_t circle = 0;  ///< Routines that call each other have the same one.
  std::vector<Slot> parameters;
  Slot when = Slot::none;  ///< Takes the time that its caller gives.
  Body body;
  std::vector<Slot> witnesses;
};

struct DefinedFact {
  /// An event clause, as the body that binds `event`.
  struct Boundary {
    Body body;
    Slot event = Slot::none;
  };

  std::vector<Slot> parameters;
  Slot start = Slot::none;  ///< An `until` is given this and the parameters.
  std::vector<Boundary> from;
  std::vector<Boundary> until;
};

enum class Wording : std::uint8_t { plain, they, them, their, a };

struct Telling {
  struct Part {
    std::string words;
    std::optional<Formula> value;
    Wording wording = Wording::plain;
    std::optional<Formula> facet;  ///< If given, the value is worded as a claim of it.
  };

  Slot guard = Slot::none;  ///< If given, it is present in the matches that this applies to.
  std::vector<Part> parts;
};

struct Notable {
  Formula value;
  std::string label;  ///< With `{}` where the value goes.
};

/// An aggregate among the columns.
struct Total {
  Summary summary = Summary::count;
  std::optional<Formula> operand;
  Slot result = Slot::none;
};

struct Column {
  std::string name;
  Slot slot = Slot::none;
  std::optional<Formula> of_totals;  ///< For one that is known only when its group is whole.
};

struct SortKey {
  std::optional<Formula> value;  ///< Nothing, for `surprise`.
  bool is_of_totals = false;
  bool is_descending = false;
};

/// A query whose names have all been resolved.
struct Program {
  explicit Program(const Symbols& history_symbols) : symbols(&history_symbols) {}

  Symbols symbols;
  std::vector<Variable> variables{1};  ///< By slot.
  std::deque<Routine> routines;
  std::deque<DefinedFact> facts;

  Body body;
  Slots wanted;          ///< What the body must bind, for the rows.
  Slots distinguishing;  ///< Matches that agree on these are one match.
  std::vector<Slot> witnesses;
  std::vector<Column> columns;
  std::vector<Declaration::Symmetry> symmetries;  ///< Columns whose order does not make a new row.
  std::vector<Total> totals;
  std::vector<SortKey> order;
  std::vector<Telling> tellings;
  std::vector<Notable> notables;  ///< Only if the rows are to be scored.
  std::optional<std::uint64_t> limit;
  Wish wish = Wish::rows;

  [[nodiscard]] const Variable& operator[](Slot slot) const { return variables[index_of(slot)]; }
  [[nodiscard]] Variable& operator[](Slot slot) { return variables[index_of(slot)]; }
  [[nodiscard]] bool is_constant(Slot slot) const { return (*this)[slot].constant.present(); }
};

}  // namespace hearsay::sift
