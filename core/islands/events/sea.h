#pragma once

#include <cstdint>

#include "core/islands/geometry.h"
#include "core/islands/ids.h"
#include "core/log/kinds.h"
#include "core/people/person.h"

// The events of ships, of what they leave adrift, and of whales.
namespace hearsay::islands {

/// The ship of the first people, which has no builder.
struct FirstShip {
  static constexpr KindSpec kind{.name = "first_ship"};
  ShipId ship;
  std::uint64_t origin = 0;
  Symbol name;
  int x = 0;
  int y = 0;
  HEARSAY_FIELDS(ship, origin, name, x, y)
};

struct KeelLaying {
  static constexpr KindSpec kind{.name = "keel_laying", .parties = "builder"};
  PersonId builder;
  ShipId ship;
  SettlementId settlement;
  std::uint64_t origin = 0;
  Symbol name;
  int years = 0;  ///< That the work will take.
  HEARSAY_FIELDS(builder, ship, settlement, origin, name, years)
};

struct Launch {
  static constexpr KindSpec kind{.name = "launch", .required_roles = "trigger"};
  PersonId builder;
  ShipId ship;
  SettlementId settlement;
  HEARSAY_FIELDS(builder, ship, settlement)
};

/// The end of a hull that was never finished, or of a ship that colonists take apart.
struct Scrapping {
  static constexpr KindSpec kind{.name = "scrapping", .required_roles = "enabler"};
  ShipId ship;
  SettlementId settlement;
  bool finished = false;
  HEARSAY_FIELDS(ship, settlement, finished)
};

struct VoyageCall {
  static constexpr KindSpec kind{.name = "voyage_call", .required_roles = "enabler", .parties = "booster, ship"};
  PersonId booster;
  ShipId ship;
  SettlementId settlement;
  IslandId bound_for;     ///< None for a voyage of discovery.
  bool answered = false;  ///< Whether enough people were willing.
  HEARSAY_FIELDS(booster, ship, settlement, bound_for, answered)
};

struct Enlistment {
  static constexpr KindSpec kind{.name = "enlistment", .required_roles = "trigger", .parties = "person, ship"};
  PersonId person;
  ShipId ship;
  HEARSAY_FIELDS(person, ship)
};

enum class Mandate : std::uint8_t { claim, experience, election, mutiny };
constexpr auto names_of(Mandate /*unused*/) {
  return std::to_array<std::string_view>({"claim", "experience", "election", "mutiny"});
}

struct Captaincy {
  static constexpr KindSpec kind{.name = "captaincy", .required_roles = "trigger"};
  PersonId captain;
  ShipId ship;
  Mandate by{};
  PersonId rival;  ///< Who was passed over.
  HEARSAY_FIELDS(captain, ship, by, rival)
};

struct Embarkation {
  static constexpr KindSpec kind{.name = "embarkation", .required_roles = "trigger"};
  ShipId ship;
  PersonId captain;
  SettlementId settlement;
  IslandId island;
  List<PersonId> passengers;  ///< With the captain.
  int souls = 0;
  IslandId bound_for;
  Heading heading{};
  int provisions = 0;  ///< In years.
  HEARSAY_FIELDS(ship, captain, settlement, island, passengers, souls, bound_for, heading, provisions)
};

/// A year's sailing.
struct Passage {
  static constexpr KindSpec kind{.name = "passage", .required_roles = "enabler"};
  ShipId ship;
  Heading heading{};
  int x = 0;
  int y = 0;
  int provisions = 0;
  HEARSAY_FIELDS(ship, heading, x, y, provisions)
};

struct TurningBack {
  static constexpr KindSpec kind{.name = "turning_back", .parties = "captain, ship"};
  PersonId captain;
  ShipId ship;
  IslandId island;
  HEARSAY_FIELDS(captain, ship, island)
};

struct EmptyStores {
  static constexpr KindSpec kind{.name = "empty_stores", .required_roles = "trigger"};
  ShipId ship;
  int years = 0;
  HEARSAY_FIELDS(ship, years)
};

struct Sighting {
  static constexpr KindSpec kind{.name = "sighting", .required_roles = "trigger"};
  ShipId ship;
  IslandId island;
  HEARSAY_FIELDS(ship, island)
};

struct PassingBy {
  static constexpr KindSpec kind{.name = "passing_by", .required_roles = "trigger", .parties = "captain, island"};
  PersonId captain;
  ShipId ship;
  IslandId island;
  HEARSAY_FIELDS(captain, ship, island)
};

struct Landing {
  static constexpr KindSpec kind{.name = "landing", .required_roles = "trigger", .parties = "ship, island"};
  ShipId ship;
  PersonId captain;
  SettlementId settlement;
  IslandId island;
  List<PersonId> passengers;
  int souls = 0;
  int inhabitants = 0;  ///< Of the island, before they came.
  HEARSAY_FIELDS(ship, captain, settlement, island, passengers, souls, inhabitants)
};

struct Shipwreck {
  static constexpr KindSpec kind{.name = "shipwreck", .required_roles = "trigger", .parties = "ship"};
  ShipId ship;
  WhaleId whale;
  Symbol manner;
  int souls = 0;
  HEARSAY_FIELDS(ship, whale, manner, souls)
};

/// People from a ship are left in an island's wilds. It is recorded as it is for the survivors of a wreck.
struct Stranding {
  static constexpr KindSpec kind{.name = "stranding", .required_roles = "trigger"};
  List<PersonId> people;
  ShipId ship;
  IslandId island;
  int x = 0;
  int y = 0;
  int souls = 0;
  int inhabitants = 0;
  HEARSAY_FIELDS(people, ship, island, x, y, souls, inhabitants)
};

struct Marooning : Stranding {
  static constexpr KindSpec kind{
      .name = "marooning", .extends = "stranding", .required_roles = "trigger", .parties = "captain, ship"};
  PersonId captain;
  HEARSAY_FIELDS(people, ship, island, x, y, souls, inhabitants, captain)
};

struct Mutiny {
  static constexpr KindSpec kind{.name = "mutiny", .required_roles = "trigger", .parties = "leader, captain"};
  PersonId leader;
  PersonId captain;
  ShipId ship;
  List<PersonId> conspirators;
  int mutineers = 0;  ///< With the leader.
  bool succeeded = false;
  HEARSAY_FIELDS(leader, captain, ship, conspirators, mutineers, succeeded)
};

/// The last person aboard has died, and the ship sails on.
struct Dereliction {
  static constexpr KindSpec kind{.name = "dereliction", .required_roles = "trigger"};
  ShipId ship;
  HEARSAY_FIELDS(ship)
};

/// A year's drift of a ghost ship, or of the manifest of a wreck.
struct Drift {
  static constexpr KindSpec kind{.name = "drift", .required_roles = "enabler"};
  ShipId ship;
  Entity thing;
  int x = 0;
  int y = 0;
  HEARSAY_FIELDS(ship, thing, x, y)
};

/// What was adrift sinks.
struct Sinking {
  static constexpr KindSpec kind{.name = "sinking", .required_roles = "enabler"};
  ShipId ship;
  Entity thing;
  HEARSAY_FIELDS(ship, thing)
};

struct WashingAshore {
  static constexpr KindSpec kind{.name = "washing_ashore", .required_roles = "trigger"};
  ShipId ship;
  Entity thing;
  IslandId island;
  HEARSAY_FIELDS(ship, thing, island)
};

struct Find {
  static constexpr KindSpec kind{.name = "salvage", .required_roles = "enabler", .parties = "finder, ship"};
  PersonId finder;
  ShipId ship;
  ArtifactId artifact;
  IslandId island;
  HEARSAY_FIELDS(finder, ship, artifact, island)
};

/// A gravestone or a manifest is made. Only the kinds that extend it are recorded.
struct Inscribing {
  static constexpr KindSpec kind{.name = "inscribing"};
  ArtifactId artifact;
  std::uint64_t origin = 0;
  Symbol name;
  Symbol inscription;
  Site place;
  int weathers = 0;  ///< The year in which it will next be worn.
  HEARSAY_FIELDS(artifact, origin, name, inscription, place, weathers)
};

struct Burial : Inscribing {
  static constexpr KindSpec kind{.name = "burial", .extends = "inscribing", .required_roles = "trigger"};
  PersonId person;
  HEARSAY_FIELDS(artifact, origin, name, inscription, place, weathers, person)
};

struct ManifestWriting : Inscribing {
  static constexpr KindSpec kind{.name = "manifest", .extends = "inscribing", .required_roles = "trigger"};
  PersonId captain;
  HEARSAY_FIELDS(artifact, origin, name, inscription, place, weathers, captain)
};

struct Weathering {
  static constexpr KindSpec kind{.name = "weathering", .required_roles = "enabler"};
  ArtifactId artifact;
  Symbol inscription;
  int wear = 0;  ///< In hundredths.
  std::optional<int> weathers;
  HEARSAY_FIELDS(artifact, inscription, wear, weathers)
};

/// The first whales have no parents.
struct WhaleBirth {
  static constexpr KindSpec kind{.name = "whale_birth"};
  WhaleId whale;
  WhaleId mother;
  WhaleId father;
  std::uint64_t origin = 0;
  Symbol name;
  people::Sex sex{};
  Date born;
  int x = 0;
  int y = 0;
  int tonnes = 0;
  HEARSAY_FIELDS(whale, mother, father, origin, name, sex, born, x, y, tonnes)
};

enum class Ground : std::uint8_t { feeding, breeding };
constexpr auto names_of(Ground /*unused*/) { return std::to_array<std::string_view>({"feeding", "breeding"}); }

struct WhaleMigration {
  static constexpr KindSpec kind{.name = "whale_migration"};
  WhaleId whale;
  Ground ground{};
  int x = 0;
  int y = 0;
  int tonnes = 0;
  HEARSAY_FIELDS(whale, ground, x, y, tonnes)
};

enum class WhaleFate : std::uint8_t { old_age, beached, hunted };
constexpr auto names_of(WhaleFate /*unused*/) {
  return std::to_array<std::string_view>({"old_age", "beached", "hunted"});
}

struct WhaleDeath {
  static constexpr KindSpec kind{.name = "whale_death", .parties = "whale"};
  WhaleId whale;
  WhaleFate manner{};
  int age = 0;
  IslandId island;
  ShipId ship;
  std::optional<int> provisions;  ///< The ship's, afterwards.
  HEARSAY_FIELDS(whale, manner, age, island, ship, provisions)
};

struct WhaleEncounter {
  static constexpr KindSpec kind{.name = "whale_encounter", .required_roles = "trigger"};
  ShipId ship;
  WhaleId whale;
  Symbol name;  ///< What sailors call it from now on.
  bool hunted = false;
  HEARSAY_FIELDS(ship, whale, name, hunted)
};

}  // namespace hearsay::islands
