#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

Point position_of(const World& world, PersonId person) {
  const SettlementId settlement = world.site_of(person).settlement();
  return settlement ? world[settlement].position : world[person].camp;
}

/// Where a walk with no goal ends. The coast stops it.
Point wander(const Year& year, PersonId person) {
  Dice dice = year.dice(person, "wandering");
  const Heading heading = turned(Heading::north, dice.between(0, heading_count - 1));
  const Point far = advance(position_of(year.world, person), heading, dice.between(1, year.tuning.settlements.trek_km));
  return year.world[year.world.island_of(year.site(person))].area.nearest_to(far);
}

SettlementId settlement_near(const Year& year, PersonId camper) {
  const World& world = year.world;
  for (const SettlementId settlement : world[world.site_of(camper).wild_island()].settlements) {
    if (distance(world[settlement].position, world[camper].camp) < year.tuning.settlements.spacing_km) {
      return settlement;
    }
  }
  return {};
}

void live_in_the_wilds(const Year& year, PersonId camper) {
  const Islander& islander = year.world[camper];
  const EventId banishment = year.within(islander.banishment, year.tuning.crime.exile_years);
  const SettlementId near = settlement_near(year, camper);
  Dice dice = year.dice(camper, "camp");
  if (near && !banishment) {
    walk(year, camper, near, {enabler(islander.came.event)});
  } else if (!near && dice.chance(year.tuning.settlements.founding)) {
    settle_here(year, camper, {enabler(islander.came.event), motive(banishment)});
  } else {
    walk(year, camper, year.site(camper), {motive(banishment)});
  }
}

/// Larger settlements draw more people, and so does word that someone dear or hated is there.
void leave_town(const Year& year, PersonId person, Causes causes) {
  const World& world = year.world;
  const IslandId island = world.island_of(world.site_of(person));
  Choice<SettlementId> choice{year.dice(person, "destination")};
  for (const SettlementId settlement : world[island].settlements) {
    if (settlement == world.site_of(person).settlement() || world[settlement].company.people.empty()) {
      continue;
    }
    Weighing weighing;
    weighing.add(portable::log(world[settlement].company.size()));
    for (const minds::Model& model : year.minds[person].models()) {
      const PersonId subject = model.subject().as<people::PersonTag>();
      if (model.value(facets::whereabouts) == Value{settlement} &&
          (world[person].absence(subject) != nullptr || world[person].vow.other == subject)) {
        weighing.add(1, evidence(model[facets::whereabouts].evidence));
      }
    }
    choice.offer(settlement, world[settlement].key, weighing);
  }
  if (year.dice(person, "wilds").chance(year.tuning.settlements.into_the_wilds)) {
    walk(year, person, wilds_of(island), causes);
  } else if (choice) {
    causes.add(choice.reasons());
    walk(year, person, choice.winner(), causes);
  }
}

void consider_leaving_town(const Year& year, PersonId person) {
  const SettlementTuning& tuning = year.tuning.settlements;
  const auto chance = [&](double unrest) {
    return tuning.leaving_by_age.at(year.age(person)) * ((1 + year.trait(person, Factor::openness)) * unrest);
  };
  // Nearly everyone would stay whatever had befallen them, and then that need not be looked up.
  const double draw = year.dice(person, "leaving").unit();
  if (draw >= chance(std::max(1.0, tuning.leaving_if_unsettled)) || year.is_newcomer(person)) {
    return;
  }
  const Burden vow = year.world[person].vow;
  const EventId trauma = year.trauma(person);
  const EventId quest = vow && !year.world.is_with(person, vow.other) ? vow.event : EventId{};
  if (draw < chance(trauma || quest ? tuning.leaving_if_unsettled : 1)) {
    leave_town(year, person, {motive(trauma), motive(quest)});
  }
}

EventId go(const Year& year, PersonId person, Site to, Point position, const Causes& causes) {
  if (!year.log.allows<Trek>({person, to.value()})) {
    return {};
  }
  const Site from = year.site(person);
  std::vector<PersonId> party{person};
  if (const PersonId spouse = year.spouse_at_hand(person);
      spouse && (from.wild_island() || spouse_follows(year, person))) {
    party.push_back(spouse);
  }
  party = year.with_children(std::move(party));
  if (from.wild_island()) {
    std::ranges::copy_if(year.world.company(from).people, std::back_inserter(party), [&](PersonId other) {
      return !year.is_adult(other) && !year.guardian(other) &&
             distance(year.world[other].camp, year.world[person].camp) == 0;
    });  // Nobody leaves an orphan in a camp.
  }
  const EventId trek = year.log.record(
      Trek{person, listed(std::span{party}.subspan(1)), from, to, position.x, position.y, from == to}, causes);
  if (from != to) {
    leave_partner(year, person, party, trek);
    take_leave(year, party, from, trek);
  }
  return trek;
}

}  // namespace

void consider_trek(const Year& year, PersonId person) {
  if (!year.is_adult(person) || year.is_played(person)) {
    return;
  }
  if (!year.site(person).wild_island()) {
    consider_leaving_town(year, person);
    return;
  }
  // A household in the wilds decides once a year.
  const PersonId spouse = year.spouse_at_hand(person);
  if (!year.is_newcomer(person) && (!spouse || year.key(person) < year.key(spouse))) {
    live_in_the_wilds(year, person);
  }
}

EventId walk(const Year& year, PersonId person, Site to, const Causes& causes) {
  return go(year, person, to, to.settlement() ? year.world[to.settlement()].position : wander(year, person), causes);
}

void settle_here(const Year& year, PersonId camper, const Causes& causes) {
  const World& world = year.world;
  const Site wilds = world.site_of(camper);
  const SettlementId settlement = found_settlement(year, camper, wilds.wild_island(), world[camper].camp, causes);
  if (!settlement) {
    return;
  }
  const EventId founding = year.log.last();
  walk(year, camper, settlement, {trigger(founding)});
  for (const PersonId other : year.adults_at(wilds)) {
    const bool is_near = distance(world[other].camp, world[settlement].position) <= year.tuning.settlements.trek_km;
    if (is_near && world.is_at(other, wilds) && !year.is_played(other) &&
        year.dice(other, "joining").chance(year.tuning.settlements.joining)) {
      walk(year, other, settlement, {trigger(founding)});
    }
  }
}

bool spouse_follows(const Year& year, PersonId person) {
  const PersonId spouse = year.spouse_at_hand(person);
  return spouse && !year.is_played(spouse) && !year.tie(spouse, person).grudge &&
         year.dice(spouse, "following").chance(year.tuning.settlements.spouse_follows);
}

void leave_partner(const Year& year, PersonId person, std::span<const PersonId> party, EventId decision) {
  const auto stays = [&](PersonId other) {
    return other && year.world[person].absence(other) == nullptr && std::ranges::find(party, other) == party.end();
  };
  if (const people::Union courtship = year.person(person).courtship;
      stays(courtship.with) && year.log.allows<people::Breakup>({person, courtship.with})) {
    year.log.record(people::Breakup{person, courtship.with}, {trigger(decision), enabler(courtship.event)});
  }
  const PersonId spouse = year.person(person).spouse();
  if (stays(spouse) && !year.is_played(person) && !year.within(year.world[person].banishment, 0) &&
      year.dice(person, "absconding").chance(year.tuning.harbors.absconding) &&
      year.log.allows<Absconding>({person, spouse})) {
    const EventId flight = year.log.record(Absconding{person, spouse}, {trigger(decision)});
    year.affinity.aggrieve(year.log, spouse, person, "being_deserted", year.tuning.social.betrayal_hurt,
                           {trigger(flight)});
  }
}

}  // namespace hearsay::islands
