#include "core/islands/fold/folder.h"

namespace hearsay::islands {
namespace {

/// Ships, from the keel to the sea bed.
class ShipFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const FirstShip& first, const Event& event) {
    add_ship({.key = Key{first.origin}, .name = first.name, .position = {first.x, first.y}}, event);
  }
  void apply(const KeelLaying& keel, const Event& event) {
    add_ship({.key = Key{keel.origin},
              .name = keel.name,
              .builder = keel.builder,
              .launch_year = mark(event).year + keel.years},
             event);
    dock(keel.ship, keel.settlement);
  }
  void apply(const Launch& launch, const Event& event) {
    ++world.islanders[launch.builder].ships_built;
    world.islanders[launch.builder].last_launch = event.id;
    enter(launch.ship, ShipState::in_port, event);
  }
  void apply(const Scrapping& scrapping, const Event& event) {
    undock(scrapping.ship);
    enter(scrapping.ship, ShipState::scrapped, event);
  }

  void apply(const Captaincy& captaincy, const Event& event) {
    world.ships[captaincy.ship].captain = captaincy.captain;
    world.ships[captaincy.ship].captaincy = event.id;
    Islander& captain = world.islanders[captaincy.captain];
    ++captain.captaincies;
    EventId& first = world.islanders.vitals(captaincy.captain).first_captaincy;
    first = first ? first : event.id;
    captain.last_captaincy = event.id;
    ledger.set(commanded_by_, {captaincy.ship}, captaincy.captain);
  }
  void apply(const people::Death& death, const Event& /*event*/) {
    if (const ShipId ship = world.site_of(death.person).ship(); ship && world[ship].captain == death.person) {
      ledger.end(commanded_by_, {ship});
    }
  }

  void apply(const Embarkation& embarkation, const Event& event) {
    Ship& ship = world.ships[embarkation.ship];
    undock(embarkation.ship);
    for (const PersonId person : embarkation.passengers.members()) {
      rehouse(person, {});
      relocate(person, embarkation.ship, event);
    }
    ship.heading = embarkation.heading;
    ship.bound_for = embarkation.bound_for;
    ship.astern = embarkation.island;
    ship.provisions = embarkation.provisions;
    ship.empty_stores = {};
    ship.course = event.id;
    ship.manifest_names = ship.company.people;
    world.at_sea.push_back(embarkation.ship);
    enter(embarkation.ship, ShipState::at_sea, event);
    show_position(embarkation.ship, ship.position);
  }

  void apply(const Passage& passage, const Event& /*event*/) {
    Ship& ship = world.ships[passage.ship];
    ship.heading = passage.heading;
    ship.position = {passage.x, passage.y};
    ship.provisions = passage.provisions;
    show_position(passage.ship, ship.position);
  }
  void apply(const TurningBack& turn, const Event& event) {
    Ship& ship = world.ships[turn.ship];
    ship.bound_for = turn.island;
    ship.astern = {};
    ship.course = event.id;
  }
  void apply(const EmptyStores& stores, const Event& event) { world.ships[stores.ship].empty_stores = event.id; }
  void apply(const PassingBy& passing, const Event& event) {
    Ship& ship = world.ships[passing.ship];
    ship.astern = passing.island;
    ship.bound_for = ship.bound_for == passing.island ? IslandId{} : ship.bound_for;
    ship.course = event.id;
  }
  void apply(const WhaleDeath& death, const Event& /*event*/) {
    if (death.provisions) {
      world.ships[death.ship].provisions = *death.provisions;
      world.ships[death.ship].empty_stores = {};
    }
  }

  void apply(const Landing& landing, const Event& event) {
    for (const PersonId person : landing.passengers.members()) {
      relocate(person, landing.settlement, event);
    }
    end_voyage(landing.ship, ShipState::in_port, event);
    dock(landing.ship, landing.settlement);
  }
  void apply(const Stranding& stranding, const Event& event) {
    for (const PersonId person : stranding.people.members()) {
      relocate(person, wilds_of(stranding.island), event);
      world.islanders[person].camp = {stranding.x, stranding.y};
      world.islanders[person].trauma = mark(event);
    }
  }
  void apply(const Shipwreck& wreck, const Event& event) {
    end_voyage(wreck.ship, ShipState::sunk, event);
    world.flotsam.push_back(wreck.ship);
  }
  void apply(const Dereliction& dereliction, const Event& event) {
    end_voyage(dereliction.ship, ShipState::adrift, event);
    world.flotsam.push_back(dereliction.ship);
    show(dereliction.ship, Look::ghost_ship);
    show_position(dereliction.ship, world[dereliction.ship].position);
  }

  void apply(const Drift& drift, const Event& /*event*/) {
    world.ships[drift.ship].position = {drift.x, drift.y};
    if (world[drift.ship].state == ShipState::adrift) {
      show_position(drift.ship, {drift.x, drift.y});
    }
  }
  void apply(const Sinking& sinking, const Event& event) { end_drift(sinking.ship, ShipState::sunk, event); }
  void apply(const WashingAshore& washing, const Event& event) {
    end_drift(washing.ship, ShipState::aground, event);
    world.ships[washing.ship].washed_ashore = event.id;
    world.islands[washing.island].wreckage.push_back(washing.ship);
  }
  void apply(const Find& find, const Event& /*event*/) { std::erase(world.islands[find.island].wreckage, find.ship); }

 private:
  void add_ship(const Ship& ship, const Event& event) {
    const ShipId id = world.ships.add(ship);
    world.names.insert(ship.name);
    show_identity(id, ship.name, ship.key);
    show(id, "founded", mark(event).year);
    show(id, Look::ship);
    enter(id, ShipState::building, event);
  }

  void enter(ShipId ship, ShipState state, const Event& event) {
    world.ships[ship].state = state;
    world.ships[ship].since = mark(event);
    show(ship, "condition", word(name_of(state)));
  }

  void dock(ShipId ship, SettlementId port) {
    world.ships[ship].port = port;
    world.ships[ship].position = world[port].position;
    world.settlements[port].ships.push_back(ship);
    ledger.set(docked_, {ship}, port);
  }
  void undock(ShipId ship) {
    if (const SettlementId port = world[ship].port) {
      std::erase(world.settlements[port].ships, ship);
      ledger.end(docked_, {ship});
    }
  }

  void end_voyage(ShipId ship, ShipState state, const Event& event) {
    std::erase(world.at_sea, ship);
    enter(ship, state, event);
    take_off_map(ship);
    ledger.end(commanded_by_, {ship});
  }
  void end_drift(ShipId ship, ShipState state, const Event& event) {
    std::erase(world.flotsam, ship);
    if (world[ship].state == ShipState::adrift) {
      enter(ship, state, event);
      take_off_map(ship);
    }
  }

  FactId docked_ = catalog.find_fact("docked");
  FactId commanded_by_ = catalog.find_fact("commanded_by");
};

class ArtifactFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const Inscribing& inscribing, const Event& event) {
    world.artifacts.add({.key = Key{inscribing.origin}, .inscription = inscribing.inscription, .made = mark(event)});
    world.weathering_by_year[inscribing.weathers].push_back(inscribing.artifact);
    show_identity(inscribing.artifact, inscribing.name, Key{inscribing.origin});
    show(inscribing.artifact, "inscription", inscribing.inscription);
  }
  void apply(const Burial& burial, const Event& /*event*/) {
    world.islanders.vitals(burial.person).grave = burial.artifact;
    show(burial.artifact, Look::gravestone);
    ledger.begin(commemorates_, {burial.artifact, burial.person});
  }
  void apply(const ManifestWriting& writing, const Event& /*event*/) {
    world.ships[writing.place.ship()].manifest = writing.artifact;
    show(writing.artifact, Look::manifest);
  }
  void apply(const Weathering& weathering, const Event& event) {
    world.artifacts[weathering.artifact].inscription = weathering.inscription;
    world.artifacts[weathering.artifact].wear = weathering.wear;
    world.weathering_by_year.erase(mark(event).year);
    if (weathering.weathers) {
      world.weathering_by_year[*weathering.weathers].push_back(weathering.artifact);
    }
    show(weathering.artifact, "inscription", weathering.inscription);
  }

 private:
  FactId commemorates_ = catalog.find_fact("commemorates");
};

class WhaleFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const WhaleBirth& birth, const Event& event) {
    world.whales.add({.key = Key{birth.origin}, .birth_year = birth.born.year(), .sex = birth.sex});
    world.living_whales.push_back(birth.whale);
    show_identity(birth.whale, birth.name, Key{birth.origin});
    show(birth.whale, "sex", word(name_of(birth.sex)));
    show(birth.whale, "age", birth.born);
    apply(WhaleMigration{birth.whale, Ground::feeding, birth.x, birth.y, birth.tonnes}, event);
  }
  void apply(const WhaleMigration& migration, const Event& event) {
    Whale& whale = world.whales[migration.whale];
    whale.position = {migration.x, migration.y};
    whale.ground = migration.ground;
    whale.tonnes = migration.tonnes;
    whale.last_move = event.id;
    show(migration.whale, "tonnes", whale.tonnes);
  }
  void apply(const WhaleEncounter& encounter, const Event& event) {
    Whale& whale = world.whales[encounter.whale];
    whale.nickname = encounter.name;
    whale.wound = encounter.hunted ? event.id : whale.wound;
    world.names.insert(encounter.name);
    show(encounter.whale, "name", encounter.name);
  }
  void apply(const WhaleDeath& death, const Event& /*event*/) {
    std::erase(world.living_whales, death.whale);
    show(death.whale, "age", death.age);
  }
};

}  // namespace

void fold_sea(Fold& fold, World& world, const FoldContext& context) {
  people::route<FirstShip, KeelLaying, Launch, Scrapping, Captaincy, people::Death, Embarkation, Passage, TurningBack,
                EmptyStores, PassingBy, WhaleDeath, Landing, Stranding, Shipwreck, Dereliction, Drift, Sinking,
                WashingAshore, Find>(fold, std::make_shared<ShipFolder>(world, context));
  people::route<Inscribing, Burial, ManifestWriting, Weathering>(fold,
                                                                 std::make_shared<ArtifactFolder>(world, context));
  people::route<WhaleBirth, WhaleMigration, WhaleEncounter, WhaleDeath>(fold,
                                                                        std::make_shared<WhaleFolder>(world, context));
}

}  // namespace hearsay::islands
