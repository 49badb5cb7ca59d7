#pragma once

#include <string>
#include <string_view>

#include "core/log/catalog.h"
#include "store/import/record.h"
#include "store/import/survey.h"

namespace hearsay::importing {

inline constexpr std::string_view name_attribute = "name";

/// Adds the clock, kinds and attributes that the survey found. Their types come as values are written.
///
/// A kind keeps its id from the survey, and its fields their positions. Where the file has times of
/// day, each kind has one more field after those, for them.
/// Gives the fact that holds each column of the entity records.
Table<ColumnId, FactId> declare(Catalog& catalog, const Survey& survey, const Columns& columns);

/// The attribute of that name, or for a list, the relation between an entity and each member.
FactId declare_attribute(Catalog& catalog, std::string name, bool is_list);

/// Makes the field's types include that of the value.
void widen(Field& field, Value value);
/// Makes the types of each kind's fields include those of the kinds that extend it.
void widen_ancestors(Catalog& catalog);

}  // namespace hearsay::importing
