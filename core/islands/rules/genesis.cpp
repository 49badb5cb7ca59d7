#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

constexpr Key ocean_key = Key::named("ocean");

void form_ocean(const Year& year) {
  const int width = year.tuning.ocean.width;
  Dice dice = year.log.dice(ocean_key, "whale grounds");
  const auto across = [&] { return dice.between(width / 5, width * 4 / 5); };
  year.log.record(
      OceanForming{OceanId{1}, year.word("the ocean"), width, across(), width / 4, across(), width * 3 / 4});
}

/// Raises an island near a point, unless another is in the way. The first is never barren.
IslandId raise_island(const Year& year, Key key, Point near, int km, IslandId anchor) {
  constexpr int narrowest = 12;
  constexpr int strait = 15;
  const OceanTuning& ocean = year.tuning.ocean;
  Dice dice = year.log.dice(key, "island");
  const auto side = [&] {
    const int drawn = people::nearest_whole(dice.normal(ocean.island_km, ocean.island_km_spread));
    return std::clamp(drawn, narrowest, ocean.width / 5);
  };
  Area area{.width = side(), .height = side()};
  area.corner = {std::clamp(near.x + dice.between(-km, km), 0, ocean.width - area.width),
                 std::clamp(near.y + dice.between(-km, km), 0, ocean.width - area.height)};
  for (const Island& other : year.world.islands) {
    if (other.area.distance_to(area.nearest_to(other.area.centre())) < strait) {
      return {};
    }
  }
  const IslandId id = year.world.islands.next_id();
  const bool barren = id.previous() && dice.chance(ocean.barren);
  const int capacity = barren ? ocean.barren_capacity : std::max(1, area.width * area.height / ocean.km2_per_person);
  year.log.record(IslandForming{id, key.bits, year.word("an uncharted island"), anchor, area.corner.x, area.corner.y,
                                area.width, area.height, capacity, barren});
  return id;
}

void raise_islands(const Year& year) {
  const OceanTuning& ocean = year.tuning.ocean;
  const double wanted = std::max(1.0, year.log.dice(ocean_key, "islands").normal(ocean.islands, ocean.islands_spread));
  const auto needs_more = [&] { return static_cast<double>(year.world.islands.size()) < wanted; };
  // A small ocean may have no room for them all.
  for (std::uint64_t n = 0; needs_more() && static_cast<double>(n) < wanted * 4; ++n) {
    const Key key = ocean_key.derive(n);
    const IslandId anchor = raise_island(year, key, year.world.ocean.centre(), ocean.width * 9 / 20, {});
    Dice dice = year.log.dice(key, "archipelago");
    int satellites = anchor && dice.chance(ocean.archipelago) ? dice.between(1, ocean.archipelago_size) : 0;
    for (; satellites > 0 && needs_more(); --satellites) {
      raise_island(year, key.derive(satellites), year.world[anchor].area.centre(), ocean.archipelago_km, anchor);
    }
  }
}

PersonId add_first_person(const Year& year, Key key, Sex sex, int age, bool is_paired, EventId ship) {
  people::Arrival arrival{year.heredity.conceive(year.log, {.key = key, .born = Date::of(-age), .sex = sex})};
  if (is_paired) {
    arrival.attraction = people::attraction_to(people::opposite(sex));
  }
  year.names.name_stranger(year.log, arrival);
  year.log.record(arrival, {enabler(ship)});
  give_disposition(year, arrival.person);
  return arrival.person;
}

std::vector<PersonId> gather_first_people(const Year& year, EventId ship) {
  constexpr int youngest = 19;
  constexpr int oldest = 34;
  std::vector<PersonId> people;
  for (int n = 0; n < year.tuning.ocean.first_households; ++n) {
    const Key key = Key::named("first people").derive(n);
    Dice dice = year.log.dice(key, "household");
    const bool is_couple = dice.chance(year.tuning.ocean.first_couples);
    const Sex sex = dice.chance(0.5) ? Sex::female : Sex::male;
    const int age = dice.between(youngest, oldest);
    const PersonId head = people.emplace_back(add_first_person(year, key, sex, age, is_couple, ship));
    if (is_couple) {
      const int spouses_age = std::max(youngest, age + dice.between(-4, 4));
      const PersonId spouse =
          people.emplace_back(add_first_person(year, key.derive(1), people::opposite(sex), spouses_age, true, ship));
      if (year.log.allows<people::Marriage>({head, spouse})) {
        year.log.record(people::Marriage{.spouses = {head, spouse}}, {trigger(year.person(spouse).entrance)});
      }
    }
  }
  return people;
}

/// The first voyage is bound for the island that can feed the most.
void launch_first_ship(const Year& year) {
  const World& world = year.world;
  const IslandId landfall =
      IslandId::from_index(std::ranges::max_element(world.islands, {}, &Island::capacity) - world.islands.begin());
  const LanguageId language = create_languages(year, landfall);
  const ShipId ship = world.ships.next_id();
  const Key key = Key::named("first ship");
  const Symbol name = coin_ship_name(year, year.log.dice(key, "ship name"));
  const EventId appeared = year.log.record(FirstShip{ship, key.bits, name, 0, world[landfall].area.centre().y});

  const std::vector<PersonId> people = gather_first_people(year, appeared);
  elect_captain(year, ship, people, {}, appeared);
  const EventId embarkation = year.log.record(Embarkation{.ship = ship,
                                                          .captain = world[ship].captain,
                                                          .passengers = listed(people),
                                                          .souls = static_cast<int>(people.size()),
                                                          .bound_for = landfall,
                                                          .heading = Heading::east,
                                                          .provisions = year.tuning.harbors.provisions},
                                              {trigger(appeared)});
  write_manifest(year, ship, embarkation);
  for (const PersonId person : people) {
    year.log.record(Acquisition{.person = person, .language = language, .fluency = Tongue::fluent, .native = true});
  }
}

}  // namespace

void create_world(const Year& year) {
  form_ocean(year);
  raise_islands(year);
  create_whales(year);
  launch_first_ship(year);
}

}  // namespace hearsay::islands
