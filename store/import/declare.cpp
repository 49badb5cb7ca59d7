#include "store/import/declare.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"

namespace hearsay::importing {
namespace {

/// A name for a field that the import adds, which gives way to any of the file's own.
std::string unused_name(std::string name, const Columns& columns) {
  while (columns.has(name)) {
    name.insert(0, "source_");
  }
  return name;
}

std::string name_for_ids(const Columns& columns) {
  return columns.has(source_id_field) ? unused_name("file_id", columns) : std::string{source_id_field};
}

Kind kind_from(const KindShape& found, const Survey& survey, const Columns& columns) {
  const std::vector<Shape::Member>& members = found.shape.members();
  const bool in_step = std::ranges::all_of(members, &Shape::Member::in_step);
  Kind kind{.name = found.name, .extends = found.extends};
  for (const Shape::Member& member : members) {
    kind.fields.push_back({.name = member.column == id_column ? name_for_ids(columns) : columns[member.column],
                           .is_list = member.is_list,
                           .is_grouped = member.is_grouped && in_step});
  }
  if (survey.has_times_of_day()) {
    kind.fields.push_back({.name = unused_name("seconds", columns)});
  }
  return kind;
}

}  // namespace

FactId declare_attribute(Catalog& catalog, std::string name, bool is_list) {
  if (is_list && catalog.find_kind(name)) {
    throw Error{fmt::format("'{}' is both a kind of event and a list in an entity record", name),
                fmt::format("give the list another name, with --map FIELD={}", name)};
  }
  return catalog.add_fact({.name = std::move(name),
                           .shape = is_list ? FactShape::relation : FactShape::attribute,
                           .parameters = {{.name = "entity", .types = Types::only(Type::entity)}, {.name = "value"}}});
}

Table<ColumnId, FactId> declare(Catalog& catalog, const Survey& survey, const Columns& columns) {
  catalog.clock = survey.clock();
  for (const KindShape& found : survey.kinds()) {
    catalog.add_kind(kind_from(found, survey, columns));
  }
  Table<ColumnId, FactId> facts;
  for (const Shape::Member& member : survey.attributes().members()) {
    const std::string& name = columns[member.column];
    facts.grow_to(member.column) =
        declare_attribute(catalog, fold_case(name) == name_attribute ? fold_case(name) : name, member.is_list);
  }
  return facts;
}

void widen_ancestors(Catalog& catalog) {
  // A kind comes after its parent, so each is whole by the time that it is passed up.
  for (KindId id = catalog.kinds().next_id().previous(); id; id = id.previous()) {
    const Kind& kind = catalog[id];
    for (std::size_t position = 0; kind.extends && position < kind.fields.size(); ++position) {
      Field& inherited = catalog[kind.extends].fields[position];
      inherited.types = inherited.types | kind.fields[position].types;
      for (const EntityType type : kind.fields[position].entity_types) {
        widen(inherited, Entity{type, 0});
      }
    }
  }
}

void widen(Field& field, Value value) {
  if (!value.present()) {
    return;
  }
  field.types = field.types | Types::only(value.type());
  if (value.type() == Type::entity &&
      std::ranges::find(field.entity_types, value.entity().type) == field.entity_types.end()) {
    field.entity_types.push_back(value.entity().type);
  }
}

}  // namespace hearsay::importing
