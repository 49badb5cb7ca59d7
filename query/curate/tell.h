#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "query/curate/prose.h"
#include "query/curate/reader.h"

// Chooses what is worth telling. A `length` is the most sentences to use.
namespace hearsay::curate {

inline constexpr std::size_t usual_tale_length = 10;
inline constexpr std::size_t usual_life_length = 24;

/// Some events, which are all told, with the chief of those that led to them and of those that soon followed.
Tale tell_events(const Reader& reader, std::span<const EventId> events, std::size_t length = usual_tale_length);

/// The life of a person, or the story of anything else.
Tale tell_life(const Reader& reader, Entity entity, std::size_t length = usual_life_length);
/// The same, from candidates in log order that the caller has read: the events about it, and `partings`.
Tale tell_life(const Reader& reader, Entity entity, std::span<const Event> candidates, std::size_t length);
/// The events that a life is chosen from.
std::vector<OwnedEvent> life_events(const Reader& reader, Entity entity);
/// The deaths and departures of parents, spouses and children within someone's lifetime, in log order.
std::vector<EventId> partings(const Reader& reader, Entity entity);

/// A whole history, by the most important event of each stretch of it.
Tale tell_history(const Reader& reader, std::size_t length = usual_life_length);

std::vector<Event> views_of(std::span<const OwnedEvent> events);

}  // namespace hearsay::curate
