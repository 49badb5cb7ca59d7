#include "core/islands/events/land.h"
#include "core/islands/fold/folder.h"

namespace hearsay::islands {
namespace {

/// Islands, settlements and houses.
class LandFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const OceanForming& forming, const Event& /*event*/) {
    world.ocean = {{}, forming.width, forming.width};
    world.feeding_ground = {forming.feeding_x, forming.feeding_y};
    world.breeding_ground = {forming.breeding_x, forming.breeding_y};
    show_identity(forming.ocean, forming.name, Key::named("ocean"));
  }

  void apply(const IslandForming& forming, const Event& /*event*/) {
    const Island island{.key = Key{forming.origin},
                        .area = {{forming.x, forming.y}, forming.width, forming.height},
                        .capacity = forming.capacity,
                        .barren = forming.barren};
    world.islands.add(island);
    show_identity(forming.island, forming.name, island.key);
    show_position(forming.island, island.area.corner);
    show(forming.island, "width", forming.width);
    show(forming.island, "height", forming.height);
    show(forming.island, forming.barren ? Look::barren_island : Look::island);
    show(forming.island, "capacity", forming.capacity);
    if (forming.anchor) {
      ledger.begin(catalog.find_fact("archipelago"), {forming.island, forming.anchor});
    }
  }

  void apply(const IslandNaming& naming, const Event& /*event*/) {
    world.islands[naming.island].name = naming.name;
    world.names.insert(naming.name);
    show(naming.island, "name", naming.name);
    show_identity(wilds_of(naming.island), naming.wilds_name, world[naming.island].key);
  }

  void apply(const Founding& founding, const Event& event) {
    world.settlements.add({.key = Key{founding.origin},
                           .position = {founding.x, founding.y},
                           .island = founding.island,
                           .name = founding.name,
                           .plots = founding.plots,
                           .port = founding.port});
    world.islands[founding.island].settlements.push_back(founding.settlement);
    world.names.insert(founding.name);
    show_identity(founding.settlement, founding.name, Key{founding.origin});
    show_position(founding.settlement, {founding.x, founding.y});
    show(founding.settlement, "founded", mark(event).year);
    show_look(founding.settlement);
    ledger.begin(lies_on_, {founding.settlement, founding.island});
  }

  void apply(const Expansion& expansion, const Event& /*event*/) {
    world.settlements[expansion.settlement].plots = expansion.plots;
  }

  void apply(const Annexation& annexation, const Event& event) {
    Settlement& whole = world.settlements[annexation.settlement];
    Settlement& part = world.settlements[annexation.annexed];
    while (!part.company.people.empty()) {
      relocate(part.company.people.front(), annexation.settlement, event);
    }
    for (const HouseId house : std::exchange(part.houses, {})) {
      whole.houses.push_back(house);
      ledger.set(stands_in_, {house}, annexation.settlement);
    }
    for (const ShipId ship : std::exchange(part.ships, {})) {
      whole.ships.push_back(ship);
      world.ships[ship].port = annexation.settlement;
      ledger.set(catalog.find_fact("docked"), {ship}, annexation.settlement);
    }
    whole.plots += part.plots;
    whole.port = whole.port || part.port;
    part.annexed_by = annexation.settlement;
    std::erase(world.islands[part.island].settlements, annexation.annexed);
    take_off_map(annexation.annexed);
    show_look(annexation.settlement);
    ledger.end(lies_on_, {annexation.annexed, part.island});
  }

  void apply(const Abandonment& abandonment, const Event& event) {
    world.settlements[abandonment.settlement].abandonment = mark(event);
    show_look(abandonment.settlement);
  }
  void apply(const Resettlement& resettlement, const Event& /*event*/) {
    world.settlements[resettlement.settlement].abandonment = {};
    show_look(resettlement.settlement);
  }
  void apply(const Desertion& desertion, const Event& event) {
    Island& island = world.islands[desertion.island];
    island.inhabited = false;
    island.desertion = event.id;
    island.dialects.clear();
  }
  void apply(const Famine& famine, const Event& event) { world.islands[famine.island].famine = mark(event); }

  void apply(const HouseBuilding& building, const Event& event) {
    world.houses.add({.key = Key{building.origin}});
    world.settlements[building.settlement].houses.push_back(building.house);
    world.settlements[building.settlement].last_house = event.id;
    show_identity(building.house, building.name, Key{building.origin});
    show(building.house, "founded", mark(event).year);
    ledger.set(stands_in_, {building.house}, building.settlement);
  }
  void apply(const MovingIn& move, const Event& /*event*/) {
    for (const PersonId person : move.people.members()) {
      rehouse(person, move.house);
    }
  }

  void apply(const Trek& trek, const Event& event) {
    walk(trek.person, trek, event);
    for (const PersonId companion : trek.companions.members()) {
      walk(companion, trek, event);
    }
  }

 private:
  void walk(PersonId person, const Trek& trek, const Event& event) {
    world.islanders[person].camp = {trek.x, trek.y};
    if (!trek.roaming) {
      rehouse(person, {});
      relocate(person, trek.to, event);
    }
  }

  void show_look(SettlementId id) {
    const Look lived_in = world[id].port ? Look::port : Look::village;
    show(id, world[id].abandonment ? Look::ghost_town : lived_in);
  }

  FactId lies_on_ = catalog.find_fact("lies_on");
  FactId stands_in_ = catalog.find_fact("stands_in");
};

}  // namespace

void fold_land(Fold& fold, World& world, const FoldContext& context) {
  people::route<OceanForming, IslandForming, IslandNaming, Founding, Expansion, Annexation, Abandonment, Resettlement,
                Desertion, Famine, HouseBuilding, MovingIn, Trek>(fold, std::make_shared<LandFolder>(world, context));
}

}  // namespace hearsay::islands
