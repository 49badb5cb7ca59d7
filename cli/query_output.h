#pragma once

#include <cstdint>
#include <optional>

#include "cli/output.h"
#include "query/sift.h"

namespace hearsay::cli {

void print_plan(sift::Query& query, sift::Wish wish, Format format, const Console& console);

/// Prints a query's rows in the format that the arguments ask for, or on stderr why it has none.
/// With `most_shown`, text shows only that many rows, and then the total.
void print_rows(sift::Query& query, const Arguments& arguments, const Console& console,
                std::optional<std::uint64_t> most_shown = {});

}  // namespace hearsay::cli
