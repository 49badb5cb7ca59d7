#pragma once

#include "core/automata/cast.h"
#include "core/automata/syntax.h"

namespace hearsay::automata {

/// Warns of what is allowed but probably a slip, such as an unused property.
void warn_of_slips(const syntax::File& file, const Cast& cast);

}  // namespace hearsay::automata
