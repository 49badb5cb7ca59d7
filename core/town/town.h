#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "core/people/people.h"
#include "core/people/rota.h"
#include "core/social/characters.h"
#include "core/town/events.h"
#include "core/town/social/census.h"

namespace hearsay::town {

using people::Factor;
using people::Person;
using people::Sex;
using people::Tie;

/// An event that a later decision may cite, with its date.
struct Milestone {
  EventId event;
  Date date;

  explicit operator bool() const { return static_cast<bool>(event); }
  [[nodiscard]] double years_ago(Date today) const { return days_between(date, today) * (1 / 365.25); }
};

/// A rectangle of the map. A block is `block_size` across, counting the street along its north and west sides.
struct Box {
  static constexpr int block_size = 20;
  static constexpr int street_width = 4;

  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct Street {
  Symbol name;
  Box box;
};

struct Lot {
  Key key;
  Box box;
  StreetId street;
  Symbol address;
  BusinessId last_business;  ///< The one on it, or else the one that last was.
  HEARSAY_FIELDS(key, box, street, address, last_business)

  [[nodiscard]] bool is_tract() const { return box.width > Box::block_size; }
};

struct Home {
  Key key;
  LotId lot;
  Symbol address;
  BusinessId complex;  ///< For an apartment.
  PersonId owner;      ///< Always one of the occupants.
  std::vector<PersonId> occupants;
  Milestone emptied;  ///< While nobody lives there.
  EventId demolition;
  HEARSAY_FIELDS(key, lot, address, complex, owner, occupants, emptied, demolition)
};

struct Business {
  Key key;
  Symbol type;
  Symbol name;
  LotId lot;
  Milestone founding;
  PersonId owner;
  Milestone ownership;          ///< The founding or the last succession.
  std::vector<PersonId> staff;  ///< With the owner.
  std::uint32_t hires = 0;
  std::vector<EventId> setbacks;  ///< Since it last recovered.
  std::vector<HomeId> apartments;
  EventId closure;
  HEARSAY_FIELDS(key, type, name, lot, founding, owner, ownership, staff, hires, setbacks, apartments, closure)

  [[nodiscard]] bool is_open() const { return !closure; }
};

struct Job {
  BusinessId business;
  Symbol vocation;
  Shift shift = Shift::day;
  bool as_owner = false;
  Milestone began;
  HEARSAY_FIELDS(business, vocation, shift, as_owner, began)

  explicit operator bool() const { return static_cast<bool>(business); }
};

struct Opening {
  BusinessId business;
  Symbol vocation;
  Shift shift = Shift::day;
  EventId vacancy;
  HEARSAY_FIELDS(business, vocation, shift, vacancy)
};

struct Artifact {
  Symbol type;
  Symbol inscription;
  PersonId subject;     ///< Whose grave it marks, or whom it was made for.
  Symbol vocation;      ///< If a gravestone gives one.
  PersonId holder;      ///< Of a ring.
  BusinessId cemetery;  ///< Of a gravestone.
  EventId made;
  EventId acquired;
};

/// What the town knows of someone, beyond what any setting does.
struct Resident {
  HomeId home;
  Job job;
  Milestone moved;
  Job last_job;
  Milestone job_loss;   ///< Until they work again.
  Milestone adulthood;  ///< Coming of age, or arriving grown.
  Milestone enrolment;  ///< While at college.
  Milestone degree;
  EventId retirement;
  PersonId last_contractor;
  people::Union heartbreak;  ///< The last to refuse or leave them.
  people::Union affair;
  PersonId last_lover;
  EventId affair_discovery;           ///< By their spouse, of that affair.
  ArtifactId ring;                    ///< Worn while they are married.
  std::vector<ArtifactId> keepsakes;  ///< All that they hold, worn or not.
  HEARSAY_FIELDS(home, job, moved, last_job, job_loss, adulthood, enrolment, degree, retirement, last_contractor,
                 heartbreak, affair, last_lover, affair_discovery, ring, keepsakes)
};

/// The world's part of the state. Only `fold_town`, `fold_personalities` and `fold_gossip` change it.
struct Town {
  /// Everyone takes stock of their life four times a year, so a pregnancy lasts three turns.
  using LifeRota = people::Rota<PersonId, 91>;
  using BusinessRota = people::Rota<BusinessId, 365>;

  Key key;
  Symbol name;
  Milestone settlement;
  int blocks = 0;

  people::People people;
  social::Characters characters;
  LastCensus census;
  Table<PersonId, Resident> residents;
  Table<StreetId, Street> streets;
  Table<LotId, Lot> lots;  ///< From the middle of town outward.
  Table<HomeId, Home> homes;
  Table<BusinessId, Business> businesses;
  Table<ArtifactId, Artifact> artifacts;
  std::vector<Opening> openings;

  // Indexes, so that no rule passes over the dead or the closed.
  LifeRota living;
  BusinessRota trading;
  std::map<Symbol, std::vector<BusinessId>> open_by_type;
  std::map<Symbol, std::set<PersonId>> workers_by_vocation;
  std::map<BusinessId, std::vector<ArtifactId>> graves_by_cemetery;
  std::set<LotId> vacant_lots;
  std::set<LotId> vacant_tracts;
  std::set<HomeId> vacant_homes;
  std::uint32_t jobs = 0;

  HEARSAY_FIELDS(key, name, settlement, blocks, people, characters, census, residents, streets, lots, homes, businesses,
                 artifacts, openings, living, trading, open_by_type, workers_by_vocation, graves_by_cemetery,
                 vacant_lots, vacant_tracts, vacant_homes, jobs)

  [[nodiscard]] const Person& operator[](PersonId person) const { return people[person]; }
  [[nodiscard]] const Business& operator[](BusinessId business) const { return businesses[business]; }
  [[nodiscard]] const Home& operator[](HomeId home) const { return homes[home]; }
  [[nodiscard]] const Lot& operator[](LotId lot) const { return lots[lot]; }
  [[nodiscard]] const Artifact& operator[](ArtifactId artifact) const { return artifacts[artifact]; }

  [[nodiscard]] const Tie* tie(PersonId person, PersonId other) const { return people.ties.find(person, other); }
  /// Where someone lives. None, for the moment between an arrival and a move.
  [[nodiscard]] LotId lot_of(PersonId person) const {
    return residents[person].home ? homes[residents[person].home].lot : LotId{};
  }
  [[nodiscard]] std::span<const BusinessId> open_of_type(Symbol type) const {
    const auto found = open_by_type.find(type);
    return found == open_by_type.end() ? std::span<const BusinessId>{} : found->second;
  }
};

/// Adds the entity types, kinds, facts and attributes of the town and its people.
void declare_town(Catalog& catalog);
/// Adds the handlers that keep `town`, and report its facts.
void fold_town(Fold& fold, Town& town, const FoldContext& context);

}  // namespace hearsay::town
