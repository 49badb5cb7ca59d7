#include <string>

#include "core/islands/events/land.h"
#include "core/islands/events/language.h"
#include "core/islands/state.h"
#include "core/minds/facts.h"

namespace hearsay::islands {
namespace {

using people::declare_attribute;

template <class First, class Second>
void declare_pair(Catalog& catalog, std::string_view name, FactShape shape, std::string_view first,
                  std::string_view second) {
  catalog.add_fact(
      {.name = std::string{name}, .shape = shape, .parameters = {parameter<First>(first), parameter<Second>(second)}});
}

void declare_facts(Catalog& catalog) {
  using enum FactShape;
  declare_pair<PersonId, Site>(catalog, "located", valued, "p", "place");
  declare_pair<PersonId, IslandId>(catalog, "on_island", valued, "p", "island");
  declare_pair<PersonId, HouseId>(catalog, "lives_at", valued, "p", "home");
  declare_pair<PersonId, PersonId>(catalog, "misses", relation, "p", "other");
  declare_pair<PersonId, PersonId>(catalog, "seeks_revenge", valued, "p", "killer");
  declare_pair<PersonId, LanguageId>(catalog, "speaks", relation, "p", "language");
  declare_pair<IslandId, IslandId>(catalog, "archipelago", relation, "island", "anchor");
  declare_pair<SettlementId, IslandId>(catalog, "lies_on", relation, "settlement", "island");
  declare_pair<HouseId, SettlementId>(catalog, "stands_in", valued, "house", "settlement");
  declare_pair<ShipId, SettlementId>(catalog, "docked", valued, "ship", "settlement");
  declare_pair<ShipId, PersonId>(catalog, "commanded_by", valued, "ship", "captain");
  declare_pair<ArtifactId, PersonId>(catalog, "commemorates", relation, "artifact", "p");
  declare_pair<LanguageId, LanguageId>(catalog, "gave_rise_to", relation, "parent", "child");
  declare_pair<LanguageId, IslandId>(catalog, "native_to", relation, "language", "island");
}

template <class... Owners>
void declare_identities(Catalog& catalog) {
  (catalog.add_entity_type<Owners>(), ...);
  (declare_attribute<Id<Owners>, Symbol>(catalog, "name"), ...);
  (declare_attribute<Id<Owners>, double>(catalog, "origin"), ...);
}

template <class Held, class... Owners>
void declare_for_each(Catalog& catalog, std::string_view name) {
  (declare_attribute<Owners, Held>(catalog, name), ...);
}

void declare_attributes(Catalog& catalog) {
  declare_for_each<int, IslandId, SettlementId, ShipId>(catalog, "x");
  declare_for_each<int, IslandId, SettlementId, ShipId>(catalog, "y");
  declare_attribute<IslandId, int>(catalog, "width");
  declare_attribute<IslandId, int>(catalog, "height");
  declare_for_each<Symbol, IslandId, SettlementId, ShipId, ArtifactId, LanguageId>(catalog, "type");
  declare_for_each<int, SettlementId, HouseId, ShipId, LanguageId>(catalog, "founded");
  declare_attribute<IslandId, int>(catalog, "capacity");
  declare_attribute<ShipId, Symbol>(catalog, "condition");
  declare_attribute<ArtifactId, Symbol>(catalog, "inscription");
  declare_attribute<LanguageId, Symbol>(catalog, "world_name");
  declare_attribute<PersonId, bool>(catalog, "violent");
  declare_attribute<PersonId, bool>(catalog, "depressive");
  declare_attribute<PersonId, int>(catalog, "vigor");
  declare_attribute<WhaleId, Symbol>(catalog, "sex");
  declare_attribute<WhaleId, int>(catalog, "tonnes");
  declare_attribute(catalog, "age", parameter<WhaleId>("entity"), parameter<int>("value"), FactShape::age);
}

}  // namespace

void declare_islands(Catalog& catalog) {
  people::declare_people(catalog);
  minds::declare(catalog, people::PersonTag::type);
  declare_identities<OceanTag, IslandTag, WildsTag, SettlementTag, HouseTag, ShipTag, ArtifactTag, LanguageTag,
                     WhaleTag>(catalog);
  declare_kinds<OceanForming, IslandForming, IslandNaming, Founding, Expansion, Annexation, Abandonment, Resettlement,
                Desertion, Famine, HouseBuilding, MovingIn, Trek>(catalog);
  declare_kinds<FirstShip, KeelLaying, Launch, Scrapping, VoyageCall, Enlistment, Captaincy, Embarkation, Passage,
                TurningBack, EmptyStores, Sighting, PassingBy, Landing, Shipwreck, Stranding, Marooning, Mutiny,
                Dereliction, Drift, Sinking, WashingAshore, Find, Inscribing, Burial, ManifestWriting, Weathering,
                WhaleBirth, WhaleMigration, WhaleDeath, WhaleEncounter>(catalog);
  declare_kinds<Disposition, Illness, Recovery, Vigil, Rejection, Affair, Absconding, Attack, Killing, Confession,
                Sentencing, Vow, VowEnd, Parting, Reunion, Grief, Worry, GivingUp, Regret, Reminiscence, Resolution>(
      catalog);
  declare_kinds<LanguageBirth, LanguageSplit, Pidgin, Creolization, LanguageDeath, Acquisition, FluencyChange,
                Innovation, Adoption, DialectShift>(catalog);
  declare_facts(catalog);
  declare_attributes(catalog);
}

}  // namespace hearsay::islands
