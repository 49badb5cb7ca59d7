#pragma once

#include "query/bind/sort.h"
#include "query/syntax/script.h"
#include "store/facts.h"

namespace hearsay::sift {

/// Whether the tree is a number, text, a truth value, a date, a reference or a bare word.
bool is_literal(const Tree& tree);
/// The type that a literal has where nothing is expected of it.
Type natural_type(const Tree& literal, const Catalog& catalog);

/// The value of a literal, where one of a sort is expected. It throws for an entity that the history lacks, and
/// for a bare word that its field never holds, unless that is in a stock pattern, which must suit any history.
Value literal_value(const Script& script, const Tree& literal, const Sort& expected, const Facts& facts,
                    Symbols& symbols);

}  // namespace hearsay::sift
