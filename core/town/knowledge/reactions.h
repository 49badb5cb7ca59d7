#pragma once

#include "core/minds/gossip.h"
#include "core/town/knowledge/world.h"

namespace hearsay::town {

/// Whoever learns of a death, a wedding or the like comes to believe what follows from it.
void take_in_news(const Stage& stage, minds::Wits& wits, const minds::Tidings& tidings, Entity place);

/// A spouse who learns of an affair has it out. Someone who hears that one of their own was harmed
/// may hold it against whomever the tale blames.
void act_on_news(const Stage& stage, const minds::Tidings& tidings);

}  // namespace hearsay::town
