#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

enum class ExportFormat : std::uint8_t { prov, graphml, dot, jsonl, csv, gedcom, twee, md, html };
constexpr auto names_of(ExportFormat /*format*/) {
  return std::to_array<std::string_view>({"prov", "graphml", "dot", "jsonl", "csv", "gedcom", "twee", "md", "html"});
}

/// An event, or the witnesses of a match.
struct Story {
  std::string title;  ///< If empty, the last event gives one.
  std::vector<EventId> events;
};

/// Told how much of one pass over the work is done, from 0 to 1.
using OnProgress = std::function<void(double)>;

/// Writes the stories with all their causes, or without any the whole history. It stops early if `out` fails.
void export_history(const Reader& reader, std::optional<std::vector<Story>> stories, ExportFormat format,
                    std::ostream& out, const OnProgress& on_progress = {});

/// Writes a page for every entity, with an index, the map and the trees, into a folder that is missing or empty.
void export_encyclopedia(const Reader& reader, const std::filesystem::path& folder, const OnProgress& on_progress = {});

}  // namespace hearsay::curate
