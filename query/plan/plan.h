#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/bind/atoms.h"

namespace hearsay::sift {

/// What another event says of where an event may lie.
struct Limit {
  Slot other = Slot::none;
  bool is_upper = false;         ///< The event comes before the other.
  bool is_strict = true;         ///< It may not be the other.
  std::optional<Window> window;  ///< How far from the other it may be.
};

struct Stage;
/// Nested loops, the outermost first.
using Plan = std::vector<Stage>;

struct Stage {
  enum class Action : std::uint8_t {
    atom,      ///< Runs its atom, with `inner` for any groups.
    compare,   ///< Tests that `subject` lies within the limits.
    barrier,   ///< Sets its atom's event to the nearest one past the limit: the bound that an `unless` puts on a range.
    exists,    ///< Goes on once if `inner` has a match.
    distinct,  ///< Goes on once for each combination of `slots` for which any `inner` has a match.
    thin,      ///< The same, only to save work, so it gives up if it finds few repeats.
  };

  Action action = Action::atom;
  const Atom* atom = nullptr;
  Slots known;  ///< Those of the atom's slots that are bound before it.
  Slots fresh;  ///< Those that it may set.
  Slot subject = Slot::none;
  std::vector<Limit> limits;  ///< On `subject`, or for a fact, on some moment of its spell.
  Slots slots;
  std::vector<Plan> inner;
  /// For an event that nothing later reads: of events with equal values, the first is enough.
  bool first_only = false;
  /// For a look-up that is expected to be rare: it may put off its rows, keeping `slots`, and answer them together.
  bool may_put_off = false;
  IdRange moments;  ///< For a fact: the events that its time may be.

  std::vector<Excerpt> clauses;
  double rows_in = 1;  ///< Estimates.
  double rows_out = 1;
  mutable std::uint64_t survivors = 0;  ///< Counted as it runs.
};

}  // namespace hearsay::sift
