#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

constexpr int worn_away = 100;

Inscribing inscribing(const Year& year, Key origin, std::string_view name, std::string_view inscription, Site place) {
  return {year.world.artifacts.next_id(), origin.bits, year.word(name),
          year.word(inscription),         place,       year.number + year.tuning.artifacts.weathering_years};
}

/// Each letter that is left goes with the chance that takes the whole from one degree of wear to the next.
std::string worn(std::string_view inscription, int wear, int new_wear, Dice dice) {
  const double chance = static_cast<double>(new_wear - wear) / (worn_away - wear);
  std::string text;
  bool is_lost = false;
  for (const char byte : inscription) {
    const bool continues_letter = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    is_lost = continues_letter ? is_lost : byte != ' ' && dice.chance(chance);
    if (!is_lost) {
      text += byte;
    } else if (!continues_letter) {
      text += '~';
    }
  }
  return text;
}

void drift(const Year& year, ShipId id) {
  const ArtifactTuning& tuning = year.tuning.artifacts;
  const Ship& ship = year.world[id];
  const Entity thing = ship.state == ShipState::adrift ? Entity{id} : Entity{ship.manifest};
  Dice dice = year.dice(id, "drift");
  if (dice.chance(tuning.sinking)) {
    year.log.record(Sinking{id, thing}, {enabler(ship.since.event)});
    return;
  }
  // The currents turn in toward the islands.
  const Heading current = turned(heading_toward(ship.position, year.world.ocean.centre()), dice.between(-2, 2));
  const Point to = advance(ship.position, current, dice.between(0, tuning.drift_km));
  const EventId drifted = year.log.record(Drift{id, thing, to.x, to.y}, {enabler(ship.since.event)});
  if (const IslandId island = island_near(year.world, to, tuning.ashore_km)) {
    year.log.record(WashingAshore{id, thing, island}, {trigger(drifted)});
  }
}

/// Whoever misses someone on the manifest of a lost ship takes them for dead, though they may have got ashore.
void read_manifest(const Year& year, PersonId reader, ShipId id, EventId find) {
  const Ship& ship = year.world[id];
  const int sailed = year.world[ship.manifest].made.year;
  for (const PersonId named : ship.manifest_names) {
    LastWord word{.site = id, .year = sailed, .dead = true, .evidence = find};
    if (year.world[reader].absence(named) != nullptr && !year.world.is_with(reader, named) &&
        word.supersedes(year.last_word(reader, named).value()) && can_make_out(year, reader, ship.manifest, named)) {
      word.evidence = take_note(year, reader, named, word, ship.manifest);
      take_in_death(year, reader, named, word);
    }
  }
}

}  // namespace

void bury(const Year& year, const Passing& passing) {
  const PersonId dead = passing.person;
  const Site site = year.site(dead);
  const auto is_adult = [&](PersonId person) { return year.is_adult(person); };
  if (site.ship() || std::ranges::none_of(year.world.company(site).people, is_adult)) {
    return;
  }
  const std::string_view name = year.text(year.person(dead).name.full);
  const std::string inscription = fmt::format("{}, {} to {}", name, year.world.vitals(dead).birth_year, year.number);
  const Key origin = year.offspring(year.key(dead), "gravestone");
  year.log.record(Burial{inscribing(year, origin, fmt::format("the gravestone of {}", name), inscription, site), dead},
                  {trigger(passing.death)});
}

void write_manifest(const Year& year, ShipId id, EventId embarkation) {
  const Ship& ship = year.world[id];
  std::string names;
  for (const PersonId person : ship.manifest_names) {
    names.append(names.empty() ? "" : ", ").append(year.text(year.person(person).name.full));
  }
  const std::string title = fmt::format("the manifest of {} for {}", year.text(ship.name), year.number);
  year.log.record(
      ManifestWriting{inscribing(year, year.offspring(ship.key, "manifest"), title, names, id), ship.captain},
      {trigger(embarkation)});
}

bool can_make_out(const Year& year, PersonId reader, ArtifactId artifact, PersonId named) {
  return year.dice(reader, "reading").of(year.key(named)).between(1, worn_away) > year.world[artifact].wear;
}

void weather_artifacts(const Year& year) {
  const auto due = year.world.weathering_by_year.find(year.number);
  if (due == year.world.weathering_by_year.end()) {
    return;
  }
  for (const ArtifactId id : std::vector{due->second}) {
    const Artifact artifact = year.world[id];
    const int wear = std::min(worn_away, artifact.wear + year.tuning.artifacts.wear);
    const Symbol inscription =
        year.word(worn(year.text(artifact.inscription), artifact.wear, wear, year.dice(id, "wear")));
    const std::optional<int> next = year.number + year.tuning.artifacts.weathering_years;
    year.log.record(Weathering{id, inscription, wear, wear < worn_away ? next : std::nullopt},
                    {enabler(artifact.made.event)});
  }
}

void drift_flotsam(const Year& year) {
  for (const ShipId ship : std::vector{year.world.flotsam}) {
    drift(year, ship);
  }
}

void comb_beaches(const Year& year, IslandId island) {
  const World& world = year.world;
  for (const ShipId ship : std::vector{world[island].wreckage}) {
    if (!year.dice(ship, "found").chance(year.tuning.artifacts.finding)) {
      continue;
    }
    Race<PersonId> finder{year.dice(ship, "finder")};
    for (const Site site : world.peopled_sites(island)) {
      for (const PersonId person : year.adults_at(site)) {
        finder.offer(person, year.key(person), year.log.allows<Find>({person, ship}) ? year.vigor(person) : 0);
      }
    }
    if (finder) {
      const EventId find = year.log.record(Find{finder.winner(), ship, world[ship].manifest, island},
                                           {enabler(world[ship].washed_ashore)});
      for (const PersonId reader : year.people_at(world.site_of(finder.winner()))) {
        read_manifest(year, reader, ship, find);
      }
    }
  }
}

}  // namespace hearsay::islands
