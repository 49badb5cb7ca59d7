#pragma once

#include <string>
#include <vector>

#include "store/history.h"

namespace hearsay::test {

/// Follows everyone's whereabouts and knowledge from the log alone, without the setting's state, and gives the first
/// few events at which someone is in two places, acts where they are not, or knows what could not have reached them.
std::vector<std::string> audit_islands(const History& history);

}  // namespace hearsay::test
