#pragma once

#include <cstdint>

#include "core/automata/cast.h"
#include "core/automata/world.h"
#include "core/expr/tree.h"

namespace hearsay::automata {

/// What an expression is written for.
enum class Use : std::uint8_t {
  new_value,  ///< Of the target. Only this may leave anything to chance.
  options,    ///< A list of values for the target.
  objective,
};

struct Context {
  const Member* subject = nullptr;  ///< Whose properties need no entity before them.
  const Member* self = nullptr;     ///< The subject, but for an imagined rule, where it is the agent.
  PropertyId target;
  Use use = Use::new_value;
};

/// Whether it is a call of `count` or `sum`.
bool is_total(const expr::Tree& tree);

/// Binds an expression's names and checks its types, reporting all that is wrong to the cast's problems.
Formula formula_of(const expr::Tree& tree, const Context& context, const Cast& cast);
/// The value of an expression that may read nothing. Absent, once reported, if it has none.
Value constant_of(const expr::Tree& tree, const Cast& cast);

}  // namespace hearsay::automata
