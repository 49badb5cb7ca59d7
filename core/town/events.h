#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/log/kinds.h"
#include "core/people/events.h"
#include "core/town/ids.h"

namespace hearsay::town {

enum class Shift : std::uint8_t { day, night };
constexpr auto names_of(Shift /*unused*/) { return std::to_array<std::string_view>({"day", "night"}); }

// The plat, and the homes on it. Each new thing takes the next id of its type.

struct Settlement {
  static constexpr KindSpec kind{.name = "settlement"};
  TownId town;
  Symbol name;
  std::uint64_t origin = 0;
  int blocks = 0;  ///< Along each side.
  HEARSAY_FIELDS(town, name, origin, blocks)
};

struct StreetSurvey {
  static constexpr KindSpec kind{.name = "street_survey", .required_roles = "trigger"};
  StreetId street;
  Symbol name;
  Symbol type;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  HEARSAY_FIELDS(street, name, type, x, y, width, height)
};

struct LotSurvey {
  static constexpr KindSpec kind{.name = "lot_survey", .required_roles = "trigger"};
  LotId lot;
  StreetId street;
  Symbol address;
  Symbol type;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  HEARSAY_FIELDS(lot, street, address, type, x, y, width, height)
};

/// A house, or an apartment of a complex.
struct Construction {
  static constexpr KindSpec kind{.name = "construction"};
  HomeId home;
  LotId lot;
  Symbol address;
  Symbol type;
  PersonId owner;
  BusinessId complex;
  PersonId architect;
  HEARSAY_FIELDS(home, lot, address, type, owner, complex, architect)
};

struct Purchase {
  static constexpr KindSpec kind{.name = "purchase"};
  PersonId person;
  HomeId home;
  PersonId realtor;
  HEARSAY_FIELDS(person, home, realtor)
};

/// Whoever moves out of a house gives up owning it.
struct Move {
  static constexpr KindSpec kind{.name = "move"};
  List<PersonId> movers;
  HomeId home;
  HEARSAY_FIELDS(movers, home)
};

/// A house passes to someone who lives in it.
struct Inheritance {
  static constexpr KindSpec kind{.name = "inheritance", .required_roles = "trigger"};
  PersonId heir;
  PersonId predecessor;
  HomeId home;
  HEARSAY_FIELDS(heir, predecessor, home)
};

/// An empty home, or a closed business, is pulled down.
struct Demolition {
  static constexpr KindSpec kind{.name = "demolition"};
  Entity building;
  LotId lot;
  PersonId builder;
  HEARSAY_FIELDS(building, lot, builder)
};

// Businesses, and working lives. Whoever takes a job leaves the one that they had.

/// A public business has no founder. Any other is its founder's, to work at by day.
struct Founding {
  static constexpr KindSpec kind{.name = "founding", .parties = "founder"};
  BusinessId business;
  PersonId founder;
  Symbol type;
  Symbol name;
  Symbol trade;
  LotId lot;
  std::uint64_t origin = 0;
  Symbol vocation;
  int status = 0;
  PersonId architect;
  HEARSAY_FIELDS(business, founder, type, name, trade, lot, origin, vocation, status, architect)
};

struct Vacancy {
  static constexpr KindSpec kind{.name = "vacancy", .required_roles = "trigger"};
  BusinessId business;
  Symbol vocation;
  Shift shift = Shift::day;
  HEARSAY_FIELDS(business, vocation, shift)
};

struct Hire {
  static constexpr KindSpec kind{.name = "hire", .required_roles = "trigger", .parties = "person, business"};
  PersonId person;
  BusinessId business;
  Symbol vocation;
  Shift shift = Shift::day;
  int status = 0;
  PersonId employer;
  HEARSAY_FIELDS(person, business, vocation, shift, status, employer)
};

struct Succession {
  static constexpr KindSpec kind{.name = "succession", .required_roles = "trigger", .parties = "business, successor"};
  BusinessId business;
  PersonId predecessor;
  PersonId successor;
  Symbol vocation;
  int status = 0;
  HEARSAY_FIELDS(business, predecessor, successor, vocation, status)
};

/// A bad year.
struct Setback {
  static constexpr KindSpec kind{.name = "setback"};
  BusinessId business;
  Symbol reason;
  PersonId owner;
  BusinessId rival;
  HEARSAY_FIELDS(business, reason, owner, rival)
};

/// A business puts its setbacks behind it.
struct Recovery {
  static constexpr KindSpec kind{.name = "recovery", .required_roles = "enabler"};
  BusinessId business;
  HEARSAY_FIELDS(business)
};

/// Ends every job there.
struct Closure {
  static constexpr KindSpec kind{.name = "closure", .required_roles = "trigger", .parties = "business"};
  BusinessId business;
  Symbol reason;
  PersonId owner;
  HEARSAY_FIELDS(business, reason, owner)
};

/// Someone is put out of work, or gives it up before their time.
struct JobLoss {
  static constexpr KindSpec kind{.name = "job_loss", .required_roles = "trigger"};
  PersonId person;
  BusinessId business;
  Symbol vocation;
  Symbol reason;
  HEARSAY_FIELDS(person, business, vocation, reason)
};

struct Retirement {
  static constexpr KindSpec kind{.name = "retirement", .parties = "person"};
  PersonId person;
  BusinessId business;
  Symbol vocation;
  HEARSAY_FIELDS(person, business, vocation)
};

struct ComingOfAge {
  static constexpr KindSpec kind{.name = "coming_of_age"};
  PersonId person;
  BusinessId school;  ///< If they finished it.
  HEARSAY_FIELDS(person, school)
};

/// Someone starts college, and goes on living in town.
struct Enrolment {
  static constexpr KindSpec kind{.name = "enrolment", .parties = "person"};
  PersonId person;
  HEARSAY_FIELDS(person)
};

struct Graduation {
  static constexpr KindSpec kind{.name = "graduation", .required_roles = "enabler"};
  PersonId person;
  HEARSAY_FIELDS(person)
};

// Love and keepsakes. The rest of a life is in `core/people/events.h`.

/// Someone declines to be courted.
struct Rejection {
  static constexpr KindSpec kind{.name = "rejection", .parties = "person, suitor"};
  PersonId person;
  PersonId suitor;
  HEARSAY_FIELDS(person, suitor)
};

/// At least the first of the two is married.
struct Affair {
  static constexpr KindSpec kind{.name = "affair", .required_roles = "motive", .parties = "person, lover"};
  PersonId person;
  PersonId lover;
  HEARSAY_FIELDS(person, lover)
};

struct AffairEnd {
  static constexpr KindSpec kind{.name = "affair_end", .required_roles = "enabler"};
  PersonId person;
  PersonId lover;
  HEARSAY_FIELDS(person, lover)
};

/// Someone learns of their spouse's affair.
struct Discovery {
  static constexpr KindSpec kind{.name = "discovery", .required_roles = "enabler", .parties = "person, spouse"};
  PersonId person;
  PersonId spouse;
  PersonId lover;
  HEARSAY_FIELDS(person, spouse, lover)
};

/// Raises a gravestone.
struct Burial {
  static constexpr KindSpec kind{.name = "burial", .required_roles = "trigger"};
  PersonId person;
  ArtifactId artifact;
  Symbol type;
  Symbol name;
  Symbol inscription;
  Symbol vocation;  ///< If the stone gives it.
  BusinessId cemetery;
  PersonId mortician;
  HEARSAY_FIELDS(person, artifact, type, name, inscription, vocation, cemetery, mortician)
};

/// Makes a wedding ring, which its owner wears.
struct Engraving {
  static constexpr KindSpec kind{.name = "engraving", .required_roles = "trigger"};
  PersonId person;
  ArtifactId artifact;
  Symbol type;
  Symbol name;
  Symbol inscription;
  HEARSAY_FIELDS(person, artifact, type, name, inscription)
};

struct Bequest {
  static constexpr KindSpec kind{.name = "bequest", .required_roles = "trigger"};
  ArtifactId artifact;
  PersonId predecessor;
  PersonId heir;
  HEARSAY_FIELDS(artifact, predecessor, heir)
};

/// Someone weds with a ring that was left to them, and the receiver wears it.
struct RingGiving {
  static constexpr KindSpec kind{.name = "ring_giving", .required_roles = "trigger"};
  ArtifactId artifact;
  PersonId giver;
  PersonId receiver;
  HEARSAY_FIELDS(artifact, giver, receiver)
};

}  // namespace hearsay::town
