#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/expr/lists.h"
#include "core/expr/tree.h"
#include "core/log/catalog.h"
#include "core/log/symbols.h"
#include "core/log/value.h"

namespace hearsay::expr {

/// What an expression reads while it is evaluated. A host derives from it to answer `read` and `call`.
class Environment {
 public:
  explicit Environment(const Symbols& its_symbols, Lists& its_lists) : symbols(&its_symbols), lists(&its_lists) {}
  virtual ~Environment() = default;

  /// The value of a name that was bound by `Meaning::read`. Only those that the outcome needs are read.
  virtual Value read(std::uint32_t /*key*/) { return {}; }
  /// The value of a call that was bound by `Meaning::call`. No argument is absent.
  virtual Value call(std::uint32_t /*key*/, std::span<const Value> /*arguments*/) { return {}; }

  const Symbols* symbols;
  Lists* lists;
  const Value* slots = nullptr;      ///< The values of names that were bound by `Meaning::slot`.
  const Catalog* catalog = nullptr;  ///< If given, types of entity sort by name, and otherwise by code.
};

/// The order of all values: numbers by size, text by code point, entities by type and number, events by id, and
/// lists member by member. Unlike types sort by their `Type`.
std::strong_ordering compare(Value left, Value right, const Environment& environment);

enum class Function : std::uint8_t { floor, ceil, round, abs, sqrt, min, max, clamp, length };

/// A checked expression, ready to evaluate.
///
/// An operation on an absent value, or one without an answer (division by zero, `1 < "a"`), gives an absent
/// value. `and`, `or` and `if` evaluate only what they need, and take an absent condition as not true.
struct Code {
  enum class Step : std::uint8_t { constant, slot, read, host_call, function, operation };
  struct Node {
    Step step = Step::constant;
    Form form = Form::number;
    std::uint32_t key = 0;    ///< The slot, the host's key, or the `Function`.
    std::uint32_t first = 0;  ///< The operands are the `count` nodes from here.
    std::uint32_t count = 0;
    Value constant;
  };

  std::vector<Node> nodes;  ///< The root is the first.
  Types types;              ///< What it may give.

  [[nodiscard]] Value evaluate(Environment& environment) const;
  [[nodiscard]] bool holds(Environment& environment) const { return evaluate(environment) == Value::of_truth(true); }
};

}  // namespace hearsay::expr
