#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

int age_of(const Year& year, WhaleId whale) { return year.number - year.world[whale].birth_year; }

Point somewhere_in(const Year& year, Ground ground, Dice dice) {
  const Point centre = ground == Ground::feeding ? year.world.feeding_ground : year.world.breeding_ground;
  const int range = year.tuning.whales.range_km;
  return year.world.ocean.nearest_to({centre.x + dice.between(-range, range), centre.y + dice.between(-range, range)});
}

int full_weight(const WhaleTuning& whales, int age) {
  return whales.calf_tonnes +
         (whales.adult_tonnes - whales.calf_tonnes) * std::min(age, whales.maturity) / whales.maturity;
}

void add_whale(const Year& year, WhaleBirth birth, const Causes& causes) {
  Dice dice = year.log.dice(Key{birth.origin}, "whale");
  const Point at =
      birth.mother ? year.world[birth.mother].position : somewhere_in(year, Ground::feeding, dice.of(Key{}));
  birth.whale = year.world.whales.next_id();
  birth.name = year.word("a blue whale");
  birth.sex = dice.chance(0.5) ? Sex::female : Sex::male;
  birth.x = at.x;
  birth.y = at.y;
  birth.tonnes = full_weight(year.tuning.whales, year.number - birth.born.year());
  year.log.record(birth, causes);
}

/// Adults go back and forth between the two grounds, and lose weight where they breed. The young stay to feed.
EventId migrate(const Year& year, WhaleId whale) {
  const WhaleTuning& whales = year.tuning.whales;
  const bool breeds = age_of(year, whale) >= whales.maturity && year.world[whale].ground == Ground::feeding;
  const Ground ground = breeds ? Ground::breeding : Ground::feeding;
  const Point to = somewhere_in(year, ground, year.dice(whale, "migration"));
  const int tonnes = full_weight(whales, age_of(year, whale)) - (breeds ? whales.fasting_tonnes : 0);
  return year.log.record(WhaleMigration{whale, ground, to.x, to.y, tonnes});
}

void calve(const Year& year, WhaleId cow) {
  const World& world = year.world;
  if (world[cow].sex != Sex::female || world[cow].ground != Ground::breeding ||
      std::ssize(world.living_whales) >= year.tuning.whales.most ||
      !year.dice(cow, "calving").chance(year.tuning.whales.calving)) {
    return;
  }
  Race<WhaleId> bull{year.dice(cow, "mate")};
  for (const WhaleId other : world.living_whales) {
    if (world[other].sex == Sex::male && world[other].ground == Ground::breeding) {
      bull.offer(other, world[other].key, world[other].tonnes);
    }
  }
  if (bull) {
    add_whale(year,
              {.mother = cow,
               .father = bull.winner(),
               .origin = year.offspring(world[cow].key, "calf").bits,
               .born = year.log.today()},
              {enabler(world[cow].last_move), enabler(world[bull.winner()].last_move)});
  }
}

bool end_whale(const Year& year, WhaleDeath death, EventId cause) {
  death.age = age_of(year, death.whale);
  return year.log.allows<WhaleDeath>({death.whale}) && year.log.record(death, {trigger(cause)});
}

}  // namespace

void create_whales(const Year& year) {
  for (int n = 0; n < year.tuning.whales.most; ++n) {
    const Key key = Key::named("first whales").derive(n);
    const int age = year.log.dice(key, "age").between(0, 4 * year.tuning.whales.maturity);
    add_whale(year, {.origin = key.bits, .born = Date::of(-std::min(age, Date::last_year))}, {});
  }
}

void tend_whales(const Year& year) {
  const WhaleTuning& whales = year.tuning.whales;
  for (const WhaleId whale : std::vector{year.world.living_whales}) {
    Dice dice = year.dice(whale, "whale's year");
    if (dice.chance(whales.death_by_age.at(age_of(year, whale))) && end_whale(year, {whale, WhaleFate::old_age}, {})) {
      continue;
    }
    const EventId migration = migrate(year, whale);
    const IslandId shore =
        dice.chance(whales.beaching) ? island_near(year.world, year.world[whale].position, 0) : IslandId{};
    if (!shore || !end_whale(year, {.whale = whale, .manner = WhaleFate::beached, .island = shore}, migration)) {
      calve(year, whale);
    }
  }
}

void meet_whales(const Year& year, ShipId ship, EventId passage) {
  const World& world = year.world;
  const WhaleTuning& whales = year.tuning.whales;
  Race<WhaleId> nearby{year.dice(ship, "whale")};
  for (const WhaleId whale : world.living_whales) {
    nearby.offer(whale, world[whale].key,
                 distance(world[whale].position, world[ship].position) <= whales.sight_km ? 1 : 0);
  }
  if (!nearby) {
    return;
  }
  const WhaleId whale = nearby.winner();
  const EventId old_wound = world[whale].wound;
  Dice dice = year.dice(ship, "whaling");
  const bool hunted = dice.chance(whales.hunting_by_provisions.at(world[ship].provisions)) && captain_of(year, ship);
  const Symbol name = world[whale].nickname ? world[whale].nickname : coin_whale_name(year, year.dice(whale, "name"));
  const EventId encounter = year.log.record(
      WhaleEncounter{ship, whale, name, hunted},
      {trigger(passage), enabler(world[whale].last_move), motive(hunted ? world[ship].empty_stores : EventId{})});
  if (hunted && dice.chance(whales.caught)) {
    end_whale(year,
              {.whale = whale, .manner = WhaleFate::hunted, .ship = ship, .provisions = world[ship].provisions + 1},
              encounter);
  } else if ((hunted || old_wound) && dice.chance(old_wound ? whales.ramming_if_wounded : whales.ramming)) {
    wreck(year, {ship, whale, year.word("whale")}, {trigger(encounter), motive(old_wound)});
  }
}

}  // namespace hearsay::islands
