#pragma once

#include <span>

#include "core/minds/wits.h"

// How beliefs pass from mind to mind.
namespace hearsay::minds {

/// One side of a conversation.
struct Turn {
  Entity speaker;
  Entity listener;
  Entity place;
  EventId occasion;
  std::span<const Entity> company;  ///< Who might overhear. It may include the two themselves.
};

/// The speaker brings up a few subjects that matter to the pair, and may lie about one.
void talk(Wits& wits, const Turn& turn, Dice& dice);

/// The speaker tells what they believe of these facets of a subject, as news that is not doubted. They
/// leave out what they have not learned since the `happening` that changed it.
EventId break_news(Wits& wits, const Turn& turn, Entity subject, FacetSet facets, EventId happening);

/// How far a listener takes someone's word. For a stranger it is 1.
double trust_in(const Wits& wits, Entity listener, Entity speaker);

/// The weight of something heard, given that trust and how sure the speaker sounded.
Strength strength_of_hearsay(Strength usual, double trust, double conviction);

}  // namespace hearsay::minds
