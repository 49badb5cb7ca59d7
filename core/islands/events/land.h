#pragma once

#include <cstdint>

#include "core/islands/ids.h"
#include "core/log/kinds.h"

// The events of the ocean's islands, and of the settlements on them. An `origin` is a new entity's `Key`.
namespace hearsay::islands {

struct OceanForming {
  static constexpr KindSpec kind{.name = "ocean_forming"};
  OceanId ocean;
  Symbol name;
  int width = 0;
  int feeding_x = 0;  // The whales' two grounds.
  int feeding_y = 0;
  int breeding_x = 0;
  int breeding_y = 0;
  HEARSAY_FIELDS(ocean, name, width, feeding_x, feeding_y, breeding_x, breeding_y)
};

struct IslandForming {
  static constexpr KindSpec kind{.name = "island_forming"};
  IslandId island;
  std::uint64_t origin = 0;
  Symbol name;
  IslandId anchor;  ///< The island that its archipelago is grouped around.
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int capacity = 0;  ///< The people whom it can feed.
  bool barren = false;
  HEARSAY_FIELDS(island, origin, name, anchor, x, y, width, height, capacity, barren)
};

struct IslandNaming {
  static constexpr KindSpec kind{.name = "island_naming", .required_roles = "trigger"};
  PersonId person;
  IslandId island;
  Symbol name;
  Symbol wilds_name;
  Symbol former_name;
  HEARSAY_FIELDS(person, island, name, wilds_name, former_name)
};

struct Founding {
  static constexpr KindSpec kind{.name = "founding", .parties = "founder, island"};
  PersonId founder;
  SettlementId settlement;
  IslandId island;
  std::uint64_t origin = 0;
  Symbol name;
  int x = 0;
  int y = 0;
  int plots = 0;
  bool port = false;
  HEARSAY_FIELDS(founder, settlement, island, origin, name, x, y, plots, port)
};

struct Expansion {
  static constexpr KindSpec kind{.name = "expansion", .required_roles = "trigger"};
  SettlementId settlement;
  int plots = 0;
  HEARSAY_FIELDS(settlement, plots)
};

/// The people, houses and ships of `annexed` become the settlement's.
struct Annexation {
  static constexpr KindSpec kind{.name = "annexation", .required_roles = "trigger", .parties = "settlement, annexed"};
  SettlementId settlement;
  SettlementId annexed;
  HEARSAY_FIELDS(settlement, annexed)
};

struct Abandonment {
  static constexpr KindSpec kind{.name = "abandonment", .required_roles = "trigger"};
  SettlementId settlement;
  IslandId island;
  HEARSAY_FIELDS(settlement, island)
};

struct Resettlement {
  static constexpr KindSpec kind{.name = "resettlement", .required_roles = "trigger, enabler"};
  SettlementId settlement;
  int years = 0;
  HEARSAY_FIELDS(settlement, years)
};

/// An island's last inhabitant is gone.
struct Desertion {
  static constexpr KindSpec kind{.name = "desertion", .required_roles = "trigger"};
  IslandId island;
  HEARSAY_FIELDS(island)
};

struct Famine {
  static constexpr KindSpec kind{.name = "famine", .parties = "island"};
  IslandId island;
  HEARSAY_FIELDS(island)
};

struct HouseBuilding {
  static constexpr KindSpec kind{.name = "house_building", .required_roles = "motive"};
  PersonId builder;
  HouseId house;
  SettlementId settlement;
  std::uint64_t origin = 0;
  Symbol name;
  HEARSAY_FIELDS(builder, house, settlement, origin, name)
};

struct MovingIn {
  static constexpr KindSpec kind{.name = "moving_in", .required_roles = "motive"};
  List<PersonId> people;
  HouseId house;
  HEARSAY_FIELDS(people, house)
};

/// A journey on foot, to a settlement or to a camp in the wilds.
struct Trek {
  static constexpr KindSpec kind{.name = "trek", .parties = "person, to"};
  PersonId person;
  List<PersonId> companions;
  Site from;
  Site to;
  int x = 0;
  int y = 0;
  bool roaming = false;  ///< From one camp to another.
  HEARSAY_FIELDS(person, companions, from, to, x, y, roaming)
};

}  // namespace hearsay::islands
