#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

/// Couples have fewer children where there is less to feed them on.
double room_for_children(const Year& year, Site site) {
  if (const ShipId ship = site.ship()) {
    return year.world[ship].provisions > 0 ? year.tuning.life.conception_at_sea : 0;
  }
  return year.tuning.life.conception_by_crowding.at(year.world[year.world.island_of(site)].crowding());
}

void give_birth(const Year& year, PersonId mother) {
  const people::Union pregnancy = year.person(mother).pregnancy;
  Dice dice = year.dice(mother, "birth");
  if (dice.chance(year.tuning.life.stillbirth) || !year.log.allows<people::Birth>({mother, pregnancy.with})) {
    year.log.record(people::Stillbirth{mother, pregnancy.with}, {trigger(pregnancy.event)});
    return;
  }
  people::Birth birth{year.heredity.conceive(year.log, {.key = year.offspring(year.key(mother), "child"),
                                                        .born = year.log.today(),
                                                        .sex = dice.chance(0.5) ? Sex::female : Sex::male,
                                                        .mother = mother,
                                                        .father = pregnancy.with})};
  birth.namesake = year.names.name_child(year.log, birth);
  birth.place = year.site(mother).entity();
  const EventId event = year.log.record(birth, {trigger(pregnancy.event)});
  give_disposition(year, birth.person);
  if (dice.chance(year.tuning.life.death_in_childbirth)) {
    die(year, mother, "childbirth", {trigger(event)});
  }
}

}  // namespace

void give_disposition(const Year& year, PersonId person) {
  const LifeTuning& life = year.tuning.life;
  Dice dice = year.dice(person, "disposition");
  year.log.record(
      Disposition{.person = person,
                  .violent = dice.chance(life.violent * (1 - year.trait(person, Factor::agreeableness))),
                  .depressive = dice.chance(life.depressive * (1 + year.trait(person, Factor::neuroticism))),
                  .vigor = dice.between(40, 100)},
      {trigger(year.person(person).entrance)});
}

void bear_children(const Year& year, PersonId person) {
  const people::Person& self = year.person(person);
  if (self.pregnancy && self.pregnancy.since < year.log.today()) {
    give_birth(year, person);
  } else if (self.sex == Sex::female && year.spouse_at_hand(person)) {
    maybe_conceive(year, person, self.spouse(), self.marriage.event);
  }
}

void maybe_conceive(const Year& year, PersonId one, PersonId other, EventId union_event) {
  const PersonId mother = year.person(one).sex == Sex::female ? one : other;
  const PersonId father = mother == one ? other : one;
  const double chance =
      year.tuning.life.conception_by_age.at(year.age(mother)) * room_for_children(year, year.site(mother));
  if (year.dice(mother, "conception").of(year.key(father)).chance(chance) && !year.person(mother).pregnancy &&
      year.person(mother).sex != year.person(father).sex && year.person(mother).fertile &&
      year.person(father).fertile && year.log.allows<people::Pregnancy>({mother, father})) {
    year.log.record(people::Pregnancy{mother, father}, {enabler(union_event)});
  }
}

}  // namespace hearsay::islands
