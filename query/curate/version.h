#pragma once

#include <cstddef>
#include <span>

#include "query/curate/tell.h"

// One character's version of things: only what they did, saw or were told, and as they were told it.
// It rests on the facts that play `knowledge` and `misattribution`, and throws for a history that has neither.
namespace hearsay::curate {

/// Some events with what led to them and followed, and then how the teller came to know.
Tale tell_events_as(const Reader& reader, Entity teller, std::span<const EventId> events, std::size_t length);

Tale tell_life_as(const Reader& reader, Entity teller, Entity entity, std::size_t length);

}  // namespace hearsay::curate
