#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "query/curate/lineage.h"
#include "query/curate/reader.h"

namespace hearsay::curate {

/// One line of an explanation, and those beneath it.
struct Reason {
  enum class Shape : std::uint8_t {
    event,
    repeat,  ///< An event that has a line of its own elsewhere.
    run,     ///< Small events, each the cause of the one before, in one line.
    group,   ///< The lesser of many links from one event, in one line.
  };

  Shape shape = Shape::event;
  std::vector<EventId> events;  ///< One, unless it is a run or a group.
  std::vector<Role> roles;      ///< Of its links with the line above.
  Time time;
  Phrase words;
  bool lacks_trigger = false;  ///< In a simulated history, that means that chance set it off.
  std::size_t left_out = 0;    ///< Links onward that lie past the depth.
  std::vector<Reason> reasons;
};

struct Question {
  Direction direction = Direction::causes;
  std::optional<std::uint8_t> depth;  ///< By default, as deep as fits on a screen.
  bool expand = false;                ///< Gives every event its own line.
};

/// A tree for each root. An event that several paths reach is worded once, on the shortest.
std::vector<Reason> explain(const Reader& reader, std::span<const EventId> roots, const Question& question);

/// One claim of an event, from teller to teller back to where it began: the event first, and each holding
/// only that claim. Throws if the event claims nothing of the facet, or the way is over 1,000 events long.
std::vector<OwnedEvent> trace_claim(const History& history, EventId event, std::string_view facet);

/// One event that carried a claim, holding only that claim.
struct Passing {
  OwnedEvent event;
  EventId source;  ///< The one that it had the claim from. None for where the claim began.
};

/// How one of an event's claims travelled, in log order: the way from where it began to the event, and the
/// first few dozen other events that it reached by the end of that event's segment.
std::vector<Passing> spread_of(const History& history, EventId event, std::string_view facet);

}  // namespace hearsay::curate
