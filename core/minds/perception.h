#pragma once

#include <span>

#include "core/minds/wits.h"

// How true beliefs start. Each rule gives the event that it recorded, or "none".
namespace hearsay::minds {

/// Who is looking at what, and where.
struct Sight {
  Entity observer;
  Entity subject;
  Entity place;
};

/// What can be seen of a subject just now.
struct InView {
  Entity subject;
  FacetSet visible;
};

/// Records the laws of memory, unless they are in force. It comes before any other rule of minds.
void awaken(Wits& wits);

/// Brings what someone believes of themselves up to date, and renews what has faded.
EventId reflect(Wits& wits, Entity person);
/// Notices the more salient of what can be seen of each subject, and gives the last observation.
EventId observe(Wits& wits, Entity observer, Entity place, std::span<const InView> views, Dice& dice);
/// Sees something that nobody could miss or doubt, as it happens.
EventId behold(Wits& wits, const Sight& sight, FacetSet facets, EventId happening);
/// Reads all that an artifact says of its subject, if any of it is new.
EventId examine(Wits& wits, const Sight& sight, Value artifact, FacetSet inscribed);
/// Learns some of what would have been learned on the days that were not simulated.
EventId implant(Wits& wits, Entity owner, Entity subject, Dice& dice);

/// Finds out any lie about the subject that this evidence has just overturned.
void expose_lies(Wits& wits, Entity owner, Entity subject, EventId proof);

}  // namespace hearsay::minds
