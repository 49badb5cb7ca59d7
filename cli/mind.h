#pragma once

#include "cli/command.h"
#include "query/curate/reader.h"

namespace hearsay::cli {

/// `show ENTITY --mind`, in the format that was asked for.
void show_mind(const Arguments& arguments, const curate::Reader& reader, Moment moment, const Console& console);

}  // namespace hearsay::cli
