#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

/// How well the owner runs it, from about -1 to 1.
double skill_at(const Stage& stage, BusinessId id) {
  const tuning::Fortunes& fortunes = stage.rules.fortunes;
  const Business& business = stage.town[id];
  if (!business.owner) {
    return 0;
  }
  const people::Personality& nature = stage.town[business.owner].personality;
  return fortunes.skill_from_conscientiousness * nature[Factor::conscientiousness] +
         fortunes.skill_from_agreeableness * nature[Factor::agreeableness] -
         fortunes.inexperience.at(business.ownership.years_ago(stage.today));
}

/// The rival that took its custom this year, if one did.
BusinessId winning_rival(const Stage& stage, BusinessId business) {
  const Town& town = stage.town;
  const BusinessType& type = stage.type_of(business);
  Dice dice = stage.dice(business, "competition");
  Race<BusinessId> nearest{dice};
  double customers_needed = 0;
  for (const BusinessId other : competitors(stage, type)) {
    customers_needed += stage.type_of(other).serves;
    if (other != business && town[other].owner) {
      const int blocks = stage.streets.distance(town[business].lot, town[other].lot);
      nearest.offer(other, town[other].key, 1.0 / (4 + blocks * blocks));
    }
  }
  const BusinessId rival = nearest.winner();
  if (!rival) {
    return {};
  }
  const double lead = stage.type_of(rival).appeal + skill_at(stage, rival) - type.appeal - skill_at(stage, business);
  constexpr double worst_glut = 1.5;
  const double glut = std::min(worst_glut, customers_needed / std::max(1U, town.people.population));
  return dice.chance(glut * stage.rules.fortunes.competition.at(lead)) ? rival : BusinessId{};
}

void evict_tenants(const Stage& stage, BusinessId business, EventId closure) {
  const Town& town = stage.town;
  for (const HomeId home : std::vector{town[business].apartments}) {
    if (std::vector<PersonId> tenants = town[home].occupants; !tenants.empty()) {
      std::ranges::sort(tenants, {}, [&](PersonId one) { return std::pair{town[one].born, one}; });
      rehouse(stage, tenants, {trigger(closure)});
    }
  }
}

/// `owner` may be one who has just gone. Gives the closure, or none if a fork forbids it.
EventId close(const Stage& stage, BusinessId business, PersonId owner, std::string_view reason, Causes causes) {
  const Town& town = stage.town;
  if (!stage.log.allows<Closure>({business})) {
    return {};
  }
  for (const EventId setback : town[business].setbacks) {
    if (std::ranges::find(causes.view(), setback, &Cause::event) == causes.view().end()) {
      causes.add(motive(setback));
    }
  }
  const std::vector<PersonId> staff = town[business].staff;
  const EventId closure = stage.log.record(Closure{business, stage.word(reason), owner}, causes);
  for (const PersonId worker : staff) {
    const EventId loss = stage.log.record(
        JobLoss{worker, business, town.residents[worker].last_job.vocation, stage.word("closure")}, {trigger(closure)});
    if (reason == "mismanagement" && stage.dice(worker, "blame").chance(stage.rules.fortunes.owner_blamed)) {
      take_offence(stage, worker, owner, "ruin", stage.rules.grudges.injury, {trigger(loss)});
    }
  }
  evict_tenants(stage, business, closure);
  if (std::ranges::all_of(town[business].apartments, [&](HomeId home) { return town[home].occupants.empty(); })) {
    stage.log.record(Demolition{business, town[business].lot, contract(stage, {}, stage.rules.trades.roles.builder)},
                     {trigger(closure)});
  }
  return closure;
}

void suffer(const Stage& stage, BusinessId business, std::string_view reason, BusinessId rival, const Causes& causes) {
  const Town& town = stage.town;
  const tuning::Fortunes& fortunes = stage.rules.fortunes;
  const PersonId owner = town[business].owner;
  const EventId setback = stage.log.record(Setback{business, stage.word(reason), owner, rival}, causes);
  Dice dice = stage.dice(business, "setback");
  if (rival && owner && dice.chance(fortunes.rival_resented)) {
    const EventId grievance =
        take_offence(stage, owner, town[rival].owner, "custom", stage.rules.grudges.injury, {trigger(setback)});
    if (grievance && dice.chance(fortunes.rival_resented)) {
      take_offence(stage, town[rival].owner, owner, "ill_will", stage.rules.grudges.injury, {trigger(grievance)});
    }
  }
  const bool era_is_over = stage.year >= stage.type_of(business).until;
  if (era_is_over || dice.chance(fortunes.closing.at(static_cast<double>(town[business].setbacks.size())))) {
    close(stage, business, owner, reason, {trigger(setback)});
  }
}

std::vector<PersonId> possible_heirs(const Stage& stage, BusinessId business, PersonId predecessor) {
  const Town& town = stage.town;
  std::vector<PersonId> heirs = town[business].staff;
  heirs.push_back(next_of_kin(town.people, predecessor, stage.today));
  for (const auto [relative, relation] : relatives(town.people, predecessor)) {
    heirs.push_back(relative);
    heirs.push_back(relation == people::Relation::child ? town[relative].spouse() : PersonId{});
  }
  const Vocation& vocation = stage.rules.trades.vocation(stage.type_of(business).owner);
  std::erase_if(heirs, [&](PersonId heir) {
    return !stage.is_here(heir) || heir == predecessor || !stage.is_adult(heir) || town.residents[heir].job.as_owner ||
           !is_qualified(stage, heir, vocation) || !stage.log.allows<Succession>({business, heir});
  });
  return heirs;
}

Weighing weigh_heir(const Stage& stage, BusinessId business, PersonId predecessor, PersonId heir) {
  const Job& job = stage.town.residents[heir].job;
  Weighing weighing;
  weigh_favour(stage, predecessor, heir, weighing);
  if (job.business == business) {
    weighing.add(stage.rules.succession.insider, enabler(job.began.event));
  } else {
    weighing.add(stage.rules.succession.outsider);
  }
  if (stage.is_here(predecessor)) {
    consider(stage, Decision::hire, predecessor, heir, weighing);
  }
  return weighing;
}

EventId succeed(const Stage& stage, BusinessId business, PersonId predecessor, PersonId heir, const Causes& causes) {
  const Vocation& vocation = stage.rules.trades.vocation(stage.type_of(business).owner);
  const Job former = stage.town.residents[heir].job;
  const EventId succession =
      stage.log.record(Succession{business, predecessor, heir, vocation.name, vocation.status}, causes);
  see_to_job(stage, former, heir, succession);
  return succession;
}

void sell_to_newcomer(const Stage& stage, BusinessId business, PersonId predecessor, EventId exit) {
  const Key key = stage.town[business].key.derive(Key::named("buyer")).derive(stage.town[business].hires);
  const PersonId buyer = bring_newcomer(stage, key, stage.rules.trades.vocation(stage.type_of(business).owner),
                                        "enterprise", {trigger(exit)});
  const EventId arrival = stage.town[buyer].entrance;
  succeed(stage, business, predecessor, buyer, {trigger(exit), enabler(arrival)});
  rehouse(stage, household(stage, buyer), {trigger(arrival)});
}

void disappoint_siblings(const Stage& stage, std::vector<PersonId> hopefuls, PersonId heir, EventId succession) {
  std::ranges::sort(hopefuls);
  hopefuls.erase(std::ranges::unique(hopefuls).begin(), hopefuls.end());
  for (const PersonId hopeful : hopefuls) {
    if (people::relation(stage.town[hopeful], stage.town[heir]) == people::Relation::sibling &&
        stage.dice(hopeful, "passed over").chance(stage.rules.succession.passed_over_resents)) {
      const EventId grievance =
          take_offence(stage, hopeful, heir, "succession", stage.rules.grudges.injury, {trigger(succession)});
      if (grievance &&
          stage.dice(heir, "ill will").of(stage.town[hopeful].key).chance(stage.rules.fortunes.rival_resented)) {
        take_offence(stage, heir, hopeful, "ill_will", stage.rules.grudges.injury, {trigger(grievance)});
      }
    }
  }
}

}  // namespace

void reckon(const Stage& stage, BusinessId business) {
  const Town& town = stage.town;
  const tuning::Fortunes& fortunes = stage.rules.fortunes;
  const BusinessType& type = stage.type_of(business);
  const double years_left = type.until - stage.year;
  Dice dice = stage.dice(business, "reckoning");
  if (years_left <= 0 || (years_left < fortunes.waning_years && dice.chance(fortunes.obsolescence))) {
    suffer(stage, business, "obsolescence", {}, {enabler(town[business].founding.event)});
  } else if (!town[business].owner) {
    return;
  } else if (const BusinessId rival = winning_rival(stage, business)) {
    const EventId opened = town[rival].founding.event;
    const EventId taken_over = town[rival].ownership.event == opened ? EventId{} : town[rival].ownership.event;
    suffer(stage, business, "competition", rival, {trigger(opened), enabler(taken_over)});
  } else if (dice.chance(fortunes.mismanagement.at(skill_at(stage, business)))) {
    suffer(stage, business, "mismanagement", {}, {trigger(town[business].ownership.event)});
  } else if (!town[business].setbacks.empty() && dice.chance(fortunes.recovery)) {
    stage.log.record(Recovery{business}, {enabler(town[business].setbacks.back())});
  }
}

void hand_over(const Stage& stage, BusinessId business, PersonId predecessor, EventId exit) {
  const tuning::Handover& handover = stage.rules.succession;
  const std::vector<PersonId> heirs = possible_heirs(stage, business, predecessor);
  // Among the heirs, the next person to arrive stands for a sale, and nobody for closing.
  const PersonId buyer = stage.town.people.persons.next_id();
  Choice<PersonId> choice{stage.dice(business, "succession")};
  for (const PersonId heir : heirs) {
    choice.offer(heir, stage.town[heir].key, weigh_heir(stage, business, predecessor, heir));
  }
  Weighing sale;
  sale.add(handover.sale + points_for(stage.rules.population.newcomers.at(stage.crowding())));
  if (stage.log.allows<Succession>({business, buyer})) {
    choice.offer(buyer, Key::named("sale"), sale);
  }
  Weighing closing;
  closing.add(handover.closing +
              handover.closing_per_setback * static_cast<double>(stage.town[business].setbacks.size()));
  if (stage.log.allows<Closure>({business})) {
    choice.offer({}, Key::named("closing"), closing);
  }

  const PersonId heir = choice.winner();
  if (!heir) {
    close(stage, business, predecessor, "no_successor", {trigger(exit)});
  } else if (heir == buyer) {
    sell_to_newcomer(stage, business, predecessor, exit);
  } else {
    Causes causes{trigger(exit)};
    causes.add(choice.reasons());
    disappoint_siblings(stage, heirs, heir, succeed(stage, business, predecessor, heir, causes));
  }
}

}  // namespace hearsay::town
