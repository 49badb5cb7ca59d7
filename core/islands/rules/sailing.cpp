#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

/// Where a year's sailing ends, and the island that stopped it.
struct Leg {
  Point end;
  Heading heading{};
  IslandId sighted;
};

bool is_at_sea(const Year& year, ShipId ship) { return year.world[ship].state == ShipState::at_sea; }

/// The ship of the first people finds its island, or there would be no history.
bool is_first_voyage(const Ship& ship) { return !ship.port; }

Leg plot_leg(const Year& year, ShipId id) {
  const World& world = year.world;
  const SailingTuning& sailing = year.tuning.sailing;
  const Ship& ship = world[id];
  Dice dice = year.dice(id, "course");
  const int km = std::max(1, people::nearest_whole(dice.normal(sailing.km, sailing.km_spread)));
  Heading heading = dice.chance(sailing.turning) ? turned(ship.heading, dice.between(-2, 2)) : ship.heading;
  Point goal = advance(ship.position, heading, km);
  if (ship.bound_for && (is_first_voyage(ship) || !dice.chance(sailing.losing_the_way))) {
    goal = world[ship.bound_for].area.nearest_to(ship.position);
    heading = heading_toward(ship.position, goal);
    const Point end = is_first_voyage(ship) ? goal : advance(ship.position, goal, km);
    if (distance(end, goal) <= sailing.sight_km) {
      return {goal, heading, ship.bound_for};
    }
    return {end, heading};
  }
  const int step = std::max(sailing.sight_km, sailing.km / 50 + 1);
  for (int sailed = step; sailed <= km; sailed += step) {
    const Point at = advance(ship.position, heading, sailed);
    if (const IslandId island = island_near(world, at, sailing.sight_km); island && island != ship.astern) {
      return {at, heading, island};
    }
  }
  return {goal, heading};
}

/// With the stores low and no goal, a captain may make for the island that they sailed from.
void consider_turning_back(const Year& year, ShipId id, PersonId captain) {
  const Ship& ship = year.world[id];
  const double caution = year.tuning.sailing.turning_back * (1 - year.trait(captain, Factor::openness));
  const bool wants_to = year.is_played(captain) ? static_cast<bool>(year.chose(captain, Verb::land))
                                                : year.dice(captain, "turning back").chance(caution);
  if (wants_to && !ship.bound_for && ship.provisions * 2 <= year.tuning.harbors.provisions &&
      year.log.allows<TurningBack>({captain, id})) {
    year.log.record(TurningBack{captain, id, year.world[ship.port].island},
                    {motive(ship.empty_stores), motive(year.chose(captain, Verb::land)), evidence(ship.since.event)});
  }
}

SettlementId choose_port(const Year& year, ShipId ship, IslandId island) {
  constexpr double if_abandoned = 0.01;
  Race<SettlementId> race{year.dice(ship, "port")};
  for (const SettlementId settlement : year.world[island].settlements) {
    if (year.world[settlement].port) {
      race.offer(settlement, year.world[settlement].key, year.world[settlement].company.size() + if_abandoned);
    }
  }
  return race.winner();
}

/// False if a fork leaves them nowhere to land.
bool land(const Year& year, ShipId ship, IslandId island, const Causes& causes, EventId sighting) {
  const World& world = year.world;
  const std::vector<PersonId> passengers = year.people_at(ship);
  const PersonId captain = captain_of(year, ship);
  const PersonId leader = captain ? captain : passengers.front();
  const int inhabitants = world[island].population;
  SettlementId port = choose_port(year, ship, island);
  if (!year.log.allows<Landing>({ship, island}) || (!port && !year.log.allows<Founding>({leader, island}))) {
    return false;
  }
  if (!world[island].name || (inhabitants == 0 && world[ship].bound_for != island)) {
    name_island(year, island, leader, world[ship].port ? world[world[ship].port].island : island, sighting);
  }
  const bool is_new = !port;
  if (is_new) {
    const Area& area = world[island].area;
    Point shore = area.nearest_to(world[ship].position);
    shore.x = area.has_on_coast(shore) ? shore.x : area.corner.x;
    port = found_settlement(year, leader, island, shore, {trigger(sighting)});
  }
  const EventId landing = year.log.record(
      Landing{ship, captain, port, island, listed(passengers), static_cast<int>(passengers.size()), inhabitants},
      causes);
  if (is_new && year.dice(ship, "timber").chance(year.tuning.harbors.scrapping)) {
    year.log.record(Scrapping{ship, port, true}, {enabler(landing)});
  }
  return true;
}

/// From the deck, a captain can see whether an island is barren, and whether there is smoke.
Weighing weigh_landing(const Year& year, ShipId id, IslandId island, PersonId captain) {
  constexpr double certain = 100;
  const SailingTuning& sailing = year.tuning.sailing;
  const Ship& ship = year.world[id];
  Weighing weighing;
  weighing.add(sailing.landing_by_provisions.at(ship.provisions), motive(ship.empty_stores));
  weighing.add(ship.bound_for == island ? sailing.if_bound_for : 0, motive(ship.course));
  weighing.add(year.world[island].population > 0 ? sailing.if_inhabited : 0);
  weighing.add(year.world[island].barren ? sailing.if_barren : 0);
  weighing.add(captain && !is_first_voyage(ship) ? -year.trait(captain, Factor::openness) : certain);
  if (captain) {
    weighing.add_if(certain, motive(year.chose(captain, Verb::land)));
    weighing.add_if(-certain, motive(year.chose(captain, Verb::sail_on)));
  }
  return weighing;
}

void make_landfall(const Year& year, ShipId ship, IslandId island, EventId passage) {
  const EventId sighting = year.log.record(Sighting{ship, island}, {trigger(passage)});
  const PersonId captain = captain_of(year, ship);
  const Weighing weighing = weigh_landing(year, ship, island, captain);
  const bool lands = decides_to(weighing, year.dice(ship, "landing")) || !year.log.allows<PassingBy>({captain, island});
  Causes causes = lands ? weighing.reasons() : weighing.objections();
  causes.add(trigger(sighting));
  if (lands && !is_first_voyage(year.world[ship]) && year.dice(ship, "reef").chance(year.tuning.sailing.reef) &&
      wreck(year, {.ship = ship, .manner = year.word("reef")}, causes)) {
    return;
  }
  if (lands && land(year, ship, island, causes, sighting)) {
    return;
  }
  if (captain && year.log.allows<PassingBy>({captain, island})) {
    const EventId passing = year.log.record(PassingBy{captain, ship, island}, causes);
    stir_mutiny(year, ship, year.adults_at(ship), year.tuning.mutiny.over_passing_by, passing);
  }
}

void go_hungry(const Year& year, ShipId id, EventId passage) {
  const Ship& ship = year.world[id];
  if (!ship.empty_stores) {
    year.log.record(EmptyStores{id, year.number - ship.since.year}, {trigger(passage)});
    return;
  }
  const std::vector<Passing> dead = starve(year, year.people_at(id), year.tuning.sailing.starving, ship.empty_stores);
  if (!dead.empty()) {
    std::vector<PersonId> bereaved;
    std::ranges::transform(dead.back().mourners, std::back_inserter(bereaved), &Passing::Mourner::person);
    stir_mutiny(year, id, bereaved, year.tuning.mutiny.over_starvation, dead.back().death);
  }
}

/// Replaces a dead captain, and lets an empty ship go. False once there is nobody to sail it.
bool man_the_ship(const Year& year, ShipId id) {
  const Ship& ship = year.world[id];
  if (ship.company.people.empty()) {
    year.log.record(Dereliction{id}, {trigger(ship.company.last_loss)});
    return false;
  }
  const std::vector<PersonId> adults = year.adults_at(id);
  if (!captain_of(year, id) && !adults.empty()) {
    const auto heir = std::ranges::find_if(adults, [&](PersonId person) {
      return year.person(person).father() == ship.captain || year.person(person).mother() == ship.captain;
    });
    elect_captain(year, id, adults, heir == adults.end() ? PersonId{} : *heir, year.person(ship.captain).exit);
  }
  return true;
}

/// Anyone aboard who holds something against the captain may act on it.
void nurse_grudges(const Year& year, ShipId ship, PersonId captain) {
  for (const PersonId person : year.adults_at(ship)) {
    if (const EventId grudge = year.tie(person, captain).grudge; grudge && captain_of(year, ship) == captain) {
      stir_mutiny(year, ship, std::array{person}, year.tuning.mutiny.over_slight, grudge);
    }
  }
}

}  // namespace

void sail(const Year& year, ShipId id) {
  const World& world = year.world;
  if (!man_the_ship(year, id) || world[id].since.year == year.number) {
    return;
  }
  const bool is_sheltered = is_first_voyage(world[id]);
  const PersonId captain = captain_of(year, id);
  if (captain && !is_sheltered) {
    consider_turning_back(year, id, captain);
  }
  const Leg leg = plot_leg(year, id);
  const EventId passage =
      year.log.record(Passage{id, leg.heading, leg.end.x, leg.end.y, std::max(0, world[id].provisions - 1)},
                      {enabler(world[id].course)});
  if (!is_sheltered) {
    const double peril = year.tuning.sailing.storm_by_voyages.at(captain ? world[captain].captaincies : 0);
    if (year.dice(id, "storm").chance(peril) &&
        wreck(year, {.ship = id, .manner = year.word("storm")}, {trigger(passage)})) {
      return;
    }
    meet_whales(year, id, passage);
  }
  if (leg.sighted && is_at_sea(year, id)) {
    make_landfall(year, id, leg.sighted, passage);
  }
  if (is_at_sea(year, id) && world[id].provisions == 0) {
    go_hungry(year, id, passage);
  }
  if (is_at_sea(year, id) && man_the_ship(year, id) && captain_of(year, id)) {
    nurse_grudges(year, id, captain_of(year, id));
  }
}

bool wreck(const Year& year, Shipwreck shipwreck, const Causes& causes) {
  const ShipId ship = shipwreck.ship;
  const std::vector<PersonId> aboard = year.people_at(ship);
  if (!year.log.allows<Shipwreck>({ship}) ||
      !std::ranges::all_of(aboard, [&](PersonId one) { return may_die(year, one); })) {
    return false;
  }
  shipwreck.souls = static_cast<int>(aboard.size());
  const EventId event = year.log.record(shipwreck, causes);
  const IslandId shore = island_near(year.world, year.world[ship].position, year.tuning.sailing.swimming_km);
  std::vector<Passing> drowned;
  for (const PersonId person : aboard) {
    if (!shore || !year.dice(person, "swimming").chance(year.tuning.sailing.surviving * year.vigor(person))) {
      drowned.push_back(pass_away(year, person, "drowning", {trigger(event)}));
    }
  }
  for (const Passing& passing : drowned) {
    mourn(year, passing);
  }
  if (const std::vector<PersonId> survivors = year.people_at(ship); !survivors.empty()) {
    cast_ashore(year, survivors, shore, {}, event);
  }
  return true;
}

IslandId island_near(const World& world, Point point, int km, bool only_empty) {
  IslandId nearest;
  for (const IslandId island : world.islands.ids()) {
    const int away = world[island].area.distance_to(point);
    if (away <= km && (!only_empty || world[island].population == 0)) {
      nearest = island;
      km = away;
    }
  }
  return nearest;
}

void cast_ashore(const Year& year, std::span<const PersonId> people, IslandId island, PersonId marooner,
                 EventId cause) {
  const World& world = year.world;
  const ShipId ship = world.site_of(people.front()).ship();
  const Point beach = world[island].area.nearest_to(world[ship].position);
  const Stranding stranding{listed(people),          ship, island, beach.x, beach.y, static_cast<int>(people.size()),
                            world[island].population};
  const EventId event = marooner ? year.log.record(Marooning{stranding, marooner}, {trigger(cause)})
                                 : year.log.record(stranding, {trigger(cause)});
  if (stranding.inhabitants == 0) {
    name_island(year, island, people.front(), {}, event);
  }
  for (const PersonId person : people) {
    const people::Union courtship = year.person(person).courtship;
    if (courtship && !world.is_with(person, courtship.with) &&
        year.log.allows<people::Breakup>({person, courtship.with})) {
      year.log.record(people::Breakup{courtship.with, person}, {trigger(event), enabler(courtship.event)});
    }
  }
  take_leave(year, people, ship, event);
}

PersonId captain_of(const Year& year, ShipId ship) {
  const PersonId captain = year.world[ship].captain;
  return year.world.is_at(captain, ship) ? captain : PersonId{};
}

}  // namespace hearsay::islands
