#include "core/town/life/life.h"

namespace hearsay::town {
namespace {

bool is_free(const Stage& stage, PersonId person) {
  const Person& self = stage.town[person];
  const bool is_mourning = is_widowed(stage.town.people, self) && days_between(self.last_marriage.since, stage.today) <
                                                                      stage.rules.romance.mourning_years * 365;
  return !self.marriage && !self.courtship && !is_mourning;
}

/// A parent's enmity for the other, or for one of the other's parents.
EventId feud_between(const Town& town, PersonId person, PersonId other) {
  for (const PersonId parent : {town[person].father(), town[person].mother()}) {
    for (const PersonId theirs : {other, town[other].father(), town[other].mother()}) {
      const Tie* tie = parent && theirs ? town.tie(parent, theirs) : nullptr;
      if (tie != nullptr && tie->is_enemy()) {
        return tie->regarded;
      }
    }
  }
  return {};
}

/// Adds how `person` feels about being with `other`. A `sign` of -1 makes it the case for parting.
void weigh_feelings(const Stage& stage, PersonId person, PersonId other, double sign, Weighing& weighing) {
  const tuning::Romance& romance = stage.rules.romance;
  if (const Tie* tie = stage.town.tie(person, other)) {
    const people::Feelings now = stage.town.people.ties.feelings(*tie, stage.today);
    weighing.add(sign * (romance.per_spark * now.spark + romance.per_charge * now.charge));
    weighing.add_if(sign * romance.love, motive(tie->love));
    weighing.add_if(sign * (tie->is_friend() ? romance.friendship : romance.enmity), motive(tie->regarded));
    weighing.add_if(sign * romance.grudge, motive(tie->grudge));
  }
  weighing.add_if(sign * romance.feud, motive(feud_between(stage.town, person, other)));
}

Weighing willingness(const Stage& stage, PersonId person, PersonId other, double base) {
  Weighing weighing;
  weighing.add(base - stage.rules.romance.reluctance.at(stage.age(person)));
  weigh_feelings(stage, person, other, 1, weighing);
  if (const people::Union& affair = stage.town.residents[person].affair) {
    weighing.add(affair.with == other ? stage.rules.romance.love : stage.rules.romance.enmity, motive(affair.event));
  }
  if (const Tie* rival = other_love(stage, person, other)) {
    weighing.add(-stage.rules.romance.love, motive(rival->love));
  }
  consider(stage, Decision::courtship, person, other, weighing);
  return weighing;
}

PersonId fancy_of(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const tuning::Romance& romance = stage.rules.romance;
  Race<PersonId> race{stage.dice(person, "fancy")};
  for (const Tie& tie : town.people.ties.of(person)) {
    if (tie.spark >= romance.least_spark && is_free(stage, tie.other) &&
        town.residents[person].heartbreak.with != tie.other) {
      const int spark = town.people.ties.feelings(tie, stage.today).spark;
      if (spark >= romance.least_spark && may_pair(town[person], town[tie.other], stage.today)) {
        race.offer(tie.other, town[tie.other].key,
                   spark * (spark + 2 * std::max<int>(0, town.tie(tie.other, person)->spark)));
      }
    }
  }
  return race.winner();
}

/// The end of an earlier marriage is what left someone free.
void add_freedom(const Town& town, PersonId person, Causes& causes) {
  causes.add(enabler(town[person].last_marriage.event));
}

void ask_to_court(const Stage& stage, PersonId person) {
  const tuning::Romance& romance = stage.rules.romance;
  const people::Union& heartbreak = stage.town.residents[person].heartbreak;
  const bool is_smarting = heartbreak && days_between(heartbreak.since, stage.today) < romance.heartbreak_years * 365;
  const PersonId other = is_smarting ? PersonId{} : fancy_of(stage, person);
  if (!other || !stage.log.allows<people::Courtship>({person, other})) {
    return;
  }
  const double nerve = stage.town[person].personality[Factor::extroversion] +
                       romance.encouragement * stage.town.people.ties.feelings(other, person, stage.today).spark;
  const Weighing asking = willingness(stage, person, other, romance.asking + nerve);
  if (!decides_to(asking, stage.dice(person, "asking"))) {
    return;
  }
  const Weighing answer = willingness(stage, other, person, romance.accepting);
  const Causes wishes = asking.reasons();
  Dice dice = stage.dice(person, "answer");
  if (stage.town[other].is_attracted_to(stage.town[person].sex) && decides_to(answer, dice.of(stage.town[other].key))) {
    Causes causes = wishes;
    causes.add(answer.reasons());
    add_freedom(stage.town, person, causes);
    add_freedom(stage.town, other, causes);
    stage.log.record(people::Courtship{person, other}, causes);
  } else if (stage.log.allows<Rejection>({other, person})) {
    // What moved the suitor made the refusal possible, but is no motive of it.
    Causes causes = answer.objections();
    for (const Cause wish : wishes.view()) {
      causes.add(enabler(wish.event));
    }
    const EventId rejection = stage.log.record(Rejection{other, person}, causes);
    if (dice.chance(romance.refusal_resented)) {
      take_offence(stage, person, other, "rejection", stage.rules.grudges.slight, {trigger(rejection)});
    }
  }
}

bool breaks_up(const Stage& stage, PersonId person) {
  const tuning::Romance& romance = stage.rules.romance;
  const people::Union courtship = stage.town[person].courtship;
  Weighing weighing;
  weighing.add(romance.breaking_up + days_between(courtship.since, stage.today) / (365 * romance.patience_years));
  weigh_feelings(stage, person, courtship.with, -1, weighing);
  if (const Tie* rival = other_love(stage, person, courtship.with)) {
    weighing.add(romance.loves_another, motive(rival->love));
  }
  consider(stage, Decision::breakup, person, courtship.with, weighing);
  if (!decides_to(weighing, stage.dice(person, "breakup")) ||
      !stage.log.allows<people::Breakup>({person, courtship.with})) {
    return false;
  }
  Causes causes = weighing.reasons();
  causes.add(enabler(stage.town[person].engagement ? stage.town[person].engagement : courtship.event));
  const EventId breakup = stage.log.record(people::Breakup{person, courtship.with}, causes);
  if (stage.dice(courtship.with, "jilted").chance(romance.jilting_resented)) {
    take_offence(stage, courtship.with, person, "jilting", stage.rules.grudges.injury, {trigger(breakup)});
  }
  return true;
}

void go_on_courting(const Stage& stage, PersonId person) {
  const Person& self = stage.town[person];
  const PersonId other = self.courtship.with;
  const bool is_lawful = self.sex != stage.town[other].sex || stage.year >= stage.rules.romance.same_sex_marriage_from;
  if (!is_lawful || !stage.log.allows<people::Marriage>({person, other})) {
    return;
  }
  const double base = self.engagement ? stage.rules.romance.accepting : stage.rules.romance.engaging;
  const Weighing mine = willingness(stage, person, other, base);
  const Weighing theirs = willingness(stage, other, person, stage.rules.romance.accepting);
  if (!decides_to(mine, stage.dice(person, "proposal")) || !decides_to(theirs, stage.dice(other, "consent"))) {
    return;
  }
  Causes causes = mine.reasons();
  causes.add(theirs.reasons());
  if (self.engagement) {
    causes.add(trigger(self.engagement));
    wed(stage, person, other, causes);
  } else if (stage.log.allows<people::Engagement>({person, other})) {
    causes.add(enabler(self.courtship.event));
    stage.log.record(people::Engagement{person, other}, causes);
  }
}

}  // namespace

const Tie* other_love(const Stage& stage, PersonId person, PersonId partner) {
  const Tie* dearest = nullptr;
  for (const Tie& tie : stage.town.people.ties.of(person)) {
    if (tie.love && tie.other != partner && (dearest == nullptr || tie.spark > dearest->spark)) {
      dearest = &tie;
    }
  }
  return dearest;
}

void think_of_courting(const Stage& stage, PersonId person) {
  if (is_free(stage, person)) {
    ask_to_court(stage, person);
  } else if (stage.town[person].courtship && !breaks_up(stage, person)) {
    go_on_courting(stage, person);
  }
}

}  // namespace hearsay::town
