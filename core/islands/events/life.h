#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/islands/ids.h"
#include "core/log/kinds.h"

// What happens to an islander, beyond the events of `core/people`.
namespace hearsay::islands {

struct Disposition {
  static constexpr KindSpec kind{.name = "disposition", .required_roles = "trigger"};
  PersonId person;
  bool violent = false;
  bool depressive = false;
  int vigor = 0;  ///< In hundredths, in the prime of life.
  HEARSAY_FIELDS(person, violent, depressive, vigor)
};

struct Illness {
  static constexpr KindSpec kind{.name = "illness", .parties = "person"};
  PersonId person;
  Symbol disease;
  PersonId carrier;  ///< None where an outbreak starts.
  HEARSAY_FIELDS(person, disease, carrier)
};

struct Recovery {
  static constexpr KindSpec kind{.name = "recovery", .required_roles = "enabler"};
  PersonId person;
  Symbol disease;
  HEARSAY_FIELDS(person, disease)
};

struct Vigil {
  static constexpr KindSpec kind{.name = "vigil"};
  PersonId person;
  List<PersonId> visitors;
  HEARSAY_FIELDS(person, visitors)
};

struct Rejection {
  static constexpr KindSpec kind{.name = "rejection"};
  PersonId person;
  PersonId suitor;
  HEARSAY_FIELDS(person, suitor)
};

struct Affair {
  static constexpr KindSpec kind{.name = "affair", .required_roles = "motive", .parties = "person, lover"};
  PersonId person;
  PersonId lover;
  PersonId spouse;
  HEARSAY_FIELDS(person, lover, spouse)
};

struct Absconding {
  static constexpr KindSpec kind{.name = "absconding", .required_roles = "trigger", .parties = "person, spouse"};
  PersonId person;
  PersonId spouse;
  HEARSAY_FIELDS(person, spouse)
};

enum class Intent : std::uint8_t { malice, revenge, self_defense, mutiny };
constexpr auto names_of(Intent /*unused*/) {
  return std::to_array<std::string_view>({"malice", "revenge", "self_defense", "mutiny"});
}

/// An attempt on a life. If anyone dies of it, a `Killing` follows.
struct Attack {
  static constexpr KindSpec kind{.name = "attack", .parties = "attacker, victim"};
  PersonId attacker;
  PersonId victim;
  Site place;
  Intent reason{};
  HEARSAY_FIELDS(attacker, victim, place, reason)
};

struct Killing {
  static constexpr KindSpec kind{.name = "killing", .required_roles = "trigger", .parties = "killer, victim"};
  PersonId killer;
  PersonId victim;
  Site place;
  Intent reason{};
  bool seen = false;  ///< Whether those nearby know who did it.
  HEARSAY_FIELDS(killer, victim, place, reason, seen)
};

struct Confession {
  static constexpr KindSpec kind{.name = "confession", .required_roles = "motive", .parties = "killer"};
  PersonId killer;
  PersonId victim;
  Site place;
  HEARSAY_FIELDS(killer, victim, place)
};

enum class Penalty : std::uint8_t { banishment, hanging };
constexpr auto names_of(Penalty /*unused*/) { return std::to_array<std::string_view>({"banishment", "hanging"}); }

struct Sentencing {
  static constexpr KindSpec kind{.name = "sentencing", .required_roles = "trigger", .parties = "person"};
  PersonId person;
  Site place;
  Penalty penalty{};
  HEARSAY_FIELDS(person, place, penalty)
};

/// What someone is to a person who holds them dear.
// clang-format off
enum class Bond : std::uint8_t {
  wife, husband, mother, father, daughter, son, sister, brother, beloved, companion
};
// clang-format on
constexpr auto names_of(Bond /*unused*/) {
  return std::to_array<std::string_view>(
      {"wife", "husband", "mother", "father", "daughter", "son", "sister", "brother", "beloved", "friend"});
}
constexpr bool is_spouse(Bond bond) { return bond <= Bond::husband; }
constexpr bool is_family(Bond bond) { return bond <= Bond::brother; }

struct Vow {
  static constexpr KindSpec kind{.name = "vow", .required_roles = "evidence", .parties = "avenger, killer"};
  PersonId avenger;
  PersonId killer;
  PersonId victim;
  Bond bond{};
  HEARSAY_FIELDS(avenger, killer, victim, bond)
};

/// An avenger learns that the killer is dead, by another hand or by none.
struct VowEnd {
  static constexpr KindSpec kind{.name = "vow_end", .required_roles = "evidence, enabler"};
  PersonId avenger;
  PersonId killer;
  HEARSAY_FIELDS(avenger, killer)
};

/// One person's side of a separation. They miss the other until a reunion, grief, giving up or forgetting.
struct Parting {
  static constexpr KindSpec kind{.name = "parting", .required_roles = "trigger"};
  PersonId person;
  PersonId other;
  Bond bond{};
  HEARSAY_FIELDS(person, other, bond)
};

struct Reunion {
  static constexpr KindSpec kind{.name = "reunion", .required_roles = "trigger, enabler"};
  PersonId person;
  PersonId other;
  Bond bond{};
  Site place;
  int years = 0;
  HEARSAY_FIELDS(person, other, bond, place, years)
};

struct Grief {
  static constexpr KindSpec kind{.name = "grief", .required_roles = "evidence"};
  PersonId person;
  PersonId other;
  Bond bond{};
  std::optional<int> years_late;  ///< For news that had to travel.
  HEARSAY_FIELDS(person, other, bond, years_late)
};

struct Worry {
  static constexpr KindSpec kind{.name = "worry", .required_roles = "evidence"};
  PersonId person;
  PersonId other;
  Bond bond{};
  Site last_known;
  int years = 0;  ///< Since then.
  HEARSAY_FIELDS(person, other, bond, last_known, years)
};

/// Someone stops waiting for a spouse.
struct GivingUp {
  static constexpr KindSpec kind{.name = "giving_up", .required_roles = "motive", .parties = "person, other"};
  PersonId person;
  PersonId other;
  Bond bond{};
  int years = 0;
  HEARSAY_FIELDS(person, other, bond, years)
};

enum class Lack : std::uint8_t { company, partner, language };
constexpr auto names_of(Lack /*unused*/) { return std::to_array<std::string_view>({"company", "partner", "language"}); }

struct Regret {
  static constexpr KindSpec kind{.name = "regret", .required_roles = "motive"};
  PersonId person;
  Site left;
  Lack lack{};
  HEARSAY_FIELDS(person, left, lack)
};

struct Reminiscence {
  static constexpr KindSpec kind{.name = "reminiscence", .required_roles = "enabler"};
  PersonId person;
  Site of;
  int years = 0;
  HEARSAY_FIELDS(person, of, years)
};

// clang-format off
enum class Verb : std::uint8_t {
  wait, live, visit, court, divorce, attack, walk, found, build, sail, land, sail_on, mutiny
};
// clang-format on
constexpr auto names_of(Verb /*unused*/) {
  return std::to_array<std::string_view>({"wait", "live", "visit", "court", "divorce", "attack", "walk", "found",
                                          "build", "sail", "land", "sail_on", "mutiny"});
}

/// What a player means their character to do in the coming year.
struct Resolution {
  static constexpr KindSpec kind{.name = "choice"};
  PersonId person;
  Verb action{};
  Value target;
  HEARSAY_FIELDS(person, action, target)
};

}  // namespace hearsay::islands
