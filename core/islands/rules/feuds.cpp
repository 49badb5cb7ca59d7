#include <algorithm>

#include "core/islands/rules/rules.h"
#include "core/people/kinship.h"

namespace hearsay::islands {
namespace {

/// Only a settlement of some size holds anyone to account.
void punish(const Year& year, PersonId killer, Intent reason, EventId crime) {
  const CrimeTuning& law = year.tuning.crime;
  const Site site = year.site(killer);
  Dice dice = year.dice(killer, "sentence");
  if (!site.settlement() || year.world.company(site).size() < law.court_size ||
      (reason == Intent::revenge && dice.chance(law.leniency_for_revenge)) || !year.log.allows<Sentencing>({killer})) {
    return;
  }
  const double draw = dice.unit();
  if (draw < law.hanging && may_die(year, killer)) {
    die(year, killer, "hanging",
        {trigger(year.log.record(Sentencing{killer, site, Penalty::hanging}, {trigger(crime)}))});
  } else if (draw < law.hanging + law.banishment) {
    const EventId sentence = year.log.record(Sentencing{killer, site, Penalty::banishment}, {trigger(crime)});
    walk(year, killer, wilds_of(year.world.island_of(site)), {trigger(sentence)});
  }
}

/// The dead's family learn of it, if any are there to hear.
void confess(const Year& year, PersonId killer) {
  const Burden secret = year.world[killer].secret;
  const Site site = year.site(killer);
  std::vector<Passing::Mourner> hearers;
  for (const PersonId person : circle_at(year, secret.other, site)) {
    const std::optional<Bond> bond = bond_with(year, person, secret.other);
    if (bond && person != killer && can_converse(year, killer, person)) {
      hearers.push_back({person, bond});
    }
  }
  if (hearers.empty() || !year.log.allows<Confession>({killer})) {
    return;
  }
  const EventId confession = year.log.record(Confession{killer, secret.other, site}, {motive(secret.event)});
  const LastWord word{year.site(secret.other), year.person(secret.other).left.year(), true, killer, confession};
  for (const auto& [person, bond] : hearers) {
    const EventId heard = take_note(year, person, secret.other, word);
    year.log.record(Grief{person, secret.other, *bond}, {evidence(heard)});
  }
  consider_vow(year, hearers, secret.other, killer);
  punish(year, killer, Intent::malice, confession);
}

void lash_out(const Year& year, PersonId person, EventId trauma) {
  const CrimeTuning& crime = year.tuning.crime;
  Choice<PersonId> victim{year.dice(person, "victim")};
  for (const Tie& tie : year.world.people.ties.of(person)) {
    if (year.world.is_with(person, tie.other) && year.is_adult(tie.other) && !tie.is_friend()) {
      Weighing weighing;
      weighing.add_if(crime.enemy, motive(tie.is_enemy() ? tie.regarded : EventId{}));
      weighing.add_if(crime.grudge, motive(tie.grudge));
      weighing.add(is_kin(tie.relation) ? crime.kin : 0);
      victim.offer(tie.other, year.key(tie.other), weighing);
    }
  }
  // The peaceable never strike without a quarrel.
  Causes causes = victim.reasons();
  if (victim && (year.world[person].violent || !causes.empty())) {
    causes.add(enabler(trauma));
    attack(year, person, victim.winner(), causes);
  }
}

}  // namespace

void consider_violence(const Year& year, PersonId person) {
  const CrimeTuning& crime = year.tuning.crime;
  const Islander& islander = year.world[person];
  if (year.is_played(person)) {
    return;
  }
  if (islander.vow && year.world.is_with(person, islander.vow.other)) {
    if (year.dice(person, "revenge").chance(crime.revenge * (year.vigor(person) + (islander.violent ? 1 : 0)))) {
      attack(year, person, islander.vow.other, {});
    }
    return;
  }
  const double conscience = 1 + year.trait(person, Factor::conscientiousness);
  if (islander.secret && year.dice(person, "confession").chance(crime.confession * conscience)) {
    confess(year, person);
    return;
  }
  const EventId trauma = year.trauma(person);
  const double temper = (islander.violent ? 1 : crime.if_peaceable) * (trauma ? crime.if_traumatized : 1);
  if (year.dice(person, "violence").chance(crime.attack_by_age.at(year.age(person)) * temper)) {
    lash_out(year, person, trauma);
  }
}

void attack(const Year& year, PersonId attacker, PersonId victim, const Causes& causes) {
  if (!year.log.allows<Attack>({attacker, victim})) {
    return;
  }
  const CrimeTuning& crime = year.tuning.crime;
  const Site site = year.site(attacker);
  const Burden vow = year.world[attacker].vow;
  const Intent reason = vow.other == victim ? Intent::revenge : Intent::malice;
  Causes all = causes;
  all.add(motive(reason == Intent::revenge ? vow.event : EventId{}));
  const EventId attempt = year.log.record(Attack{attacker, victim, site, reason}, all);

  Dice dice = year.dice(attacker, "fight").of(year.key(victim));
  const double edge = 1 + (year.vigor(attacker) - year.vigor(victim)) / 2;
  const bool seen = dice.chance(crime.seen) || reason == Intent::revenge;
  const double draw = dice.unit();
  EventId killing;
  if (draw < crime.kills * edge) {
    killing = slay(year, {attacker, victim, site, reason, seen}, attempt);
    if (killing && seen) {
      punish(year, attacker, reason, killing);
    }
  } else if (1 - draw < crime.is_killed / edge) {
    killing = slay(year, {victim, attacker, site, Intent::self_defense, true}, attempt);
  }
  if (!killing) {
    year.affinity.aggrieve(year.log, victim, attacker, "the_attack", crime.hurt, {trigger(attempt)});
  }
}

EventId slay(const Year& year, const Killing& killing, EventId occasion) {
  if (!year.log.allows<Killing>({killing.killer, killing.victim}) || !may_die(year, killing.victim)) {
    return {};
  }
  const EventId event = year.log.record(killing, {trigger(occasion)});
  Passing passing = pass_away(year, killing.victim, "violence", {trigger(event)});
  if (!killing.seen) {
    std::erase_if(passing.mourners, [&](const Passing::Mourner& one) { return one.person == killing.killer; });
  }
  mourn(year, passing, killing.seen ? killing.killer : PersonId{});
  if (killing.seen) {
    consider_vow(year, passing.mourners, killing.victim, killing.killer);
  }
  return event;
}

void consider_vow(const Year& year, std::span<const Passing::Mourner> mourners, PersonId victim, PersonId killer) {
  const CrimeTuning& crime = year.tuning.crime;
  Choice<Passing::Mourner> avenger{year.dice(victim, "avenger")};
  for (const Passing::Mourner& mourner : mourners) {
    const PersonId person = mourner.person;
    const std::optional<LastWord> of_killer = year.last_word(person, killer);
    if (!mourner.bond || !is_family(*mourner.bond) || person == killer || !year.is_adult(person) ||
        year.world[person].vow || (of_killer && of_killer->dead) ||
        is_immediate(relation(year.person(person), year.person(killer))) || year.person(person).spouse() == killer ||
        !year.log.allows<Vow>({person, killer})) {
      continue;
    }
    Weighing duty;
    duty.add(crime.vow, evidence(year.last_word(person, victim).value().evidence));
    duty.add(year.person(person).sex == Sex::male ? crime.vow_if_male : 0);
    duty.add(year.world[person].violent ? crime.vow_if_violent : 0);
    if (decides_to(duty, year.dice(person, "vow").of(year.key(victim)))) {
      avenger.offer(mourner, year.key(person), duty);
    }
  }
  if (avenger) {
    const auto [person, bond] = avenger.winner();
    year.log.record(Vow{person, killer, victim, *bond}, {evidence(year.last_word(person, victim)->evidence)});
  }
}

}  // namespace hearsay::islands
