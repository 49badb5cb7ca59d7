#include <algorithm>

#include "core/islands/rules/rules.h"
#include "core/people/kinship.h"

namespace hearsay::islands {
namespace {

/// How far along the line of the unattached someone looks.
constexpr std::size_t prospects = 12;

void visit_someone_known(const Year& year, PersonId person) {
  Race<Tie> race{year.dice(person, "visit whom")};
  for (const Tie& tie : year.world.people.ties.of(person)) {
    if (tie.has_bond() && year.world.is_with(person, tie.other)) {
      race.offer(tie, year.key(tie.other), salience(year.person(person), tie));
    }
  }
  if (race) {
    const Tie tie = race.winner();
    meet(year, person, tie.other, {motive(std::max({tie.regarded, tie.love, tie.grudge}))});
  }
}

void seek_partners(const Year& year, std::vector<PersonId> line) {
  std::erase_if(line, [&](PersonId person) { return !year.is_adult(person) || !year.world.is_unattached(person); });
  for (std::size_t place = 0; place < line.size(); ++place) {
    const PersonId seeker = line[place];
    const double keenness = year.tuning.social.seeking * year.tuning.social.proposal_by_age.at(year.age(seeker));
    if (year.is_played(seeker) || !year.dice(seeker, "seeking").chance(keenness)) {
      continue;
    }
    Race<PersonId> race{year.dice(seeker, "seek whom")};
    for (std::size_t other = place - std::min(place, prospects); other < std::min(line.size(), place + prospects);
         ++other) {
      const people::Person& prospect = year.person(line[other]);
      if (year.person(seeker).is_attracted_to(prospect.sex) &&
          may_pair(year.person(seeker), prospect, year.log.today())) {
        race.offer(line[other], prospect.key, 1.0 / (1 + year.tie(seeker, line[other]).meetings));
      }
    }
    if (race) {
      meet(year, seeker, race.winner(), {});
    }
  }
}

/// Whom they are most drawn to, of those nearby who are not their spouse. It takes a spark of `[society] least_spark`.
Tie flame_of(const Year& year, PersonId person, bool only_unattached) {
  Tie flame;
  int most = year.tuning.social.least_spark - 1;
  for (const Tie& tie : year.world.people.ties.of(person)) {
    const int spark = tie.spark > most ? year.world.people.ties.feelings(tie, year.log.today()).spark : 0;
    if (spark > most && tie.other != year.person(person).spouse() && year.world.is_with(person, tie.other) &&
        (!only_unattached || year.world.is_unattached(tie.other))) {
      flame = tie;
      most = spark;
    }
  }
  return flame;
}

void marry(const Year& year, PersonId person, people::Union courtship) {
  const EventId marriage =
      year.log.record(people::Marriage{.spouses = {person, courtship.with}}, {trigger(courtship.event)});
  const PersonId taker = year.person(person).sex == Sex::female ? person : courtship.with;
  const Symbol surname = year.person(year.person(taker).spouse()).name.last;
  if (year.dice(taker, "surname").chance(year.tuning.social.taking_a_name) && year.person(taker).name.last != surname) {
    rename(year.log, year.person(taker), year.text(surname), {trigger(marriage)});
  }
  set_up_house(year, person, marriage);
}

void advance_courtship(const Year& year, PersonId person) {
  const people::Union courtship = year.person(person).courtship;
  // Only one of the two takes the couple's turn.
  if (courtship.since == year.log.today() || year.key(courtship.with) < year.key(person) ||
      !year.world.is_with(person, courtship.with)) {
    return;
  }
  if (year.dice(person, "wedding").chance(year.tuning.social.wedding) &&
      year.log.allows<people::Marriage>({person, courtship.with})) {
    marry(year, person, courtship);
  } else if (year.log.allows<people::Breakup>({person, courtship.with})) {
    year.log.record(people::Breakup{person, courtship.with}, {enabler(courtship.event)});
  }
}

void stray(const Year& year, PersonId person, PersonId spouse) {
  const SocialTuning& social = year.tuning.social;
  Dice dice = year.dice(person, "affair");
  if (!dice.chance(social.affair * (1 - year.trait(person, Factor::conscientiousness)))) {
    return;
  }
  const Tie flame = flame_of(year, person, false);
  const EventId returned = flame.love ? year.tie(flame.other, person).love : EventId{};
  if (!returned || year.is_played(flame.other) || !year.log.allows<Affair>({person, flame.other})) {
    return;
  }
  const EventId affair = year.log.record(Affair{person, flame.other, spouse}, {motive(flame.love), enabler(returned)});
  maybe_conceive(year, person, flame.other, affair);
  if (dice.chance(social.discovery)) {
    for (const PersonId betrayer : {person, flame.other}) {
      year.affinity.aggrieve(year.log, spouse, betrayer, "the_affair", social.betrayal_hurt, {trigger(affair)});
    }
  }
}

void consider_divorce(const Year& year, PersonId person, PersonId spouse) {
  const double draw = year.dice(person, "divorce").unit();
  if (draw >= year.tuning.social.divorce) {
    return;
  }
  const Tie tie = year.tie(person, spouse);
  const EventId enmity = tie.is_enemy() ? tie.regarded : EventId{};
  // A spouse who still loves them pleads, and is sometimes heard.
  const double resolve = year.tie(spouse, person).love ? 0.5 : 1;
  if ((tie.grudge || enmity) && draw < year.tuning.social.divorce * resolve) {
    divorce(year, person, {motive(tie.grudge), motive(enmity)});
  }
}

}  // namespace

void mingle(const Year& year, Site site) {
  const SocialTuning& social = year.tuning.social;
  std::vector<PersonId> line = year.lined_up(year.world.company(site).people, "mingling", social.age_spread);
  std::erase_if(line, [&](PersonId person) { return year.age(person) < year.tuning.mind.first_memories; });
  for (std::size_t place = 0; line.size() > 1 && place < line.size(); ++place) {
    const PersonId person = line[place];
    Dice dice = year.dice(person, "going out");
    if (!dice.chance(social.meeting * (1 + year.trait(person, Factor::extroversion) / 2)) || year.is_played(person)) {
      continue;
    }
    if (dice.chance(social.stranger)) {
      meet(year, person, line[place + 1 < line.size() ? place + 1 : place - 1], {});
    } else {
      visit_someone_known(year, person);
    }
  }
  seek_partners(year, std::move(line));
}

void meet(const Year& year, PersonId actor, PersonId target, const Causes& causes) {
  const SocialTuning& social = year.tuning.social;
  const double strength = social.strength * (can_converse(year, actor, target) ? 1 : social.language_barrier);
  const EventId meeting = year.log.record(
      year.affinity.meeting(actor, target, year.site(actor).entity(), year.log.today(), strength), causes);
  for (const auto& [person, other] : {std::pair{actor, target}, std::pair{target, actor}}) {
    year.affinity.settle(year.log, person, other, meeting);
    pass_news(year, other, person, meeting);
    adopt_speech(year, person, other, meeting);
  }
}

void pursue_romance(const Year& year, PersonId person) {
  if (year.person(person).courtship) {
    advance_courtship(year, person);
  } else if (year.is_played(person)) {
    return;
  } else if (const PersonId spouse = year.spouse_at_hand(person)) {
    stray(year, person, spouse);
    consider_divorce(year, person, spouse);
  } else if (year.world.is_unattached(person) && !year.within(year.world[person].rejection, 1) &&
             year.dice(person, "proposal").chance(year.tuning.social.proposal_by_age.at(year.age(person)))) {
    const Tie flame = flame_of(year, person, true);
    if (flame.other && !year.is_played(flame.other)) {
      propose(year, person, flame.other, flame.love);
    }
  }
}

void propose(const Year& year, PersonId suitor, PersonId other, EventId desire) {
  if (!year.log.allows<people::Courtship>({suitor, other})) {
    return;
  }
  const SocialTuning& social = year.tuning.social;
  const Tie tie = year.tie(other, suitor);
  Weighing answer;
  answer.add(social.acceptance_by_spark.at(year.world.people.ties.feelings(other, suitor, year.log.today()).spark));
  answer.add_if(1, enabler(tie.love));
  answer.add_if(-2, motive(tie.grudge));
  answer.add_if(-1, motive(year.trauma(other)));
  const bool is_open = year.world.is_unattached(other) && year.person(other).is_attracted_to(year.person(suitor).sex);
  if (is_open && decides_to(answer, year.dice(other, "answer").of(year.key(suitor)))) {
    Causes causes = answer.reasons();
    causes.add(motive(desire));
    year.log.record(people::Courtship{suitor, other}, causes);
    return;
  }
  Causes causes = answer.objections();
  causes.add(enabler(desire));
  const EventId rejection = year.log.record(Rejection{other, suitor}, causes);
  if (year.world[suitor].violent) {
    year.affinity.aggrieve(year.log, suitor, other, "the_refusal", social.rejection_hurt, {trigger(rejection)});
  }
}

void divorce(const Year& year, PersonId person, const Causes& causes) {
  const PersonId spouse = year.person(person).spouse();
  if (year.log.allows<people::Divorce>({person, spouse})) {
    set_up_house(year, person, year.log.record(people::Divorce{{person, spouse}}, causes));
  }
}

}  // namespace hearsay::islands
