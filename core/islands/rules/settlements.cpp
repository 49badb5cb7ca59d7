#include <fmt/format.h>

#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

HouseId find_or_build_house(const Year& year, PersonId person, EventId reason) {
  const World& world = year.world;
  const SettlementId settlement = world.site_of(person).settlement();
  Race<HouseId> empty{year.dice(person, "house")};
  for (const HouseId house : world[settlement].houses) {
    if (world.houses[house].residents == 0) {
      empty.offer(house, world.houses[house].key, 1);
    }
  }
  if (empty) {
    return empty.winner();
  }
  const HouseId house = world.houses.next_id();
  const Symbol name = year.word(fmt::format("{} House", year.text(year.person(person).name.last)));
  const Key origin = year.offspring(year.key(person), "house").derive(world[settlement].key);
  year.log.record(HouseBuilding{person, house, settlement, origin.bits, name}, {motive(reason)});
  return house;
}

/// Newcomers join their family, if it has a house here. A child with no family is taken in by nobody in particular.
void house_newcomers(const Year& year, SettlementId settlement) {
  const World& world = year.world;
  for (const PersonId person : world[settlement].company.people) {
    if (world[person].house) {
      continue;
    }
    const PersonId host = year.is_adult(person) ? year.spouse_at_hand(person) : year.guardian(person);
    if (host && world[host].house) {
      year.log.record(MovingIn{{person}, world[host].house}, {motive(world[person].came.event)});
    } else if (year.is_adult(person)) {
      set_up_house(year, person, world[person].came.event);
    }
  }
}

/// A settlement that runs out of plots spreads, and may swallow a smaller one that it comes to touch.
void grow(const Year& year, SettlementId id) {
  const World& world = year.world;
  const SettlementTuning& tuning = year.tuning.settlements;
  const Settlement& town = world[id];
  if (std::ssize(town.houses) <= town.plots) {
    return;
  }
  const EventId expansion = year.log.record(Expansion{id, town.plots + tuning.plots}, {trigger(town.last_house)});
  for (const SettlementId other : std::vector{world[town.island].settlements}) {
    const bool touches =
        distance(town.position, world[other].position) * tuning.plots_per_km <= town.plots + world[other].plots;
    if (touches && world[other].company.size() < town.company.size() &&
        year.dice(id, "annexation").of(world[other].key).chance(tuning.annexation) &&
        year.log.allows<Annexation>({id, other})) {
      year.log.record(Annexation{id, other}, {trigger(expansion)});
    }
  }
}

void note_vacancy(const Year& year, SettlementId id) {
  const Settlement& town = year.world[id];
  if (town.company.people.empty() && !town.abandonment && town.company.last_loss) {
    year.log.record(Abandonment{id, town.island}, {trigger(town.company.last_loss)});
  } else if (!town.company.people.empty() && town.abandonment) {
    year.log.record(Resettlement{id, year.number - town.abandonment.year},
                    {trigger(town.company.last_arrival.event), enabler(town.abandonment.event)});
  }
}

}  // namespace

SettlementId found_settlement(const Year& year, PersonId founder, IslandId island, Point position,
                              const Causes& causes) {
  if (!year.log.allows<Founding>({founder, island})) {
    return {};
  }
  const SettlementId id = year.world.settlements.next_id();
  year.log.record(Founding{founder, id, island, year.offspring(year.key(founder), "settlement").bits,
                           coin_settlement_name(year, founder), position.x, position.y, year.tuning.settlements.plots,
                           year.world[island].area.has_on_coast(position)},
                  causes);
  return id;
}

void set_up_house(const Year& year, PersonId person, EventId reason) {
  if (!year.site(person).settlement()) {
    return;
  }
  std::vector<PersonId> household{person};
  if (const PersonId spouse = year.spouse_at_hand(person)) {
    household.push_back(spouse);
  }
  year.log.record(MovingIn{listed(year.with_children(household)), find_or_build_house(year, person, reason)},
                  {motive(reason)});
}

void tend_settlements(const Year& year, IslandId island) {
  const World& world = year.world;
  for (const SettlementId settlement : std::vector{world[island].settlements}) {
    if (!world[settlement].annexed_by) {
      note_vacancy(year, settlement);
      house_newcomers(year, settlement);
      consider_pidgin(year, settlement);
      grow(year, settlement);
    }
  }
  if (world[island].population == 0) {
    year.log.record(Desertion{island}, {trigger(world[island].last_loss)});
  }
}

}  // namespace hearsay::islands
