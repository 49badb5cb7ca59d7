#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <vector>

#include "store/history.h"

namespace hearsay::curate {

using EventVisitor = std::function<bool(const Event&)>;
/// Visits some events in log order, until the visitor gives false. It may be run more than once.
using EventSource = std::function<void(const EventVisitor&)>;

EventSource events_of(const History& history, Scan scan);
/// For sorted ids. It holds only one segment's events at a time.
EventSource events_of(const History& history, std::vector<EventId> ids);

enum class Listing : std::uint8_t { json_array, json_lines, csv };

/// Streams events as records. It stops early if `out` fails. `kinds` are those that a table needs columns for.
void write_listing(const History& history, const EventSource& events, Listing listing,
                   const std::optional<std::vector<KindId>>& kinds, std::ostream& out);

}  // namespace hearsay::curate
