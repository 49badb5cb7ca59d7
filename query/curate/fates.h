#pragma once

#include <vector>

#include "query/curate/diff.h"

namespace hearsay::curate {

/// The entities that only one side has, or that married or fared otherwise, matched by their `origin`.
std::vector<Fate> compare_fates(const Side& left, const Side& right);

}  // namespace hearsay::curate
