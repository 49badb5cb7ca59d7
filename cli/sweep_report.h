#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "cli/command.h"
#include "cli/output.h"
#include "query/sweep/results.h"

namespace hearsay::cli {

/// Prints results that have been ranked by `measure`.
void print_ranking(const Console& console, Format format, std::span<const sweep::Result> results,
                   std::string_view measure);

/// Prints how two sweeps differ, and gives `found` if they do.
Exit diff_sweeps(const Console& console, Format format, const std::filesystem::path& before,
                 const std::filesystem::path& after);

}  // namespace hearsay::cli
