#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/automata/world.h"

namespace hearsay::automata {

/// A rule for `to` may read `from`.
struct Link {
  PropertyId from;
  PropertyId to;
  bool is_foreseen = false;  ///< Only an agent's lookahead reads it.
};

/// Each link between two different properties, sorted by `from` and then `to`.
std::vector<Link> links_of(const World& world);

struct Influence {
  PropertyId property;
  std::size_t reach = 0;   ///< How many other properties it bears on, through any number of rules.
  std::size_t direct = 0;  ///< How many have a rule that reads it.
  bool has_rule = false;
};

/// Every property, the most influential first. One near the top with no rule is the best place to add one.
std::vector<Influence> rank_by_influence(const World& world);

/// A line for each property that influences others: "a.x -> b.y, c.z".
std::string graph_as_text(const World& world);
/// For Graphviz, with a box around each entity.
std::string graph_as_dot(const World& world);

}  // namespace hearsay::automata
