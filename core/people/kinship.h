#pragma once

#include <vector>

#include "core/people/people.h"

// Kin are those who share someone within two generations of each: as far as first cousins. Half counts as whole.
namespace hearsay::people {

/// What `other` is to `person`.
Relation relation(const Person& person, const Person& other);

struct Relative {
  PersonId person;
  Relation relation = Relation::none;
};
/// All of someone's kin, living or not: the nearest first, and then the eldest.
std::vector<Relative> relatives(const People& people, PersonId person);

/// The event that made two kin related: the entrance of the later.
EventId kinship_event(const Person& one, const Person& other);

/// Whether the last of their marriages to end did so by the other's death. They may have married again.
bool is_widowed(const People& people, const Person& person);

/// The spouse, or else the nearest adult kin who is here. It may be asked of someone who has just died.
PersonId next_of_kin(const People& people, PersonId person, Date today);

/// Whether the two are adults, and not kin.
bool may_pair(const Person& one, const Person& other, Date today);

}  // namespace hearsay::people
