#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/expr/code.h"
#include "core/log/event.h"
#include "query/bind/slots.h"
#include "query/syntax/script.h"

// The small core that all of Sift's syntax is lowered to. Patterns that are not recursive have been written out.
namespace hearsay::sift {

// Sift's own types of value, beside the log's. A `Vault` says what their payloads stand for.
inline constexpr Type spell_type{8};
inline constexpr Type chain_type{9};
inline constexpr Type bundle_type{10};  ///< Several witnesses.

struct Atom;
using Body = std::vector<Atom>;

/// The events from `first` through `last`.
struct IdRange {
  std::uint32_t first = 1;
  std::uint32_t last = UINT32_MAX;

  [[nodiscard]] constexpr bool empty() const { return first > last; }
  auto operator<=>(const IdRange&) const = default;
};

/// Something that an event holds.
struct Selector {
  enum class Part : std::uint8_t { field, any_entity, kind };

  Part part = Part::field;
  std::string field;
  /// Grouped lists match at the same position as those of the same `position`.
  std::uint32_t position = 0;

  auto operator<=>(const Selector&) const = default;
};

struct FieldTerm {
  Selector selector;
  Slot value = Slot::none;
  bool is_many = false;  ///< Whether one event may give it several values.
};

struct EventAtom {
  Slot event = Slot::none;
  std::vector<KindId> kinds;  ///< Exactly these, sorted.
  std::vector<FieldTerm> terms;
  IdRange range;
  bool only_reads = false;  ///< `?e.mood`, which does not bind `?e`.
};

/// `earlier` is strictly earlier in the log.
struct OrderAtom {
  Slot earlier = Slot::none;
  Slot later = Slot::none;
  std::optional<Window> window;
};

struct CausalAtom {
  Slot cause = Slot::none;
  Slot effect = Slot::none;
  std::optional<Role> role;
  bool is_path = false;
};

/// When a fact is asked about. For `at`, the slot holds an event, a date or a step; for `during`, a spell.
struct When {
  Tense tense = Tense::present;
  Slot slot = Slot::none;
};

struct FactAtom {
  FactId stored;            ///< None for a fact that Sift defines.
  std::size_t defined = 0;  ///< Otherwise, its place in the program.
  std::vector<Slot> arguments;
  When when;
  Slot spell = Slot::none;
  // The events that bound the spell, as witnesses.
  Slot start = Slot::none;
  Slot end = Slot::none;
};

struct EntityAtom {
  EntityType type{};
  Slot entity = Slot::none;
};

enum class Property : std::uint8_t {
  // Of an event; the first three also of a date.
  year,
  month,
  day,
  date,
  step,
  id,
  // Of a spell. `opens` and `closes` are `start` and `end`, but never absent.
  start,
  end,
  days,
  years,
  steps,
  opens,
  closes,
  length,     ///< Of a chain.
  attribute,  ///< Of an entity.
};

struct PropertyAtom {
  Slot owner = Slot::none;
  Property property = Property::year;
  Slot value = Slot::none;
  FactId attribute;
  When when;
};

/// An expression over slots. With no `result`, it is a condition.
struct ComputeAtom {
  expr::Code code;
  Slot result = Slot::none;
};

struct EqualAtom {
  Slot left = Slot::none;
  Slot right = Slot::none;
};

struct NotAtom {};
struct ChoiceAtom {};

enum class Summary : std::uint8_t { count, sum, mean, min, max };

struct AggregateAtom {
  Summary summary = Summary::count;
  Slots counted;  ///< Matches that agree on these are one match.
  Slot operand = Slot::none;
  Slot result = Slot::none;
};

/// A routine's answers, or with `is_chain`, paths of them.
struct CallAtom {
  std::size_t routine = 0;
  std::vector<Slot> arguments;
  When when;
  Slot witness = Slot::none;
  bool is_chain = false;
  Slot chain = Slot::none;
};

struct Atom {
  std::variant<EventAtom, OrderAtom, CausalAtom, FactAtom, EntityAtom, PropertyAtom, ComputeAtom, EqualAtom, NotAtom,
               ChoiceAtom, AggregateAtom, CallAtom>
      what;
  std::vector<Excerpt> clauses;  ///< Those that it came from.
  std::vector<Body> groups;      ///< Inside a `not`, a choice or an aggregate.

  // Filled in by `wire`. None of these holds a constant.
  Slots mentions;
  Slots shared;  ///< Those that something outside the atom mentions too.
  Slots needs;   ///< Those that must be bound before it runs. An equality needs either side.
  Slots binds;   ///< Those that are bound after it has.

  template <class What>
  [[nodiscard]] const What* as() const {
    return std::get_if<What>(&what);
  }
  template <class What>
  [[nodiscard]] What* as() {
    return std::get_if<What>(&what);
  }
};

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace hearsay::sift
