#include <algorithm>
#include <utility>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

struct Volunteer {
  PersonId person;
  Causes reasons;
};

/// A recent famine, which is a reason to want to be elsewhere.
EventId hardship_at(const Year& year, SettlementId port) {
  return year.within(year.world[year.world[port].island].famine, year.tuning.life.trauma_years);
}

/// Those who could decide, this year, to put to sea.
std::vector<PersonId> free_hands(const Year& year, SettlementId port) {
  std::vector<PersonId> hands = year.adults_at(port);
  std::erase_if(hands, [&](PersonId person) { return year.is_played(person) || year.is_newcomer(person); });
  return hands;
}

void work_on_hull(const Year& year, ShipId id) {
  const Ship& hull = year.world[id];
  if (!year.world.is_at(hull.builder, hull.port)) {
    const EventId exit = year.person(hull.builder).exit;
    year.log.record(Scrapping{id, hull.port},
                    {trigger(exit ? exit : year.world[hull.builder].came.event), enabler(hull.since.event)});
  } else if (year.number >= hull.launch_year) {
    year.log.record(Launch{hull.builder, id, hull.port}, {trigger(hull.since.event)});
  } else if (!year.is_played(hull.builder) && year.dice(id, "giving up").chance(year.tuning.harbors.giving_up)) {
    year.log.record(Scrapping{id, hull.port}, {enabler(hull.since.event)});
  }
}

void find_shipwright(const Year& year, SettlementId port) {
  Choice<PersonId> builder{year.dice(port, "shipwright")};
  for (const PersonId person : free_hands(year, port)) {
    Weighing weighing;
    weighing.add(year.trait(person, Factor::conscientiousness) + 3 * year.vigor(person));
    weighing.add_if(year.tuning.harbors.experience, enabler(year.world[person].last_launch));
    builder.offer(person, year.key(person), weighing);
  }
  if (builder) {
    lay_keel(year, builder.winner(), builder.reasons());
  }
}

/// The island, other than their own, on which someone last heard that another was. None if they know of none.
IslandId rumored_island(const Year& year, PersonId person, PersonId sought) {
  const std::optional<LastWord> word = year.last_word(person, sought);
  const IslandId island = word ? year.world.island_of(word->site) : IslandId{};
  return island == year.world.island_of(year.site(person)) ? IslandId{} : island;
}

Weighing wanderlust(const Year& year, PersonId person) {
  const HarborTuning& harbors = year.tuning.harbors;
  const Islander& islander = year.world[person];
  Weighing weighing;
  weighing.add(harbors.enlisting_by_age.at(year.age(person)) + year.trait(person, Factor::openness) +
               year.vigor(person));
  weighing.add_if(harbors.hardship, motive(year.trauma(person)));
  weighing.add_if(harbors.hardship, motive(hardship_at(year, year.site(person).settlement())));
  if (islander.vow && rumored_island(year, person, islander.vow.other)) {
    weighing.add(harbors.seeking, motive(islander.vow.event));
  }
  return weighing;
}

/// A booster can only steer for an island that they have lived on, or have had word of.
Choice<IslandId> choose_destination(const Year& year, PersonId booster) {
  const World& world = year.world;
  const Islander& islander = world[booster];
  Choice<IslandId> choice{year.dice(booster, "bound for")};
  const auto offer = [&](IslandId island, Key reason, double weight, Cause cause) {
    if (island && island != world.island_of(year.site(booster))) {
      Weighing weighing;
      weighing.add(weight, cause);
      choice.offer(island, reason, weighing);
    }
  };
  Weighing unknown;
  unknown.add(year.tuning.harbors.exploring);
  choice.offer({}, Key{}, unknown);
  for (const Stay& stay : islander.stays) {
    offer(world.island_of(stay.site), world.key_of(stay.site), 1, evidence(stay.began));
  }
  for (const minds::Model& model : year.minds[booster].models()) {
    const PersonId subject = model.subject().as<people::PersonTag>();
    const bool is_quarry = islander.vow.other == subject;
    if (is_quarry || islander.absence(subject) != nullptr) {
      offer(rumored_island(year, booster, subject), year.key(subject), is_quarry ? year.tuning.harbors.seeking : 1,
            evidence(model[facets::whereabouts].evidence));
    }
  }
  return choice;
}

/// The ship's last captain, or else the most experienced in port, or else the booster.
PersonId natural_captain(const Year& year, ShipId ship, PersonId booster, std::span<const PersonId> hands) {
  const auto standing = [&](PersonId person) {
    const bool is_fit = year.age(person) < year.tuning.life.old_age && year.log.allows<Enlistment>({person, ship});
    return is_fit ? year.world[person].captaincies * (person == year.world[ship].captain ? 100 : 1) : 0;
  };
  PersonId best = booster;
  for (const PersonId person : hands) {
    best = standing(person) > standing(best) ? person : best;
  }
  return year.is_played(booster) ? booster : best;
}

Weighing weigh_invitation(const Year& year, PersonId person, const VoyageCall& call, PersonId captain) {
  const HarborTuning& harbors = year.tuning.harbors;
  Weighing weighing = wanderlust(year, person);
  weighing.add(harbors.enlisting_by_crowding.at(year.world[year.world[call.settlement].island].crowding()));
  weighing.add_if(harbors.experience / 2, enabler(year.world[captain].last_captaincy));
  for (const PersonId leader : {call.booster, captain}) {
    const Tie tie = year.tie(person, leader);
    weighing.add_if(tie.is_friend() ? harbors.tie : -harbors.tie, motive(tie.regarded));
    weighing.add_if(-harbors.tie, motive(tie.grudge));
  }
  for (const Absence& absence : year.world[person].absences) {
    if (call.bound_for && rumored_island(year, person, absence.other) == call.bound_for) {
      weighing.add(harbors.tie, motive(absence.parted.event));
    }
  }
  return weighing;
}

/// The booster and the captain, and then whoever is willing while there are berths, each with their spouse.
std::vector<Volunteer> muster(const Year& year, const VoyageCall& call, PersonId captain,
                              std::span<const PersonId> hands) {
  std::vector<Volunteer> crew;
  const auto sign = [&](PersonId person, const Causes& reasons) {
    if (std::ranges::find(crew, person, &Volunteer::person) == crew.end() &&
        year.log.allows<Enlistment>({person, call.ship})) {
      crew.push_back({person, reasons});
    }
  };
  const auto sign_couple = [&](PersonId person, const Causes& reasons) {
    sign(person, reasons);
    if (spouse_follows(year, person)) {
      sign(year.person(person).spouse(), {motive(year.person(person).marriage.event)});
    }
  };
  sign_couple(call.booster, {});
  sign_couple(captain, {enabler(year.world[captain].last_captaincy)});
  for (const PersonId person : year.shuffled(hands, "berth")) {
    const Weighing weighing = weigh_invitation(year, person, call, captain);
    if (std::ssize(crew) < year.tuning.harbors.berths && decides_to(weighing, year.dice(person, "enlisting")) &&
        year.log.allows<Enlistment>({person, call.ship})) {
      sign_couple(person, weighing.reasons());
    }
  }
  return crew;
}

void embark(const Year& year, const VoyageCall& call, std::span<const PersonId> crew, EventId called) {
  const World& world = year.world;
  const std::vector<PersonId> passengers = year.with_children({crew.begin(), crew.end()});
  const Heading heading = call.bound_for
                              ? heading_toward(world[call.ship].position, world[call.bound_for].area.centre())
                              : turned(Heading::north, year.dice(call.ship, "heading").between(0, heading_count - 1));
  const EventId embarkation =
      year.log.record(Embarkation{call.ship, world[call.ship].captain, call.settlement, world[call.settlement].island,
                                  listed(passengers), static_cast<int>(passengers.size()), call.bound_for, heading,
                                  year.tuning.harbors.provisions},
                      {trigger(called), enabler(world[call.ship].captaincy)});
  write_manifest(year, call.ship, embarkation);
  for (const PersonId person : crew) {
    leave_partner(year, person, passengers, embarkation);
  }
  take_leave(year, passengers, call.settlement, embarkation);
}

void find_booster(const Year& year, ShipId ship) {
  Choice<PersonId> booster{year.dice(ship, "booster")};
  for (const PersonId person : free_hands(year, year.world[ship].port)) {
    booster.offer(person, year.key(person), wanderlust(year, person));
  }
  if (booster) {
    call_voyage(year, booster.winner(), ship, booster.reasons());
  }
}

}  // namespace

void tend_harbor(const Year& year, SettlementId port) {
  const World& world = year.world;
  const HarborTuning& harbors = year.tuning.harbors;
  const Island& island = world[world[port].island];
  if (const ShipId hull = world.ship_at(port, ShipState::building)) {
    work_on_hull(year, hull);
  }
  if (const ShipId ship = world.ship_at(port, ShipState::in_port)) {
    if (!year.within(world[ship].since, harbors.rest_years) &&
        year.dice(port, "voyage").chance(harbors.voyage_by_crowding.at(island.crowding()))) {
      find_booster(year, ship);
    }
  } else if (world[port].ships.empty() && !island.barren &&
             year.dice(port, "shipbuilding").chance(harbors.building_by_crowding.at(island.crowding()))) {
    find_shipwright(year, port);
  }
}

void lay_keel(const Year& year, PersonId builder, const Causes& causes) {
  if (year.log.allows<KeelLaying>({builder})) {
    const int years = std::max(1, year.tuning.harbors.building_years - year.world[builder].ships_built);
    year.log.record(KeelLaying{builder, year.world.ships.next_id(), year.site(builder).settlement(),
                               year.offspring(year.key(builder), "ship").bits,
                               coin_ship_name(year, year.dice(builder, "ship name")), years},
                    causes);
  }
}

void call_voyage(const Year& year, PersonId booster, ShipId ship, Causes causes) {
  if (!year.log.allows<VoyageCall>({booster, ship}) || !year.log.allows<Enlistment>({booster, ship})) {
    return;
  }
  const HarborTuning& harbors = year.tuning.harbors;
  const Choice<IslandId> destination = choose_destination(year, booster);
  VoyageCall call{booster, ship, year.world[ship].port, destination.winner()};
  const std::vector<PersonId> hands = free_hands(year, call.settlement);
  const PersonId captain = natural_captain(year, ship, booster, hands);
  const std::vector<Volunteer> volunteers = muster(year, call, captain, hands);
  call.answered = std::ssize(volunteers) >= harbors.fewest_hands || year.is_played(booster);
  causes.add(destination.reasons());
  causes.add(enabler(year.world[ship].since.event));
  const EventId called = year.log.record(call, causes);
  if (!call.answered) {
    return;
  }

  std::vector<PersonId> crew;
  for (auto [person, reasons] : volunteers) {
    reasons.add(trigger(called));
    year.log.record(Enlistment{person, ship}, reasons);
    crew.push_back(person);
  }
  const EventId experience = year.world[captain].last_captaincy;
  if (!experience && year.dice(ship, "election").chance(harbors.election)) {
    elect_captain(year, ship, crew, booster, called);
  } else {
    year.log.record(Captaincy{captain, ship, experience ? Mandate::experience : Mandate::claim},
                    {trigger(called), enabler(experience)});
  }
  embark(year, call, crew, called);
}

void elect_captain(const Year& year, ShipId ship, std::span<const PersonId> voters, PersonId hopeful,
                   EventId occasion) {
  const HarborTuning& harbors = year.tuning.harbors;
  Choice<PersonId> ballot{year.dice(ship, "ballot")};
  for (const PersonId person : voters) {
    Weighing merit;
    merit.add(year.trait(person, Factor::extroversion) + year.vigor(person) +
              (person == hopeful ? harbors.experience : 0));
    merit.add_if(harbors.experience, enabler(year.world[person].last_captaincy));
    for (const PersonId ancestor : std::span{year.person(person).ancestry}.subspan(1)) {
      // A family is sure to know only of a captaincy from before they were born.
      const EventId fame = ancestor ? year.world.vitals(ancestor).first_captaincy : EventId{};
      merit.add_if(harbors.lineage, enabler(fame < year.person(person).entrance ? fame : EventId{}));
    }
    ballot.offer(person, year.key(person), merit);
  }
  const PersonId rival = hopeful == ballot.winner() ? PersonId{} : hopeful;
  Causes causes = ballot.reasons();
  causes.add(trigger(occasion));
  const EventId election = year.log.record(Captaincy{ballot.winner(), ship, Mandate::election, rival}, causes);
  if (rival) {
    year.affinity.aggrieve(year.log, rival, ballot.winner(), "the_captaincy", harbors.slight_hurt, {trigger(election)});
  }
}

}  // namespace hearsay::islands
