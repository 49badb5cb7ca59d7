#pragma once

#include "core/minds/wits.h"

// How beliefs decay.
namespace hearsay::minds {

/// Has the lapse of memory that has fallen due, if one has, and forgets whoever matters least to a mind that is full.
void tend_memory(Wits& wits, Entity owner);

}  // namespace hearsay::minds
