#pragma once

#include "core/log/inspection.h"
#include "core/log/setting.h"
#include "store/history.h"

namespace hearsay {

/// Runs the event's timestep again, from the state before it, and has the rules account for the choice.
/// Nothing is written. Throws if the event is no choice that these rules can explain.
Inspection inspect(const History& history, const Setting& setting, Inspection question);

}  // namespace hearsay
