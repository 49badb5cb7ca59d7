#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/log/content.h"
#include "store/import/record.h"

namespace hearsay::importing {

/// What a pack's `[import]` table says of the file's fields.
struct FieldRules {
  std::map<std::string, std::string, std::less<>> entity_types;  ///< By the field that holds them.
  std::vector<std::string> events;                               ///< Fields that hold the file's ids.
  /// Lists that match by position. By default, those in which Hearsay's own logs give claims.
  std::vector<std::string> grouped{"facet", "value", "source"};

  static FieldRules read(const Content& pack);
};

/// Throws if the pack's `[import]` table names a field that the file does not have.
void check_field_names(const Content& pack, const Columns& columns);

}  // namespace hearsay::importing
