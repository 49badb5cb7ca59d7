#include <fmt/format.h>

#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"

namespace hearsay::town {
namespace {

/// A home that stands empty, or a lot to build on.
struct Site {
  LotId lot;
  HomeId home;
};

/// Somewhere that a household wants to be near.
struct Anchor {
  LotId lot;
  double per_block = 0;
};

std::vector<Anchor> anchors_of(const Stage& stage, std::span<const PersonId> movers) {
  const Town& town = stage.town;
  const tuning::Housing& housing = stage.rules.housing;
  std::vector<Anchor> anchors;
  for (const PersonId mover : movers) {
    if (const Job& job = town.residents[mover].job) {
      anchors.push_back({town[job.business].lot, housing.per_block_to_work});
    }
    const people::Personality& nature = town[mover].personality;
    const double dutiful = 1 + nature[Factor::conscientiousness] - nature[Factor::openness];
    for (const Tie& tie : stage.is_adult(mover) ? town.people.ties.of(mover) : std::span<const Tie>{}) {
      if (town.lot_of(tie.other) && (is_immediate(tie.relation) || tie.is_friend())) {
        anchors.push_back({town.lot_of(tie.other), is_immediate(tie.relation) ? housing.per_block_to_family * dutiful
                                                                              : housing.per_block_to_friend});
      }
    }
  }
  return anchors;
}

Choice<Site> choose_site(const Stage& stage, std::span<const PersonId> movers) {
  constexpr std::size_t homes_seen = 8;
  constexpr std::size_t lots_seen = 8;
  const Town& town = stage.town;
  const tuning::Housing& housing = stage.rules.housing;
  const std::vector<Anchor> anchors = anchors_of(stage, movers);
  Dice dice = stage.dice(movers.front(), "home");
  Choice<Site> choice{dice};
  const auto offer = [&](Site site, Key key, double points) {
    Weighing weighing;
    weighing.add(points);
    for (const Anchor anchor : anchors) {
      weighing.add(anchor.per_block * stage.streets.distance(site.lot, anchor.lot));
    }
    choice.offer(site, key, weighing);
  };

  const HomeId first_home = HomeId::from_index(dice.below(town.homes.size() + 1));
  for (const HomeId home : window_of(town.vacant_homes, first_home, homes_seen)) {
    const BusinessId complex = town[home].complex;
    if (!complex || town[complex].is_open()) {
      const double as_apartment = movers.size() == 1 ? housing.apartment_if_single : -housing.apartment_if_single;
      offer({town[home].lot, home}, town[home].key, complex ? as_apartment : 0);
    }
  }
  // Lots are in order from the middle, and those nearest it are left for business.
  const LotId first_lot = LotId::from_index(town.lots.size() / 12 + dice.below(town.lots.size() / 4 + 1));
  for (const LotId lot : window_of(town.vacant_lots, first_lot, lots_seen)) {
    offer({lot, {}}, town[lot].key, housing.building);
  }
  return choice;
}

/// In a town with no room: some home that is not the one they are leaving.
HomeId lodgings(const Stage& stage, HomeId leaving) {
  for (const PersonId host : stage.town.living.next(stage.today, stage.town.people.population)) {
    const HomeId home = stage.town.residents[host].home;
    if (home && home != leaving && (!stage.town[home].complex || stage.town[stage.town[home].complex].is_open())) {
      return home;
    }
  }
  return {};
}

void foster(const Stage& stage, PersonId child, EventId event) {
  const PersonId guardian = next_of_kin(stage.town.people, child, stage.today);
  if (guardian && stage.town.residents[guardian].home) {
    stage.log.record(Move{{child}, stage.town.residents[guardian].home},
                     {trigger(event), motive(kinship_event(stage.town[child], stage.town[guardian]))});
  } else {
    depart(stage, std::array{child}, "orphaned", {trigger(event)});
  }
}

/// The other children of someone who died may begrudge the one who got the house.
void contest_will(const Stage& stage, PersonId deceased, PersonId heir, EventId inheritance) {
  const std::vector<PersonId>& children = stage.town[deceased].children;
  if (stage.town[deceased].presence != people::Presence::dead || std::ranges::find(children, heir) == children.end()) {
    return;
  }
  for (const PersonId child : children) {
    if (stage.is_adult(child) && stage.dice(child, "will").chance(stage.rules.grudges.will_resented)) {
      take_offence(stage, child, heir, "inheritance", stage.rules.grudges.injury, {trigger(inheritance)});
    }
  }
}

}  // namespace

std::vector<PersonId> household(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const auto lives_there = [&](PersonId other) {
    return stage.is_here(other) && town.residents[other].home == town.residents[person].home;
  };
  std::vector<PersonId> members{person};
  if (lives_there(town[person].spouse())) {
    members.push_back(town[person].spouse());
  }
  for (const PersonId parent : std::vector{members}) {
    for (const PersonId child : town[parent].children) {
      if (lives_there(child) && !stage.is_adult(child) && std::ranges::find(members, child) == members.end()) {
        members.push_back(child);
      }
    }
  }
  return members;
}

void move_into(const Stage& stage, std::span<const PersonId> movers, HomeId home, const Causes& causes) {
  Move move{.home = home};
  std::vector<std::pair<HomeId, PersonId>> left;
  for (const PersonId mover : movers) {
    if (const HomeId former = stage.town.residents[mover].home; former != home) {
      move.movers.push_back(mover);
      left.emplace_back(former, mover);
    }
  }
  if (!move.movers.empty()) {
    const EventId event = stage.log.record(move, causes);
    for (const auto& [former, mover] : left) {
      see_to_home(stage, former, mover, event);
    }
  }
}

void rehouse(const Stage& stage, std::span<const PersonId> movers, const Causes& causes) {
  const Town& town = stage.town;
  const Trades::Roles& roles = stage.rules.trades.roles;
  const PersonId head = movers.front();
  const Choice<Site> choice = choose_site(stage, movers);
  auto [lot, home] = choice.winner();
  Causes reasons = causes;
  if (!choice) {
    home = lodgings(stage, town.residents[head].home);
  } else if (!home) {
    home = town.homes.next_id();
    reasons.add(enabler(stage.log.record(Construction{.home = home,
                                                      .lot = lot,
                                                      .address = town[lot].address,
                                                      .type = stage.word("house"),
                                                      .owner = head,
                                                      .architect = contract(stage, head, roles.architect)},
                                         causes)));
  } else if (!town[home].complex) {
    Causes purchase = causes;
    purchase.add(enabler(town[home].emptied.event));
    reasons.add(enabler(stage.log.record(Purchase{head, home, contract(stage, head, roles.realtor)}, purchase)));
  }
  if (home) {
    move_into(stage, movers, home, reasons);
  } else if (!town.residents[head].home) {
    throw Error{fmt::format("businesses have taken every lot, and a newcomer has nowhere to live, in {}", stage.year),
                "lower enterprise.foundings, or raise population.target for a larger plat"};
  }
}

void see_to_home(const Stage& stage, HomeId home, PersonId leaver, EventId event) {
  const Town& town = stage.town;
  if (!home || town[home].occupants.empty()) {
    return;
  }
  const std::vector<PersonId> occupants = town[home].occupants;
  const PersonId eldest = std::ranges::min(occupants, {}, [&](PersonId one) { return std::pair{town[one].born, one}; });
  if (!stage.is_adult(eldest)) {
    for (const PersonId child : occupants) {
      if (town.residents[child].home == home) {
        foster(stage, child, event);
      }
    }
  } else if (!town[home].owner && !town[home].complex) {
    const PersonId next = next_of_kin(town.people, leaver, stage.today);
    const PersonId heir = next && town.residents[next].home == home ? next : eldest;
    contest_will(stage, leaver, heir, stage.log.record(Inheritance{heir, leaver, home}, {trigger(event)}));
  }
}

void think_of_leaving_home(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const Resident& resident = town.residents[person];
  if (!resident.job || town[person].marriage || !resident.home) {
    return;
  }
  const auto lives_with = [&](PersonId parent) { return parent && town.residents[parent].home == resident.home; };
  if (town[resident.home].owner != person && (lives_with(town[person].mother()) || lives_with(town[person].father())) &&
      stage.dice(person, "leaving home").chance(turn_years * stage.rules.housing.leaving_home.at(stage.age(person)))) {
    rehouse(stage, household(stage, person), {enabler(resident.job.began.event)});
  }
}

void clear_derelicts(const Stage& stage) {
  constexpr double chance_each_time = 0.05;
  const Town& town = stage.town;
  for (const HomeId id : std::vector(town.vacant_homes.begin(), town.vacant_homes.end())) {
    const Home& home = town[id];
    if (!home.complex && home.emptied.years_ago(stage.today) > stage.rules.housing.years_to_decay &&
        stage.log.dice(home.key, "demolition").chance(chance_each_time)) {
      stage.log.record(Demolition{id, home.lot, contract(stage, {}, stage.rules.trades.roles.builder)},
                       {enabler(home.emptied.event)});
    }
  }
}

}  // namespace hearsay::town
