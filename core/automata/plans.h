#pragma once

#include <cstddef>
#include <vector>

#include "core/automata/cast.h"
#include "core/automata/syntax.h"
#include "core/automata/world.h"

namespace hearsay::automata {

/// The positions, among the world's rules, of those that set each property.
using Writers = Table<PropertyId, std::vector<std::size_t>>;
Writers writers_of(const World& world);

/// Works out what an agent runs in its head for the choice at `position`, once the world has all its rules.
void make_plan(std::size_t position, const Member& agent, const syntax::Mind& mind, const Writers& writers,
               const Cast& cast);

}  // namespace hearsay::automata
