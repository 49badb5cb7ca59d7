#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

Weighing hostility(const Year& year, PersonId person, PersonId captain) {
  const MutinyTuning& tuning = year.tuning.mutiny;
  const Tie tie = year.tie(person, captain);
  Weighing weighing;
  weighing.add((year.world[person].violent ? tuning.violent : 0) - year.trait(person, Factor::agreeableness));
  weighing.add_if(tuning.tie, motive(tie.is_enemy() ? tie.regarded : EventId{}));
  weighing.add_if(tuning.tie, motive(tie.grudge));
  weighing.add(bond_with(year, person, captain) ? -tuning.tie : 0);
  return weighing;
}

/// The leader, and then those whom they win over.
std::vector<PersonId> conspire(const Year& year, PersonId leader, PersonId captain) {
  std::vector<PersonId> mutineers{leader};
  for (const PersonId person : year.adults_at(year.site(leader))) {
    if (person == leader || person == captain || year.is_played(person) || !can_converse(year, leader, person)) {
      continue;
    }
    Weighing weighing = hostility(year, person, captain);
    weighing.add(year.tuning.mutiny.conspiring + (bond_with(year, person, leader) ? year.tuning.mutiny.tie : 0));
    if (decides_to(weighing, year.dice(person, "conspiring").of(year.key(leader)))) {
      mutineers.push_back(person);
    }
  }
  return mutineers;
}

void seize_ship(const Year& year, const Mutiny& rising, EventId event) {
  Dice dice = year.dice(rising.leader, "seizing");
  if (dice.chance(year.tuning.mutiny.killing)) {
    slay(year, {rising.leader, rising.captain, rising.ship, Intent::mutiny, true}, event);
  }
  if (dice.chance(year.tuning.mutiny.election) && !year.is_played(rising.leader)) {
    std::vector<PersonId> voters = year.adults_at(rising.ship);
    std::erase(voters, rising.captain);
    elect_captain(year, rising.ship, voters, rising.leader, event);
  } else {
    year.log.record(Captaincy{rising.leader, rising.ship, Mandate::mutiny}, {trigger(event)});
  }
}

/// They are marooned if an empty island is near, and otherwise the leader hangs.
void put_down(const Year& year, const Mutiny& rising, std::span<const PersonId> mutineers, EventId event) {
  const IslandId island =
      island_near(year.world, year.world[rising.ship].position, year.tuning.mutiny.marooning_km, true);
  if (island && year.log.allows<Marooning>({rising.captain, rising.ship})) {
    cast_ashore(year, mutineers, island, rising.captain, event);
  } else if (may_die(year, rising.leader) && year.log.allows<Sentencing>({rising.leader})) {
    const EventId sentence =
        year.log.record(Sentencing{rising.leader, rising.ship, Penalty::hanging}, {trigger(event)});
    die(year, rising.leader, "hanging", {trigger(sentence)});
  }
}

}  // namespace

void stir_mutiny(const Year& year, ShipId ship, std::span<const PersonId> aggrieved, double chance, EventId grievance) {
  const PersonId captain = captain_of(year, ship);
  if (!captain || aggrieved.empty() || !year.dice(ship, "unrest").of(year.key(aggrieved.front())).chance(chance)) {
    return;
  }
  Choice<PersonId> leader{year.dice(ship, "ringleader")};
  for (const PersonId person : aggrieved) {
    if (person != captain && year.world.is_at(person, ship) && year.is_adult(person) && !year.is_played(person)) {
      leader.offer(person, year.key(person), hostility(year, person, captain));
    }
  }
  if (leader) {
    Causes causes{trigger(grievance)};
    causes.add(leader.reasons());
    mutiny(year, leader.winner(), causes);
  }
}

void mutiny(const Year& year, PersonId leader, const Causes& causes) {
  const ShipId ship = year.site(leader).ship();
  const PersonId captain = captain_of(year, ship);
  if (!captain || !year.log.allows<Mutiny>({leader, captain})) {
    return;
  }
  const std::vector<PersonId> mutineers = conspire(year, leader, captain);
  const double share = static_cast<double>(mutineers.size()) / static_cast<double>(year.adults_at(ship).size());
  const Mutiny rising{leader,
                      captain,
                      ship,
                      listed(std::span{mutineers}.subspan(1)),
                      static_cast<int>(mutineers.size()),
                      year.dice(leader, "mutiny").chance(year.tuning.mutiny.success_by_share.at(share))};
  const EventId event = year.log.record(rising, causes);
  if (rising.succeeded) {
    seize_ship(year, rising, event);
  } else {
    put_down(year, rising, mutineers, event);
  }
}

}  // namespace hearsay::islands
