#include "store/import/pack.h"

#include <fmt/format.h>

#include "core/log/notation.h"

namespace hearsay::importing {

FieldRules FieldRules::read(const Content& pack) {
  FieldRules rules;
  const std::optional<Node> table = pack.root().find("import");
  if (!table) {
    return rules;
  }
  for (const Node& entry : table->entries("entities")) {
    if (!parse_reference(entry.text() + ":1")) {
      throw entry.error("must be one word that names a type of entity, such as \"person\"");
    }
    rules.entity_types[entry.key()] = entry.text();
  }
  for (const Node& field : table->items("events")) {
    rules.events.push_back(field.text());
  }
  if (table->find("grouped")) {
    rules.grouped.clear();
    for (const Node& field : table->items("grouped")) {
      rules.grouped.push_back(field.text());
    }
  }
  return rules;
}

void check_field_names(const Content& pack, const Columns& columns) {
  const std::optional<Node> table = pack.root().find("import");
  if (!table) {
    return;
  }
  const std::vector<std::string> names(columns.names().begin(), columns.names().end());
  for (const Node& entry : table->entries("entities")) {
    std::ignore = entry.key_among("field", names);
  }
  for (const std::string_view list : {"events", "grouped"}) {
    for (const Node& field : table->items(list)) {
      std::ignore = field.one_of("field", names);
    }
  }
}

}  // namespace hearsay::importing
