#include "query/bind/names.h"

#include <fmt/format.h>

#include <array>

#include "core/log/notation.h"

namespace hearsay::sift {
namespace {

struct BuiltIn {
  std::string_view name;
  Types owners;
  Property property;
  Type type = Type::number;
  bool needs_calendar = false;
};

constexpr Types dated = Types::only(Type::event) | Types::only(Type::date);
constexpr std::array<BuiltIn, 12> built_ins{{{"year", dated, Property::year, Type::number, true},
                                             {"month", dated, Property::month, Type::number, true},
                                             {"day", dated, Property::day, Type::number, true},
                                             {"date", Types::only(Type::event), Property::date, Type::date, true},
                                             {"step", Types::only(Type::event), Property::step},
                                             {"id", Types::only(Type::event), Property::id},
                                             {"start", Types::only(spell_type), Property::start, Type::event},
                                             {"end", Types::only(spell_type), Property::end, Type::event},
                                             {"days", Types::only(spell_type), Property::days, Type::number, true},
                                             {"years", Types::only(spell_type), Property::years, Type::number, true},
                                             {"steps", Types::only(spell_type), Property::steps},
                                             {"length", Types::only(chain_type), Property::length}}};

Place place_of(const Script& script, std::size_t offset) { return Excerpt{&script, offset}.place(); }

/// `gift(amount:12)` was read as the entity `amount:12`.
Argument with_field(const Script& script, const Argument& argument) {
  if (argument.field) {
    return argument;
  }
  const Tree& value = argument.value;
  if (value.form != Form::reference) {
    throw script.source().error(value.begin, "an event's arguments need field names",
                                "Write 'field: value', or 'with: value' for any field that holds an entity.");
  }
  const std::size_t colon = value.text.find(':');
  Tree number{.offset = value.offset + colon + 1, .begin = value.offset + colon + 1, .end = value.end};
  number.number = std::strtod(value.text.c_str() + colon + 1, nullptr);
  return {Name{value.text.substr(0, colon), value.offset}, std::move(number)};
}

}  // namespace

std::vector<KindId> Names::all_kinds() const {
  std::vector<KindId> kinds;
  std::ranges::copy(catalog_->kinds().ids(), std::back_inserter(kinds));
  return kinds;
}

Sort Names::sort_of(const Field& field, Sort::Origin origin) const {
  Sort sort{field.types, {}, {origin}};
  // A setting declares which entities a field may hold. An import only saw which it happened to.
  for (const EntityType type : facts_->setting() != nullptr ? field.entity_types : std::vector<EntityType>{}) {
    sort.entity_types.insert(catalog_->entity_types().at(type));
  }
  return sort;
}

Sort Names::sort_of(EntityType type) const {
  Sort sort = sort_of({.types = Types::only(Type::entity), .entity_types = {type}}, {});
  sort.origins.clear();
  return sort;
}

Sort Names::parameter(FactId fact, std::size_t position) const {
  return sort_of((*catalog_)[fact].parameters[position], {.fact = fact, .position = position});
}

const Callee& Names::callee(const Script& script, const Call& call) {
  const auto known = callees_.find(&call);
  return known != callees_.end() ? known->second : callees_.emplace(&call, resolve(script, call)).first->second;
}

Callee Names::resolve(const Script& script, const Call& call) const {
  const Name& name = call.names[0];
  std::optional<std::size_t> parameters;
  const auto fits = [&](std::size_t count) {
    parameters = parameters.value_or(count);
    return may_call(call, count);
  };
  if (const Declaration* found = glossary_->find(name.text, script.is_stock);
      found != nullptr && fits(found->parameters.size())) {
    return {.declaration = found};
  }
  if (const FactId fact = catalog_->find_fact(name.text); fact && fits((*catalog_)[fact].parameters.size())) {
    return {.fact = fact};
  }
  if (const EntityType type = catalog_->find_entity_type(name.text); type != EntityType{} && fits(1)) {
    return {.entity_type = type};
  }
  if (call.names.size() == 1 && !name.is_tag && !name.is_keyword("any") && !catalog_->find_kind(name.text)) {
    refuse(script, call, parameters);
  }
  return events(script, call);
}

void Names::refuse(const Script& script, const Call& call, std::optional<std::size_t> parameters) const {
  const Name& name = call.names[0];
  if (parameters && may_call(call, call.arguments.size())) {
    throw script.source().error(name.offset,
                                fmt::format("'{}' takes {} argument{}, not {}", name.text, *parameters,
                                            *parameters == 1 ? "" : "s", call.arguments.size()),
                                "Write _ for one that may be anything.");
  }
  if (parameters) {
    throw script.source().error(name.offset, fmt::format("'{}' is no event, so it has no fields", name.text),
                                "Give its arguments in order, without names.");
  }
  std::vector<std::string> known = names_in(catalog_->kinds());
  for (const Fact& fact : catalog_->facts()) {
    if (!fact.is_attribute()) {
      known.push_back(fact.name);
    }
  }
  for (const Declaration* declaration : glossary_->visible()) {
    known.push_back(declaration->name.text);
  }
  for (const auto& [type, type_name] : catalog_->entity_types()) {
    known.push_back(type_name);
  }
  known.emplace_back("distinct");
  throw unknown_name("kind, fact or pattern", name.text, known, place_of(script, name.offset));
}

std::vector<KindId> Names::kinds_named(const Script& script, const Name& name) const {
  if (name.is_keyword("any")) {
    return all_kinds();
  }
  if (!name.is_tag) {
    if (const KindId kind = catalog_->find_kind(name.text)) {
      return catalog_->family_of(kind);
    }
    throw unknown_name("kind", name.text, names_in(catalog_->kinds()), place_of(script, name.offset));
  }
  std::vector<KindId> kinds = all_kinds();
  std::erase_if(kinds, [&](KindId kind) { return !(*catalog_)[kind].has_tag(name.text); });
  if (kinds.empty()) {
    std::set<std::string> tags;
    for (const Kind& kind : catalog_->kinds()) {
      tags.insert(kind.tags.begin(), kind.tags.end());
    }
    throw unknown_name("tag", name.text, std::vector(tags.begin(), tags.end()), place_of(script, name.offset));
  }
  return kinds;
}

Callee Names::events(const Script& script, const Call& call) const {
  std::set<KindId> named;
  for (const Name& name : call.names) {
    std::ranges::copy(kinds_named(script, name), std::inserter(named, named.end()));
  }
  Callee callee{.is_event = true, .event = Sort::of(Type::event), .kinds = {named.begin(), named.end()}};
  callee.event.kinds = callee.kinds;
  std::map<std::string, std::uint32_t> times_named;
  for (const Argument& written : call.arguments) {
    Argument argument = with_field(script, written);
    const Name& name = *argument.field;
    std::optional<Reading> reading = field(callee.event.kinds, name);
    if (!reading) {
      throw unknown_name("field", name.text, field_names(callee.event.kinds), place_of(script, name.offset));
    }
    std::erase_if(callee.kinds, [&](KindId kind) { return !std::ranges::binary_search(reading->kinds, kind); });
    reading->term.selector.position = times_named[name.text]++;
    callee.fields.push_back({reading->term, reading->sort, std::move(argument.value)});
  }
  return callee;
}

std::optional<Reading> Names::field(const std::vector<KindId>& kinds, const Name& name) const {
  const bool is_with = name.is_keyword("with");
  Reading reading{.term = {{is_with ? Selector::Part::any_entity : Selector::Part::field, name.text}}};
  for (const KindId kind : kinds) {
    const std::vector<Field>& fields = (*catalog_)[kind].fields;
    const std::size_t before = reading.sort.origins.size();
    for (std::size_t position = 0; position < fields.size(); ++position) {
      if (is_with ? fields[position].types.has(Type::entity) : fields[position].name == name.text) {
        reading.sort = either(std::move(reading.sort), sort_of(fields[position], {.kind = kind, .position = position}));
        reading.term.is_many = reading.term.is_many || fields[position].is_list;
      }
    }
    if (reading.sort.origins.size() > before) {
      reading.kinds.push_back(kind);
    }
  }
  if (is_with) {
    reading.sort = Sort::of(Type::entity);
    reading.term.is_many = true;
  }
  return reading.kinds.empty() && !is_with ? std::nullopt : std::optional{reading};
}

std::vector<std::string> Names::field_names(const std::vector<KindId>& kinds) const {
  std::set<std::string> names{"with"};
  for (const KindId kind : kinds) {
    std::ranges::copy(names_in((*catalog_)[kind].fields), std::inserter(names, names.end()));
  }
  return {names.begin(), names.end()};
}

std::optional<Reading> Names::of_event(const std::string& name, const Sort& owner) const {
  const std::vector<KindId> kinds = owner.kinds.empty() ? all_kinds() : owner.kinds;
  if (name == "kind") {
    return Reading{.sort = {Types::only(Type::text), {}, {{}}}, .term = {{Selector::Part::kind}}, .kinds = kinds};
  }
  if ((name == "year" || name == "date") && catalog_->clock == Clock::calendar) {
    return std::nullopt;
  }
  std::optional<Reading> reading = field(kinds, {.text = name, .is_backticked = true});
  return reading ? reading : field(kinds, {name});
}

std::optional<Reading> Names::of_entity(const std::string& name, const Sort& owner) const {
  const FactId attribute = catalog_->find_attribute(name);
  const FactId id = attribute ? attribute : catalog_->find_fact(name);
  if (!id || (*catalog_)[id].parameters.size() != 2 || !owner.may_be(Type::entity) || !owner.fits(parameter(id, 0))) {
    return std::nullopt;
  }
  return Reading{(*catalog_)[id].shape == FactShape::age ? Sort::of(Type::number) : parameter(id, 1),
                 attribute ? std::optional{Property::attribute} : std::nullopt, id};
}

std::vector<Reading> Names::member(const Script& script, const Tree& member, const Sort& owner) const {
  std::vector<Reading> readings;
  const auto* const built_in = std::ranges::find(built_ins, member.text, &BuiltIn::name);
  if (std::optional<Reading> field = owner.may_be(Type::event) ? of_event(member.text, owner) : std::nullopt) {
    readings.push_back(std::move(*field));
  } else if (built_in != built_ins.end() && owner.fits({built_in->owners})) {
    if (built_in->needs_calendar && catalog_->clock != Clock::calendar) {
      throw script.source().error(member.offset, "this history counts steps, and has no dates",
                                  "Use an event's .step, or a spell's .steps.");
    }
    readings.push_back({Sort::of(built_in->type), built_in->property});
  }
  if (std::optional<Reading> attribute = of_entity(member.text, owner)) {
    readings.push_back(std::move(*attribute));
  }
  if (!readings.empty()) {
    return readings;
  }
  const std::vector<std::string> known = member_names(owner);
  if (known.empty() || (owner.may_be(Type::entity) && catalog_->find_attribute(member.text))) {
    throw script.source().error(member.offset,
                                fmt::format("this is {}, which has no '{}'", describe(owner), member.text));
  }
  throw unknown_name(owner.types == Types::only(Type::entity) ? "attribute" : "field", member.text, known,
                     place_of(script, member.offset));
}

std::vector<std::string> Names::member_names(const Sort& owner) const {
  std::vector<std::string> known;
  if (owner.may_be(Type::event)) {
    known = field_names(owner.kinds.empty() ? all_kinds() : owner.kinds);
    known.emplace_back("kind");
  }
  for (const BuiltIn& built_in : built_ins) {
    if (owner.fits({built_in.owners})) {
      known.emplace_back(built_in.name);
    }
  }
  for (const Fact& fact : catalog_->facts()) {
    if (fact.is_attribute() && of_entity(fact.name, owner)) {
      known.push_back(fact.name);
    }
  }
  return known;
}

}  // namespace hearsay::sift
