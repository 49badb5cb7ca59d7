#include "core/town/town.h"

namespace hearsay::town {
namespace {

using people::declare_attribute;

template <class Held>
void declare_link(Catalog& catalog, const char* name, const char* held, FactShape shape) {
  catalog.add_fact({.name = name, .shape = shape, .parameters = {parameter<PersonId>("p"), parameter<Held>(held)}});
}

/// What anything that is drawn on the map has.
template <class Thing>
void declare_mapped(Catalog& catalog) {
  declare_attribute<Thing, Symbol>(catalog, "name");
  declare_attribute<Thing, Symbol>(catalog, "type");
  declare_attribute<Thing, double>(catalog, "origin");
  for (const char* name : {"x", "y", "width", "height"}) {
    declare_attribute<Thing, int>(catalog, name);
  }
}

void declare_town_facts(Catalog& catalog) {
  catalog.add_fact({.name = "open", .parameters = {parameter<BusinessId>("business")}});
  catalog.add_fact({.name = "lovers", .parameters = {parameter<PersonId>("a"), parameter<PersonId>("b")}});
  declare_link<BusinessId>(catalog, "works_at", "business", FactShape::valued);
  declare_link<BusinessId>(catalog, "owns", "business", FactShape::relation);
  declare_link<HomeId>(catalog, "lives_at", "home", FactShape::valued);
  declare_link<HomeId>(catalog, "owns_home", "home", FactShape::relation);
  declare_link<ArtifactId>(catalog, "holds", "artifact", FactShape::relation);
}

void declare_town_attributes(Catalog& catalog) {
  declare_attribute<TownId, Symbol>(catalog, "name");
  declare_attribute<TownId, double>(catalog, "origin");
  declare_mapped<StreetId>(catalog);
  declare_mapped<LotId>(catalog);
  declare_mapped<HomeId>(catalog);
  declare_mapped<BusinessId>(catalog);
  declare_attribute<BusinessId, Symbol>(catalog, "address");
  declare_attribute<BusinessId, Symbol>(catalog, "trade");
  declare_attribute<BusinessId, int>(catalog, "founded");
  declare_attribute<PersonId, Symbol>(catalog, "vocation");
  for (const char* name : {"name", "type", "inscription"}) {
    declare_attribute<ArtifactId, Symbol>(catalog, name);
  }
  declare_attribute<ArtifactId, double>(catalog, "origin");
}

}  // namespace

void declare_town(Catalog& catalog) {
  people::declare_people(catalog);
  people::declare_appearance(catalog);
  catalog.add_entity_type<BusinessTag>();
  catalog.add_entity_type<HomeTag>();
  catalog.add_entity_type<LotTag>();
  catalog.add_entity_type<StreetTag>();
  catalog.add_entity_type<ArtifactTag>();
  catalog.add_entity_type<TownTag>();
  declare_kinds<Settlement, StreetSurvey, LotSurvey, Construction, Purchase, Move, Inheritance, Demolition, Founding,
                Vacancy, Hire, Succession, Setback, Recovery, Closure, JobLoss, Retirement, ComingOfAge, Enrolment,
                Graduation, Rejection, Affair, AffairEnd, Discovery, Burial, Engraving, Bequest, RingGiving>(catalog);
  declare_town_facts(catalog);
  declare_town_attributes(catalog);
}

}  // namespace hearsay::town
