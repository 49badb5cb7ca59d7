#pragma once

#include <string_view>

#include "core/log/fields.h"
#include "core/log/kinds.h"

// What happens in any world. Each property adds a kind of its own, which extends `change`.
namespace hearsay::automata {

struct ThingTag {
  static constexpr EntityType type{1};
  static constexpr std::string_view name = "thing";
};
/// An entity of a world, as its history knows it.
using ThingId = Id<ThingTag>;

struct Appearance {
  static constexpr KindSpec kind{.name = "appearance"};
  ThingId owner;
  Symbol label;  ///< What the world's file calls it.
  Symbol name;
  List<Symbol> types;
  HEARSAY_FIELDS(owner, label, name, types)
};

/// A property's first value. A list's `value` is its members as one text, since an attribute holds one value.
struct Start {
  static constexpr KindSpec kind{.name = "start"};
  ThingId owner;
  Symbol property;
  Value value;
  List<Value> members;
  HEARSAY_FIELDS(owner, property, value, members)
};

struct Change {
  static constexpr KindSpec kind{.name = "change"};
  ThingId owner;
  Symbol property;
  Value value;
  List<Value> members;
  Value previous;
  Symbol direction;  ///< For a number, "up" or "down".
  HEARSAY_FIELDS(owner, property, value, members, previous, direction)
};

/// A change that came from outside the world, by `--set`. It has the fields of a `Change`.
inline constexpr std::string_view intervention_kind = "intervention";

}  // namespace hearsay::automata
