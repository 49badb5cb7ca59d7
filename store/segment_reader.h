#pragma once

#include <cstdint>
#include <optional>

#include "core/log/symbols.h"
#include "store/database.h"
#include "store/segment.h"
#include "store/timeline.h"

// A segment's values, from schema/segment.fbs. Each is checked against the segment's summary.
namespace hearsay {

Segment read_summary(const Database& database, std::uint32_t number, const Catalog& catalog);
std::vector<KindId> read_kinds(const Database& database, const Segment& segment);
/// Reuses the room that `links` has.
void read_links(const Database& database, const Segment& segment, Links& links);
Timeline read_timeline(const Database& database, const Segment& segment);
std::vector<Entity> read_entities(const Database& database, const Segment& segment);
void read_symbols(const Database& database, const Segment& segment, Symbols& symbols);
void read_changes(const Database& database, const Segment& segment, FactId fact, Changes& changes);
/// Nothing, if other rules made it. The segment lists the part among its snapshots.
std::optional<Bytes> read_snapshot(const Database& database, const Segment& segment, Part part,
                                   std::uint32_t rules_version);

}  // namespace hearsay
