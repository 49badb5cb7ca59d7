#include "core/people/kinship.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace hearsay::people {
namespace {

/// How far above someone each place of their `Ancestry` is.
constexpr std::array<std::size_t, 7> generation_of{0, 1, 1, 2, 2, 2, 2};

/// By how far the common ancestor is above the person, and above the other.
constexpr std::array<std::array<Relation, 3>, 3> relation_by_generations{{
    {Relation::none, Relation::child, Relation::grandchild},
    {Relation::parent, Relation::sibling, Relation::niece_or_nephew},
    {Relation::grandparent, Relation::aunt_or_uncle, Relation::cousin},
}};

/// Whether a child of the ancestor at `place` is in the line itself, or is also the child of that ancestor's wife.
bool is_reached_sooner(const Person& child, const Ancestry& ancestry, std::size_t place) {
  return place > 0 && (child.id() == ancestry[(place - 1) / 2] ||
                       (place % 2 == 0 && child.mother() && child.mother() == ancestry[place - 1]));
}

}  // namespace

Relation relation(const Person& person, const Person& other) {
  Relation nearest = Relation::none;
  if (&person == &other) {
    return nearest;
  }
  for (std::size_t mine = 0; mine < generation_of.size(); ++mine) {
    for (std::size_t theirs = 0; person.ancestry[mine] && theirs < generation_of.size(); ++theirs) {
      if (person.ancestry[mine] == other.ancestry[theirs]) {
        nearest = std::min(nearest, relation_by_generations[generation_of[mine]][generation_of[theirs]]);
      }
    }
  }
  return nearest;
}

std::vector<Relative> relatives(const People& people, PersonId person) {
  std::vector<Relative> found;
  // Someone who is reached by several paths counts by the nearest.
  const auto note = [&](PersonId other, std::size_t up, std::size_t down) {
    const Relation relation = relation_by_generations[up][down];
    if (const auto known = std::ranges::find(found, other, &Relative::person); known != found.end()) {
      known->relation = std::min(known->relation, relation);
    } else if (other != person) {
      found.push_back({other, relation});
    }
  };
  const Ancestry& ancestry = people[person].ancestry;
  for (std::size_t place = 0; place < ancestry.size(); ++place) {
    if (!ancestry[place]) {
      continue;
    }
    note(ancestry[place], generation_of[place], 0);
    for (const PersonId child : people[ancestry[place]].children) {
      if (!is_reached_sooner(people[child], ancestry, place)) {
        note(child, generation_of[place], 1);
        for (const PersonId grandchild : people[child].children) {
          note(grandchild, generation_of[place], 2);
        }
      }
    }
  }
  std::ranges::sort(found, {},
                    [&](Relative one) { return std::tuple{one.relation, people[one.person].born, one.person}; });
  return found;
}

EventId kinship_event(const Person& one, const Person& other) { return std::max(one.entrance, other.entrance); }

bool is_widowed(const People& people, const Person& person) {
  return person.last_marriage && people[person.last_marriage.with].exit == person.last_marriage.event;
}

PersonId next_of_kin(const People& people, PersonId person, Date today) {
  const Person& self = people[person];
  const PersonId spouse = self.died_married() ? self.last_marriage.with : self.spouse();
  if (people.is_here(spouse)) {
    return spouse;
  }
  for (const Relative relative : relatives(people, person)) {
    if (people.is_here(relative.person) && people[relative.person].is_adult(today)) {
      return relative.person;
    }
  }
  return {};
}

bool may_pair(const Person& one, const Person& other, Date today) {
  return &one != &other && one.is_adult(today) && other.is_adult(today) && !is_kin(relation(one, other));
}

}  // namespace hearsay::people
