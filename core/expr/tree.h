#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace hearsay::expr {

enum class Form : std::uint8_t {
  // Leaves.
  number,
  text,
  truth,      ///< `number` is 1 or 0.
  date,       ///< `1923-07-04`, in `text`.
  reference,  ///< `person:12`, in `text`.
  name,       ///< A word, or anything in backticks.
  variable,   ///< `?x`. `text` leaves out the mark.

  member,  ///< `operand.text`
  call,    ///< `text(operands…)`
  list,
  conditional,  ///< The condition, and then both outcomes.
  extension,    ///< Syntax of the host's own, to which it gives the meaning.

  negate,
  logical_not,
  logical_and,
  logical_or,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  contained,  ///< `x in list`
};

constexpr bool is_comparison(Form form) { return form >= Form::equal && form <= Form::at_least; }

/// An expression as it was written.
struct Tree {
  Form form = Form::number;
  /// In bytes: the operator, a member's name, or else the start. Errors point here.
  std::size_t offset = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;  ///< A name or text without its quotes, or an operator as spelled.
  double number = 0;
  std::vector<Tree> operands;
  std::size_t height = 1;
};

}  // namespace hearsay::expr
