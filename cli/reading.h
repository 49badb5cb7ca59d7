#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/output.h"
#include "query/curate/listing.h"
#include "store/history.h"

// What the commands that read a history share.
namespace hearsay::cli {

using Rows = std::vector<std::vector<std::string>>;

/// The end of the date that an option gives, or without it the end of the history.
Moment moment_by(const Arguments& arguments, std::string_view option, const History& history);
/// The point just before the date that an option gives, or without it the start of the history.
Moment moment_before(const Arguments& arguments, std::string_view option, const History& history);
/// The event that `12` or `#12` names, and nothing for other text. Throws if the history lacks it.
std::optional<EventId> event_named(std::string_view text, const History& history);
/// Those kinds and the ones that extend them, sorted. Throws for a name that the catalog lacks.
std::vector<KindId> kinds_named(std::span<const std::string> names, const Catalog& catalog);

/// For any format but text.
curate::Listing listing_for(Format format);
/// The first row is the header.
void print_csv(const Console& console, const Rows& rows);
/// JSON objects, as an array or one to a line.
void print_objects(const Console& console, Format format, std::span<const std::string> objects);
void print_heading(const Console& console, std::string_view text);
/// Text that is already printable, broken at spaces on a terminal, with each line indented and ended.
std::string wrapped(const Console& console, std::string_view text, std::size_t indent = 0);
/// The rule that leads to a line of a tree, and the one that runs beside all beneath that line.
std::pair<std::string, std::string> tree_rules(const std::string& above, bool is_last);

}  // namespace hearsay::cli
