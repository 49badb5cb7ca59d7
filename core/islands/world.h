#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "core/islands/events/sea.h"
#include "core/islands/geometry.h"
#include "core/islands/ids.h"
#include "core/islands/islander.h"
#include "core/islands/speech.h"
#include "core/people/people.h"

// The state of the islands. Only `core/islands/fold/` changes it.
namespace hearsay::islands {

struct SpeakerCount {
  LanguageId language;
  int count = 0;
};

/// The people at one site.
struct Company {
  std::vector<PersonId> people;
  std::vector<SpeakerCount> speakers;
  Mark last_arrival;
  EventId last_loss;
  HEARSAY_FIELDS(people, speakers, last_arrival, last_loss)

  [[nodiscard]] int size() const { return static_cast<int>(people.size()); }
  [[nodiscard]] int speakers_of(LanguageId language) const;
  /// The language with the most speakers, apart from `except`.
  [[nodiscard]] LanguageId commonest_language(LanguageId except = {}) const;
};

/// An innovation that an island's young are taking up.
struct Vogue {
  int feature = 0;
  int until_year = 0;
  EventId innovation;
};

struct Dialect {
  Speech speech;
  LanguageId language;
  EventId last_shift;
  std::vector<Vogue> vogues;
  HEARSAY_FIELDS(speech, language, last_shift, vogues)
};

struct Island {
  Key key;
  Area area;
  Symbol name;  ///< None until it is named.
  int capacity = 0;
  int population = 0;
  bool barren = false;
  bool inhabited = false;  ///< From an arrival until a `Desertion`.
  EventId last_loss;
  EventId desertion;
  Mark famine;
  Company wilds;
  std::vector<SettlementId> settlements;  ///< With the abandoned, but not the annexed.
  std::vector<ShipId> wreckage;           ///< Ships whose manifests lie on its shore.
  std::vector<Dialect> dialects;
  HEARSAY_FIELDS(key, area, name, capacity, population, barren, inhabited, last_loss, desertion, famine, wilds,
                 settlements, wreckage, dialects)

  [[nodiscard]] double crowding() const { return static_cast<double>(population) / capacity; }
  [[nodiscard]] const Dialect* dialect(LanguageId language) const;
};

struct Settlement {
  Key key;
  Point position;
  IslandId island;
  Symbol name;
  int plots = 0;
  bool port = false;
  Mark abandonment;  ///< While it stands empty.
  SettlementId annexed_by;
  EventId last_house;

  Company company;
  std::vector<HouseId> houses;
  std::vector<ShipId> ships;  ///< On the stocks, or in port.
  HEARSAY_FIELDS(key, position, island, name, plots, port, abandonment, annexed_by, last_house, company, houses, ships)
};

struct House {
  Key key;
  int residents = 0;
  HEARSAY_FIELDS(key, residents)
};

enum class ShipState : std::uint8_t { building, in_port, at_sea, adrift, aground, sunk, scrapped };
constexpr auto names_of(ShipState /*unused*/) {
  return std::to_array<std::string_view>({"building", "in_port", "at_sea", "adrift", "aground", "sunk", "scrapped"});
}

struct Ship {
  Key key;
  Symbol name;
  ShipState state{};
  Mark since;      ///< What put it in that state.
  Point position;  ///< Of its manifest, once it has sunk.
  Heading heading{};
  PersonId builder;
  int launch_year = 0;
  SettlementId port;  ///< Where it lies, or last sailed from.
  PersonId captain;
  EventId captaincy;
  IslandId bound_for;
  IslandId astern;  ///< The island that it last left or passed.
  int provisions = 0;
  EventId empty_stores;
  EventId course;  ///< What set it on its way.
  EventId washed_ashore;
  ArtifactId manifest;
  std::vector<PersonId> manifest_names;
  Company company;
  HEARSAY_FIELDS(key, name, state, since, position, heading, builder, launch_year, port, captain, captaincy, bound_for,
                 astern, provisions, empty_stores, course, washed_ashore, manifest, manifest_names, company)
};

struct Artifact {
  Key key;
  Symbol inscription;
  int wear = 0;
  Mark made;
};

struct Language {
  Key key;
  Speech standard;  ///< The dialect of its home.
  IslandId home;
  Symbol name;
  Symbol world_name;
  EventId birth;
  int speakers = 0;
  bool is_pidgin = false;
  bool last_was_native = false;
  PersonId last_speaker;  ///< Who last stopped speaking it, and by what event.
  EventId last_loss;
  HEARSAY_FIELDS(key, standard, home, name, world_name, birth, speakers, is_pidgin, last_was_native, last_speaker,
                 last_loss)
};

struct Whale {
  Key key;
  Point position;
  int birth_year = 0;
  int tonnes = 0;
  people::Sex sex{};
  Ground ground{};
  Symbol nickname;
  EventId last_move;
  EventId wound;  ///< A hunt that it escaped.
  HEARSAY_FIELDS(key, position, birth_year, tonnes, sex, ground, nickname, last_move, wound)
};

/// A player's latest choice.
struct Plan {
  PersonId person;
  Verb action{};
  Value target;
  Mark made;
  HEARSAY_FIELDS(person, action, target, made)
};

struct World {
  people::People people;
  Islanders islanders;
  Area ocean;
  Point feeding_ground;
  Point breeding_ground;
  Table<IslandId, Island> islands;
  Table<SettlementId, Settlement> settlements;
  Table<HouseId, House> houses;
  Table<ShipId, Ship> ships;
  Table<ArtifactId, Artifact> artifacts;
  Table<LanguageId, Language> languages;
  Table<WhaleId, Whale> whales;
  // What still needs a turn each year, so that no rule passes over all that there has ever been.
  std::vector<ShipId> at_sea;
  std::vector<ShipId> flotsam;  ///< Ghost ships, and wrecks whose manifests float.
  std::vector<LanguageId> living_languages;
  std::vector<WhaleId> living_whales;
  std::map<int, std::vector<ArtifactId>> weathering_by_year;
  std::set<Symbol> names;  ///< Of places, ships and languages.
  Plan plan;
  HEARSAY_FIELDS(people, islanders, ocean, feeding_ground, breeding_ground, islands, settlements, houses, ships,
                 artifacts, languages, whales, at_sea, flotsam, living_languages, living_whales, weathering_by_year,
                 names, plan)

  [[nodiscard]] const Islander& operator[](PersonId id) const { return islanders[id]; }
  [[nodiscard]] const Island& operator[](IslandId id) const { return islands[id]; }
  [[nodiscard]] const Settlement& operator[](SettlementId id) const { return settlements[id]; }
  [[nodiscard]] const Ship& operator[](ShipId id) const { return ships[id]; }
  [[nodiscard]] const Artifact& operator[](ArtifactId id) const { return artifacts[id]; }
  [[nodiscard]] const Language& operator[](LanguageId id) const { return languages[id]; }
  [[nodiscard]] const Whale& operator[](WhaleId id) const { return whales[id]; }

  [[nodiscard]] const Vitals& vitals(PersonId person) const { return islanders.vitals(person); }
  /// For the dead, where they died.
  [[nodiscard]] Site site_of(PersonId person) const { return vitals(person).site; }
  [[nodiscard]] const Company& company(Site site) const;
  [[nodiscard]] Key key_of(Site site) const;
  /// None for a ship.
  [[nodiscard]] IslandId island_of(Site site) const;
  /// What a site is now part of, after any annexations.
  [[nodiscard]] Site successor_of(Site site) const;
  /// The sites of an island that have people.
  [[nodiscard]] std::vector<Site> peopled_sites(IslandId island) const;
  /// Every site that has people, ashore and then at sea.
  [[nodiscard]] std::vector<Site> peopled_sites() const;
  [[nodiscard]] bool is_at(PersonId person, Site site) const {
    return people.is_here(person) && site_of(person) == site;
  }
  /// Whether `other` is alive, and where `person` is.
  [[nodiscard]] bool is_with(PersonId person, PersonId other) const { return is_at(other, site_of(person)); }
  /// Whether, as far as they know, they have neither spouse nor sweetheart.
  [[nodiscard]] bool is_unattached(PersonId person) const;
  /// A ship in that state at a settlement, or none.
  [[nodiscard]] ShipId ship_at(SettlementId settlement, ShipState state) const;
  /// The island's dialect of a language, which is the standard until it has one.
  [[nodiscard]] const Speech& local_speech(IslandId island, LanguageId language) const;
};

}  // namespace hearsay::islands
