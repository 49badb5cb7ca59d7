#include "core/log/catalog.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/error.h"

namespace hearsay {
namespace {

template <class IdType>
IdType id_named(const std::map<std::string, IdType, std::less<>>& ids, std::string_view name) {
  const auto found = ids.find(name);
  return found == ids.end() ? IdType{} : found->second;
}

void widen(Field& field, const Field& other) {
  const auto takes_any_entity = [](const Field& one) {
    return one.types.has(Type::entity) && one.entity_types.empty();
  };
  if (takes_any_entity(field) || takes_any_entity(other)) {
    field.entity_types.clear();
  } else {
    for (const EntityType type : other.entity_types) {
      if (std::ranges::find(field.entity_types, type) == field.entity_types.end()) {
        field.entity_types.push_back(type);
      }
    }
  }
  field.types = field.types | other.types;
}

}  // namespace

std::optional<std::size_t> Kind::find_field(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &Field::name);
  return found == fields.end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - fields.begin())};
}

bool Kind::has_tag(std::string_view tag) const { return std::ranges::find(tags, tag) != tags.end(); }

KindId Catalog::add_kind(Kind kind) {
  const auto [entry, is_new] = kinds_by_name_.emplace(kind.name, kinds_.next_id());
  if (is_new) {
    return kinds_.add(std::move(kind));
  }
  const Kind& known = kinds_[entry->second];
  if (known.extends != kind.extends || names_in(known.fields) != names_in(kind.fields)) {
    throw Error{fmt::format("there is already another kind of event named '{}'", kind.name), "choose another name"};
  }
  return entry->second;
}

KindId Catalog::extend_kind(KindId parent, std::string name, std::vector<Field> extra_fields) {
  Kind kind{.name = std::move(name),
            .extends = parent,
            .fields = kinds_[parent].fields,
            .required_roles = kinds_[parent].required_roles,
            .parties = kinds_[parent].parties};
  std::ranges::move(extra_fields, std::back_inserter(kind.fields));
  return add_kind(std::move(kind));
}

FactId Catalog::add_fact(Fact fact) {
  FactId& id = (fact.is_attribute() ? attributes_by_name_ : facts_by_name_)[fact.name];
  if (!id) {
    id = facts_.add(std::move(fact));
    return id;
  }
  std::vector<Field>& known = facts_[id].parameters;
  invariant(known.size() == fact.parameters.size(), "a fact that is added again has as many parameters");
  for (std::size_t position = 0; position < known.size(); ++position) {
    widen(known[position], fact.parameters[position]);
  }
  return id;
}

EntityType Catalog::add_entity_type(std::string_view name) {
  if (const EntityType known = find_entity_type(name); known != EntityType{}) {
    return known;
  }
  constexpr unsigned most_types = 1'000;
  const unsigned last = entity_types_.empty() ? 0 : static_cast<unsigned>(entity_types_.rbegin()->first);
  if (entity_types_.size() >= most_types) {
    throw Error{fmt::format("'{}' would be one type of entity too many: a history holds {}", name, most_types)};
  }
  return entity_types_.emplace(static_cast<EntityType>(last + 1), name).first->first;
}

void Catalog::add_entity_type(std::string_view name, EntityType code) {
  invariant(code != EntityType{} && entity_types_.emplace(code, name).first->second == name,
            "each type of entity has a code of its own");
}

KindId Catalog::find_kind(std::string_view name) const { return id_named(kinds_by_name_, name); }

FactId Catalog::find_fact(std::string_view name) const { return id_named(facts_by_name_, name); }

FactId Catalog::find_attribute(std::string_view name) const { return id_named(attributes_by_name_, name); }

FactId Catalog::find_view(std::string_view part) const {
  const auto found = views.find(part);
  return found == views.end() ? FactId{} : find_fact(found->second);
}

EntityType Catalog::find_entity_type(std::string_view name) const {
  for (const auto& [code, its_name] : entity_types_) {
    if (its_name == name) {
      return code;
    }
  }
  return {};
}

bool Catalog::is_a(KindId kind, KindId ancestor) const {
  while (kind && kind != ancestor) {
    kind = kinds_[kind].extends;
  }
  return static_cast<bool>(kind);
}

std::vector<KindId> Catalog::family_of(KindId ancestor) const {
  std::vector<KindId> family;
  for (const KindId kind : kinds_.ids()) {
    if (is_a(kind, ancestor)) {
      family.push_back(kind);
    }
  }
  return family;
}

}  // namespace hearsay
