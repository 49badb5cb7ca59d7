#pragma once

#include "query/bind/program.h"
#include "query/tables/calendar.h"

namespace hearsay::sift {

/// Gives each event and fact atom what the atoms beside it say, so that less is read: `?e.mood` becomes one of the
/// event's fields, `?p = person:12` a constant, and `?e.year < 1900` a range of the log.
void push_down(Program& program, const Calendar& calendar);

}  // namespace hearsay::sift
