#pragma once

#include <cstdint>
#include <optional>

#include "core/log/kinds.h"
#include "core/people/person.h"

// The events of a life, in any setting. A `reason` or a `manner` is a word of the setting's own.
namespace hearsay::people {

#define HEARSAY_ENTRANCE_FIELDS                                                                                       \
  person, mother, father, name, first_name, middle_name, last_name, suffix, birth_name, ethnicity, sex, born, family, \
      origin, attraction, fertile, memory, openness, conscientiousness, extroversion, agreeableness, neuroticism
/// Expands a list of fields before `HEARSAY_FIELDS` spells it out.
#define HEARSAY_LISTED_FIELDS(...) HEARSAY_FIELDS(__VA_ARGS__)

/// Someone enters the history, as the next `PersonId`. Only the kinds that extend it are recorded.
struct Entrance {
  static constexpr KindSpec kind{.name = "entrance"};
  PersonId person;
  PersonId mother;
  PersonId father;
  Symbol name;
  Symbol first_name;
  Symbol middle_name;
  Symbol last_name;
  Symbol suffix;
  Symbol birth_name;  ///< The surname at birth, which names a new family.
  Symbol ethnicity;
  Sex sex = Sex::female;
  Date born;
  FamilyId family;  ///< The next `FamilyId` starts a family.
  std::uint64_t origin = 0;
  Attraction attraction = Attraction::neither;
  bool fertile = true;
  int memory = 0;  // This and the rest are in hundredths.
  int openness = 0;
  int conscientiousness = 0;
  int extroversion = 0;
  int agreeableness = 0;
  int neuroticism = 0;
  HEARSAY_LISTED_FIELDS(HEARSAY_ENTRANCE_FIELDS)
};

struct Birth : Entrance {
  static constexpr KindSpec kind{
      .name = "birth", .extends = "entrance", .required_roles = "trigger", .parties = "mother, father"};
  PersonId namesake;
  Entity place;
  PersonId doctor;
  HEARSAY_LISTED_FIELDS(HEARSAY_ENTRANCE_FIELDS, namesake, place, doctor)
};

struct Arrival : Entrance {
  static constexpr KindSpec kind{.name = "arrival", .extends = "entrance"};
  Symbol reason;
  HEARSAY_LISTED_FIELDS(HEARSAY_ENTRANCE_FIELDS, reason)
};

/// Ends the person's marriage, courtship and feelings, and all feelings for them.
struct Death {
  static constexpr KindSpec kind{.name = "death", .parties = "person"};
  PersonId person;
  Symbol manner;
  int age = 0;
  HEARSAY_FIELDS(person, manner, age)
};

/// Leaving the history for good. It ends what a death ends, except a marriage.
struct Departure {
  static constexpr KindSpec kind{.name = "departure", .required_roles = "trigger", .parties = "person"};
  PersonId person;
  Symbol reason;
  HEARSAY_FIELDS(person, reason)
};

struct Renaming {
  static constexpr KindSpec kind{.name = "renaming", .required_roles = "trigger"};
  PersonId person;
  Symbol former_name;
  Symbol name;
  Symbol last_name;
  HEARSAY_FIELDS(person, former_name, name, last_name)
};

/// How someone looks at first, or a change in it. Each `facet` names a `Feature`.
struct Appearance {
  static constexpr KindSpec kind{.name = "appearance"};
  PersonId person;
  Grouped<Symbol> facet;
  Grouped<Symbol> value;
  HEARSAY_FIELDS(person, facet, value)
};

struct Courtship {
  static constexpr KindSpec kind{.name = "courtship", .parties = "person, other"};
  PersonId person;
  PersonId other;
  HEARSAY_FIELDS(person, other)
};

struct Engagement {
  static constexpr KindSpec kind{.name = "engagement", .required_roles = "enabler", .parties = "person, other"};
  PersonId person;
  PersonId other;
  HEARSAY_FIELDS(person, other)
};

struct Breakup {
  static constexpr KindSpec kind{.name = "breakup", .required_roles = "enabler", .parties = "person, other"};
  PersonId person;
  PersonId other;
  HEARSAY_FIELDS(person, other)
};

struct Marriage {
  static constexpr KindSpec kind{.name = "marriage", .required_roles = "trigger", .parties = "spouses"};
  List<PersonId> spouses;
  Symbol manner;
  HEARSAY_FIELDS(spouses, manner)
};

/// The first of the spouses is the one who sought it.
struct Divorce {
  static constexpr KindSpec kind{.name = "divorce", .required_roles = "motive", .parties = "spouses"};
  List<PersonId> spouses;
  HEARSAY_FIELDS(spouses)
};

struct Pregnancy {
  static constexpr KindSpec kind{.name = "pregnancy", .required_roles = "enabler", .parties = "mother, father"};
  PersonId mother;
  PersonId father;
  HEARSAY_FIELDS(mother, father)
};

struct Stillbirth {
  static constexpr KindSpec kind{.name = "stillbirth", .required_roles = "trigger"};
  PersonId mother;
  PersonId father;
  HEARSAY_FIELDS(mother, father)
};

/// How fast feelings fade from now on, as half-lives in days.
struct Fading {
  static constexpr KindSpec kind{.name = "fading"};
  int charge_days = 1;
  int spark_days = 1;
  HEARSAY_FIELDS(charge_days, spark_days)

  bool operator==(const Fading&) const = default;
};

/// Two people spend time together. If it moves them, it carries what each then feels for the other,
/// from -100 to 100; if it leaves no mark, all four are absent.
struct Interaction {
  static constexpr KindSpec kind{.name = "interaction"};
  PersonId actor;
  PersonId target;
  Entity place;
  std::optional<int> actor_charge;
  std::optional<int> target_charge;
  std::optional<int> actor_spark;
  std::optional<int> target_spark;
  HEARSAY_FIELDS(actor, target, place, actor_charge, target_charge, actor_spark, target_spark)
};

/// Someone holds something against another, until they forgive it. It carries their new feelings.
struct Grievance {
  static constexpr KindSpec kind{.name = "grievance", .required_roles = "trigger", .parties = "person, other"};
  PersonId person;
  PersonId other;
  Symbol reason;
  int charge = 0;
  int spark = 0;
  HEARSAY_FIELDS(person, other, reason, charge, spark)
};

/// One person's feeling for another begins or ends.
struct BondChange {
  PersonId person;
  PersonId other;
  HEARSAY_FIELDS(person, other)
};
struct Friendship : BondChange {
  static constexpr KindSpec kind{.name = "friendship", .parties = "person, other"};
};
struct Enmity : BondChange {
  static constexpr KindSpec kind{.name = "enmity", .parties = "person, other"};
};
struct Love : BondChange {
  static constexpr KindSpec kind{.name = "love", .parties = "person, other"};
};
/// A friendship ends over a grievance.
struct FallingOut : BondChange {
  static constexpr KindSpec kind{.name = "falling_out", .required_roles = "enabler"};
};
/// A friendship ends over nothing in particular.
struct DriftingApart : BondChange {
  static constexpr KindSpec kind{.name = "drifting_apart", .required_roles = "enabler"};
};
struct EnmityEnd : BondChange {
  static constexpr KindSpec kind{.name = "enmity_end", .required_roles = "enabler"};
};
struct LoveEnd : BondChange {
  static constexpr KindSpec kind{.name = "love_end", .required_roles = "enabler"};
};
struct Forgiveness : BondChange {
  static constexpr KindSpec kind{.name = "forgiveness", .required_roles = "enabler", .parties = "person, other"};
};

}  // namespace hearsay::people
