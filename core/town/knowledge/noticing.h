#pragma once

#include "core/town/knowledge/world.h"

// A detailed timestep, as minds live it.
namespace hearsay::town {

/// Someone takes stock of themselves, catches up on the days that were not simulated, and has any lapse that is due.
void wake(const Stage& stage, minds::Wits& wits, const Occasion& occasion, PersonId person);

/// Someone notices the place and some of the company, and any ring or gravestone.
void look_around(const Stage& stage, minds::Wits& wits, const Occasion& occasion, const Gathering& gathering,
                 std::size_t position);

}  // namespace hearsay::town
