#pragma once

#include <optional>

#include "core/people/events.h"

namespace hearsay::social {

using people::PersonId;

/// Someone's traits show: some in childhood, and the rest when they are grown. It lists all that they now have.
struct Nature {
  static constexpr KindSpec kind{.name = "nature", .required_roles = "enabler"};
  PersonId person;
  List<Symbol> traits;
  bool grown = false;
  HEARSAY_FIELDS(person, traits, grown)
};

/// An interaction that is something in particular. Only the kinds that content derives from it are recorded.
struct Action : people::Interaction {
  static constexpr KindSpec kind{.name = "action", .extends = "interaction", .parties = "actor, target"};
  Symbol motive;   ///< What it satisfied. None if a situation called for it.
  Symbol outcome;  ///< How the target took it.
  int actor_cheer = 0;
  int target_cheer = 0;
  HEARSAY_FIELDS(actor, target, place, actor_charge, target_charge, actor_spark, target_spark, motive, outcome,
                 actor_cheer, target_cheer)
};

/// Those who saw what someone did, or how they took something, learn one of their traits.
struct Impression {
  static constexpr KindSpec kind{.name = "impression", .required_roles = "evidence"};
  List<PersonId> observers;
  PersonId subject;
  Symbol trait;
  HEARSAY_FIELDS(observers, subject, trait)
};

/// How fast good and bad cheer wear off from now on.
struct Cooling {
  static constexpr KindSpec kind{.name = "cooling"};
  int half_life_days = 0;
  HEARSAY_FIELDS(half_life_days)
};

}  // namespace hearsay::social
