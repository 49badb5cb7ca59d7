#include "core/islands/rules/year.h"

#include <algorithm>
#include <utility>

#include "core/log/prefetch.h"

namespace hearsay::islands {

Tie Year::tie(PersonId id, PersonId other) const {
  const Tie* found = world.people.ties.find(id, other);
  return found != nullptr ? *found : Tie{.other = other};
}

PersonId Year::spouse_at_hand(PersonId id) const {
  const PersonId spouse = person(id).spouse();
  return world.is_with(id, spouse) ? spouse : PersonId{};
}

PersonId Year::guardian(PersonId child) const {
  for (const PersonId parent : {person(child).mother(), person(child).father()}) {
    if (world.is_with(child, parent)) {
      return parent;
    }
  }
  return {};
}

void Year::prefetch_people_at(Site site) const {
  const std::vector<PersonId>& company = world.company(site).people;
  for (const PersonId id : company) {
    prefetch(std::span{&person(id), 1});
    prefetch(std::span{&world[id], 1});
  }
  for (const PersonId id : company) {
    prefetch(std::span{world[id].tongues});
    prefetch(std::span{world[id].absences});
    world.people.ties.prefetch(id);
  }
}

std::vector<PersonId> Year::adults_at(Site site) const {
  std::vector<PersonId> adults = people_at(site);
  std::erase_if(adults, [&](PersonId id) { return !is_adult(id); });
  return adults;
}

std::vector<PersonId> Year::with_children(std::vector<PersonId> adults) const {
  for (std::size_t n = 0, count = adults.size(); n < count; ++n) {
    for (const PersonId child : person(adults[n]).children) {
      if (world.is_with(adults[n], child) && !is_adult(child) && guardian(child) == adults[n]) {
        adults.push_back(child);
      }
    }
  }
  return adults;
}

std::vector<PersonId> Year::lined_up(std::span<const PersonId> people, Purpose purpose, double spread) const {
  std::vector<std::pair<double, PersonId>> places;
  places.reserve(people.size());
  for (const PersonId id : people) {
    places.emplace_back(age(id) + spread * dice(id, purpose).unit(), id);
  }
  std::ranges::sort(places);
  std::vector<PersonId> line(places.size());
  std::ranges::transform(places, line.begin(), &std::pair<double, PersonId>::second);
  return line;
}

std::vector<PersonId> Year::shuffled(std::span<const PersonId> people, Purpose purpose) const {
  constexpr double beyond_any_age = 1e9;
  return lined_up(people, purpose, beyond_any_age);
}

List<PersonId> listed(std::span<const PersonId> people) {
  List<PersonId> list;
  for (const PersonId id : people) {
    list.push_back(id);
  }
  return list;
}

}  // namespace hearsay::islands
