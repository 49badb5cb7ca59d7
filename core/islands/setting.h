#pragma once

#include "core/log/setting.h"

namespace hearsay::islands {

/// An ocean of islands, settled from one ship and followed a year at a time. It is also `Playable`.
const Setting& setting();

}  // namespace hearsay::islands
