#include <algorithm>
#include <bitset>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

void hold_vigil(const Year& year, PersonId dying, EventId illness) {
  Vigil vigil{.person = dying};
  for (const PersonId other : circle_at(year, dying, year.site(dying))) {
    if (year.age(other) >= year.tuning.mind.first_memories && bond_with(year, other, dying)) {
      vigil.visitors.push_back(other);
    }
  }
  if (!vigil.visitors.empty() && year.is_adult(dying)) {
    year.log.record(vigil, {trigger(illness)});
  }
}

void fall_ill(const Year& year, const Illness& illness, EventId caught) {
  const Islander& islander = year.world[illness.person];
  const bool is_immune =
      islander.disease == illness.disease && year.within(islander.recovery, year.tuning.disease.immune_years);
  if (!islander.illness && !is_immune && year.log.allows<Illness>({illness.person})) {
    year.log.record(illness, {trigger(caught)});
  }
}

void run_its_course(const Year& year, PersonId patient) {
  const EventId illness = year.world[patient].illness.event;
  const Symbol disease = year.world[patient].disease;
  if (year.dice(patient, "illness").chance(year.tuning.disease.fatality_by_age.at(year.age(patient))) &&
      may_die(year, patient)) {
    hold_vigil(year, patient, illness);
    die(year, patient, year.text(disease), {trigger(illness)});
  } else {
    year.log.record(Recovery{patient, disease}, {enabler(illness)});
  }
}

/// Those at a site who would keep the news of a death for a friend in the dead's family who has gone away.
std::vector<PersonId> friends_of_absent_family(const Year& year, PersonId dead, Site site) {
  std::vector<PersonId> friends;
  for (const PersonId relative : immediate_family(year, dead)) {
    for (const PersonId person : year.world.islanders.who_miss(relative)) {
      if (year.site(person) == site && year.world[person].absence(relative)->bond == Bond::companion) {
        friends.push_back(person);
      }
    }
  }
  return friends;
}

/// Those at a site who take note of a death, in the order that they came there. A violent one is news to mere
/// acquaintances too.
std::vector<Passing::Mourner> mourners_of(const Year& year, PersonId dying, bool is_violent) {
  const Site site = year.site(dying);
  std::vector<Passing::Mourner> noting;
  for (const PersonId other : circle_at(year, dying, site)) {
    const std::optional<Bond> bond = bond_with(year, other, dying);
    if (bond || is_violent || year.world[other].vow.other == dying) {
      noting.push_back({other, bond});
    }
  }
  for (const PersonId other : friends_of_absent_family(year, dying, site)) {
    noting.push_back({other, std::nullopt});
  }

  // A site may hold thousands, so a filter passes over nearly all of them with one test.
  std::bitset<1024> may_be_noting;
  for (const Passing::Mourner& one : noting) {
    may_be_noting[one.person.number % may_be_noting.size()] = true;
  }
  std::vector<Passing::Mourner> mourners;
  for (const PersonId other : year.world.company(site).people) {
    const auto found = may_be_noting[other.number % may_be_noting.size()]
                           ? std::ranges::find(noting, other, &Passing::Mourner::person)
                           : noting.end();
    if (found != noting.end() && other != dying && year.age(other) >= year.tuning.mind.first_memories) {
      mourners.push_back(*found);
    }
  }
  return mourners;
}

}  // namespace

Passing pass_away(const Year& year, PersonId person, std::string_view manner, const Causes& causes) {
  // The death ends every tie, so they are read first.
  Passing passing{.person = person, .mourners = mourners_of(year, person, manner == "violence")};
  passing.death = year.log.record(people::Death{person, year.word(manner), year.age(person)}, causes);
  return passing;
}

void mourn(const Year& year, const Passing& passing, PersonId killer) {
  const Site site = year.site(passing.person);
  for (const auto& [person, bond] : passing.mourners) {
    if (!year.world.is_at(person, site)) {
      continue;
    }
    const EventId seen = take_note(year, person, passing.person, {site, year.number, true, killer, passing.death});
    if (bond && person != killer &&
        (*bond != Bond::companion || year.world[person].absence(passing.person) != nullptr)) {
      year.log.record(Grief{person, passing.person, *bond}, {evidence(seen)});
    }
    if (const Burden vow = year.world[person].vow; vow.other == passing.person) {
      year.log.record(VowEnd{person, passing.person}, {evidence(seen), enabler(vow.event)});
    }
  }
  bury(year, passing);
}

EventId die(const Year& year, PersonId person, std::string_view manner, const Causes& causes) {
  if (!may_die(year, person)) {
    return {};
  }
  const Passing passing = pass_away(year, person, manner, causes);
  mourn(year, passing);
  return passing.death;
}

std::vector<Passing> starve(const Year& year, std::span<const PersonId> people, double chance, EventId cause) {
  std::vector<Passing> dead;
  for (const PersonId person : people) {
    if (year.dice(person, "hunger").chance(chance * (1.5 - year.vigor(person))) && may_die(year, person)) {
      dead.push_back(pass_away(year, person, "hunger", {trigger(cause)}));
    }
  }
  for (const Passing& passing : dead) {
    mourn(year, passing);
  }
  return dead;
}

void die_naturally(const Year& year, PersonId person) {
  if (year.age(person) >= year.tuning.life.old_age) {
    hold_vigil(year, person, {});
    die(year, person, "old_age", {});
  } else if (year.age(person) <= 1) {
    die(year, person, "infancy", {});
  } else {
    die(year, person, year.dice(person, "manner").chance(year.tuning.life.mishap) ? "accident" : "sickness", {});
  }
}

void risk_life(const Year& year, PersonId person) {
  const Islander& islander = year.world[person];
  const EventId trauma = year.trauma(person);
  if (year.site(person).wild_island() && year.dice(person, "exposure").chance(year.tuning.life.exposure)) {
    die(year, person, "exposure", {enabler(islander.came.event)});
  } else if (islander.depressive && trauma && year.is_adult(person) && !year.is_played(person) &&
             year.dice(person, "despair").chance(year.tuning.life.despair)) {
    die(year, person, "suicide", {motive(trauma)});
  }
}

void spread_disease(const Year& year, Site site) {
  const DiseaseTuning& tuning = year.tuning.disease;
  const Company& company = year.world.company(site);
  const auto is_contagious = [&](PersonId person) {
    return year.world[person].illness && year.world[person].illness.year < year.number;
  };
  Dice dice = year.dice(site, "outbreak");
  const bool breaks_out = dice.chance((site.ship() ? tuning.outbreak_at_sea : tuning.outbreak) * company.size());
  if (!breaks_out && std::ranges::none_of(company.people, is_contagious)) {
    return;
  }
  const std::vector<PersonId> line = year.shuffled(company.people, "contagion");
  if (breaks_out) {
    fall_ill(year, {.person = line.front(), .disease = year.word(any_of(tuning.names, dice))}, {});
  }
  for (std::size_t place = 0; place < line.size(); ++place) {
    const Islander& carrier = year.world[line[place]];
    for (int step = 1; is_contagious(line[place]) && step <= tuning.contacts; ++step) {
      const PersonId contact = line[(place + step) % line.size()];
      if (year.dice(contact, "infection").of(year.key(line[place])).chance(tuning.contagion)) {
        fall_ill(year, {contact, carrier.disease, line[place]}, carrier.illness.event);
      }
    }
  }
  for (const PersonId person : line) {
    if (is_contagious(person)) {
      run_its_course(year, person);
    }
  }
}

void risk_famine(const Year& year, IslandId island) {
  const double crowding = year.world[island].crowding();
  if (year.dice(island, "famine").chance(year.tuning.life.famine_by_crowding.at(crowding)) &&
      year.log.allows<Famine>({island})) {
    const EventId famine = year.log.record(Famine{island});
    for (const Site site : year.world.peopled_sites(island)) {
      starve(year, year.people_at(site), year.tuning.life.starving_by_crowding.at(crowding), famine);
    }
  }
}

}  // namespace hearsay::islands
