#include "core/automata/state.h"

#include <algorithm>
#include <string>

#include "core/log/dice.h"

namespace hearsay::automata {

void declare_common(Catalog& catalog) {
  catalog.clock = Clock::steps;
  catalog.add_entity_type<ThingTag>();
  declare_kinds<Appearance, Start, Change>(catalog);
  catalog.extend_kind(catalog.find_kind(Change::kind.name), std::string{intervention_kind});

  catalog.add_fact({.name = "is_a", .parameters = {parameter<ThingId>("owner"), parameter<Symbol>("type")}});
  declare_attribute(catalog, "name", Types::only(Type::text));
  declare_attribute(catalog, "origin", Types::only(Type::number));
}

void declare_attribute(Catalog& catalog, const std::string& name, Types types) {
  catalog.add_fact({
      .name = name,
      .shape = FactShape::attribute,
      .parameters = {parameter<ThingId>("owner"), Field{.name = "value", .types = types}},
  });
}

std::string membership_fact_of(std::string_view list) { return "in_" + std::string{list}; }

WorldState::WorldState(const FoldContext& context)
    : State(context), context_(context), is_a_(context.catalog.find_fact("is_a")) {
  Fold& fold = handlers(Part::world);
  fold.on<Appearance>([this](const Appearance& appearance, const Event&) { appear(appearance); });
  fold.on<Start>([this](const Start& start, const Event& event) {
    hold(start.owner, start.property, start.value, start.members.values(), event);
  });
  const KindId intervention = context.catalog.find_kind(intervention_kind);
  fold.on<Change>([this, intervention](const Change& change, const Event& event) {
    hold(change.owner, change.property, change.value, change.members.values(), event);
    if (event.kind == intervention) {
      ++things_[change.owner].properties[change.property].interventions;
    }
  });
}

void WorldState::save(Part part, SnapshotWriter& out) const {
  if (part == Part::world) {
    out(things_);
  }
}

void WorldState::load(Part part, SnapshotReader& in) {
  if (part == Part::world) {
    in(things_);
  }
}

void WorldState::appear(const Appearance& appearance) {
  things_.grow_to(appearance.owner).label = appearance.label;
  const Key origin = Key::named(context_.symbols[appearance.label]);
  Ledger& ledger = context_.ledger;
  ledger.set(context_.catalog.find_attribute("name"), {appearance.owner}, appearance.name);
  ledger.set(context_.catalog.find_attribute("origin"), {appearance.owner},
             Value::of_number(static_cast<double>(origin.bits)));
  for (const Value type : appearance.types.values()) {
    ledger.begin(is_a_, {appearance.owner, type});
  }
}

void WorldState::hold(ThingId owner, Symbol property, Value value, std::span<const Value> members, const Stamp& stamp) {
  Holding& held = things_[owner].properties[property];
  const auto [attribute, membership] = facts_of(property);
  for (const Value member : held.members) {
    if (std::ranges::find(members, member) == members.end()) {
      context_.ledger.end(membership, {owner, member});
    }
  }
  for (const Value member : members) {
    context_.ledger.begin(membership, {owner, member});
  }
  context_.ledger.set(attribute, {owner}, value);
  held.value = value;
  held.members.assign(members.begin(), members.end());
  held.event = stamp.id;
  held.step = stamp.time.step;
}

WorldState::Shown WorldState::facts_of(Symbol property) {
  Shown& shown = shown_.grow_to(property);
  if (!shown.attribute) {
    const std::string_view name = context_.symbols[property];
    shown = {context_.catalog.find_attribute(name), context_.catalog.find_fact(membership_fact_of(name))};
  }
  return shown;
}

}  // namespace hearsay::automata
