#pragma once

#include "core/automata/cast.h"
#include "core/automata/syntax.h"

namespace hearsay::automata {

/// Gives the world the sentence of each `tell`, reporting any that a reader of its history could not use.
void add_sentences(const syntax::File& file, const Cast& cast);

}  // namespace hearsay::automata
