#pragma once

#include <memory>

#include "core/islands/state.h"
#include "core/log/game.h"

namespace hearsay::islands {

/// One islander's life, a year at a time.
std::unique_ptr<Game> new_life(const IslandsState& state, Recorder& log, PersonId player);

}  // namespace hearsay::islands
