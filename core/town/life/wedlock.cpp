#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"

namespace hearsay::town {
namespace {

void take_name(const Stage& stage, PersonId wife, PersonId husband, EventId marriage) {
  const Town& town = stage.town;
  const tuning::Wedlock& wedlock = stage.rules.wedlock;
  const std::string_view his = stage.text(town[husband].name.last);
  Dice dice = stage.dice(wife, "married name");
  if (town[wife].name.last == town[husband].name.last) {
    return;
  }
  if (dice.chance(wedlock.wife_takes_name.at(stage.year))) {
    const EventId renaming = rename(stage.log, town[wife], his, {trigger(marriage)});
    const bool children_follow = dice.chance(wedlock.stepchild_takes_name);
    for (const PersonId child : town[wife].children) {
      if (children_follow && stage.is_here(child) && !stage.is_adult(child) &&
          town[child].name.last != town[husband].name.last && town.residents[child].home == town.residents[wife].home) {
        rename(stage.log, town[child], his, {trigger(renaming)});
      }
    }
  } else if (dice.chance(wedlock.hyphenates)) {
    rename(stage.log, town[wife], people::hyphenated(stage.text(town[wife].name.last), his), {trigger(marriage)});
  }
}

/// Whoever else loved `beloved` may resent the one who won them.
void disappoint_admirers(const Stage& stage, PersonId beloved, PersonId winner, EventId marriage) {
  std::vector<std::pair<PersonId, EventId>> admirers;
  for (const Tie& tie : stage.town.people.ties.of(beloved)) {
    if (const EventId love = stage.town.tie(tie.other, beloved)->love; love && !stage.town[tie.other].marriage) {
      admirers.emplace_back(tie.other, love);
    }
  }
  for (const auto& [admirer, love] : admirers) {
    if (stage.dice(admirer, "jealousy").chance(stage.rules.wedlock.rival_in_love_resents)) {
      take_offence(stage, admirer, winner, "jealousy", stage.rules.grudges.injury, {trigger(marriage), motive(love)});
    }
  }
}

/// Adds what the marriage says for and against looking elsewhere.
void weigh_marriage(const Stage& stage, PersonId person, Weighing& weighing) {
  const tuning::Wedlock& wedlock = stage.rules.wedlock;
  const Person& self = stage.town[person];
  if (const Tie* tie = self.marriage ? stage.town.tie(person, self.spouse()) : nullptr) {
    weighing.add_if(wedlock.loves_spouse, motive(tie->love));
    weighing.add_if(wedlock.grudge, motive(tie->grudge));
    weighing.add_if(tie->is_enemy() ? wedlock.enmity : 0, motive(tie->regarded));
  }
}

Weighing temptation(const Stage& stage, PersonId person, const Tie& tie, double base) {
  const Person& self = stage.town[person];
  Weighing weighing;
  weighing.add(base + stage.rules.wedlock.conscience * self.personality[Factor::conscientiousness]);
  weighing.add_if(stage.rules.wedlock.loves_another, motive(tie.love));
  weigh_marriage(stage, person, weighing);
  consider(stage, Decision::affair, person, tie.other, weighing);
  return weighing;
}

void think_of_an_affair(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const Tie* tie = other_love(stage, person, town[person].spouse());
  if (tie == nullptr || town.residents[tie->other].affair || town[tie->other].courtship ||
      town.residents[person].last_lover == tie->other) {
    return;
  }
  const PersonId lover = tie->other;
  const Tie& back = *town.tie(lover, person);
  const double base = stage.rules.wedlock.straying;
  const Weighing mine = temptation(stage, person, *tie, base);
  if (!back.love || !decides_to(mine, stage.dice(person, "straying"))) {
    return;
  }
  const Weighing theirs = temptation(stage, lover, back, base);
  if (decides_to(theirs, stage.dice(lover, "yielding")) && stage.log.allows<Affair>({person, lover})) {
    Causes causes{motive(tie->love), motive(back.love)};
    causes.add(mine.reasons());
    causes.add(theirs.reasons());
    stage.log.record(Affair{person, lover}, causes);
  }
}

/// The one who does not own the home leaves it, or else the one who sought the divorce. Children stay, if they are the
/// other's too.
void part_households(const Stage& stage, PersonId seeker, PersonId other, EventId divorce) {
  const Town& town = stage.town;
  const HomeId home = town.residents[seeker].home;
  if (!home || home != town.residents[other].home) {
    return;
  }
  const PersonId stayer = town[home].owner == seeker ? seeker : other;
  const PersonId leaver = stayer == seeker ? other : seeker;
  std::vector<PersonId> movers = household(stage, leaver);
  std::erase_if(movers, [&](PersonId child) { return town[child].mother() == stayer; });
  rehouse(stage, movers, {trigger(divorce)});
}

void resume_name(const Stage& stage, PersonId person, EventId divorce) {
  const Person& self = stage.town[person];
  const Symbol birth_name = stage.town.people.families[self.family];
  if (self.sex == Sex::female && self.name.last != birth_name &&
      stage.dice(person, "former name").chance(stage.rules.wedlock.resumes_name)) {
    rename(stage.log, self, stage.text(birth_name), {trigger(divorce)});
  }
}

}  // namespace

void wed(const Stage& stage, PersonId one, PersonId other, const Causes& causes) {
  const Town& town = stage.town;
  const auto [husband, wife] = town[one].sex == Sex::male ? std::pair{one, other} : std::pair{other, one};
  std::vector<PersonId> family = household(stage, husband);
  for (const PersonId member : household(stage, wife)) {
    if (std::ranges::find(family, member) == family.end()) {
      family.push_back(member);
    }
  }
  const EventId marriage = stage.log.record(people::Marriage{{one, other}}, causes);
  exchange_rings(stage, one, other, marriage, true);
  take_name(stage, wife, husband, marriage);

  const auto own_home = [&](PersonId person) {
    const HomeId home = town.residents[person].home;
    return home && town[home].owner == person ? home : HomeId{};
  };
  if (const HomeId home = own_home(husband) ? own_home(husband) : own_home(wife)) {
    move_into(stage, family, home, {trigger(marriage)});
  } else {
    rehouse(stage, family, {trigger(marriage)});
  }
  disappoint_admirers(stage, one, other, marriage);
  disappoint_admirers(stage, other, one, marriage);
}

void think_of_straying(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const Resident& resident = town.residents[person];
  const people::Union affair = resident.affair;
  if (!affair) {
    if (town[person].marriage) {
      think_of_an_affair(stage, person);
    }
    return;
  }
  const tuning::Wedlock& wedlock = stage.rules.wedlock;
  const Tie* tie = town.tie(person, affair.with);
  Dice dice = stage.dice(person, "affair");
  constexpr double once_found_out = 0.5;
  // Either of the two may end it, so each has half the chance.
  const double ending = resident.affair_discovery ? once_found_out : turn_years * wedlock.affair_ends / 2;
  if (dice.chance(ending) || tie == nullptr || !tie->love) {
    stage.log.record(AffairEnd{person, affair.with}, {enabler(affair.event), motive(resident.affair_discovery)});
  } else if (town[person].marriage && !resident.affair_discovery && dice.chance(turn_years * wedlock.affair_found)) {
    discover_affair(stage, town[person].spouse(), affair.with, {enabler(affair.event)});
  }
}

EventId discover_affair(const Stage& stage, PersonId person, PersonId lover, const Causes& causes) {
  const PersonId spouse = stage.town[person].spouse();
  if (!spouse || spouse == lover || !stage.log.allows<Discovery>({person, spouse})) {
    return {};
  }
  const EventId discovery = stage.log.record(Discovery{person, spouse, lover}, causes);
  take_offence(stage, person, spouse, "infidelity", stage.rules.grudges.betrayal, {trigger(discovery)});
  take_offence(stage, person, lover, "affair", stage.rules.grudges.betrayal, {trigger(discovery)});
  return discovery;
}

void think_of_divorce(const Stage& stage, PersonId person) {
  const tuning::Wedlock& wedlock = stage.rules.wedlock;
  const PersonId spouse = stage.town[person].spouse();
  if (!spouse) {
    return;
  }
  Weighing weighing;
  weighing.add(-wedlock.divorce_stigma.at(stage.year) +
               (has_small_children(stage, person) ? wedlock.small_children : 0));
  weigh_marriage(stage, person, weighing);
  weighing.add_if(wedlock.affair, motive(stage.town.residents[person].affair.event));
  if (const Tie* rival = other_love(stage, person, spouse)) {
    weighing.add(wedlock.loves_another, motive(rival->love));
  }
  consider(stage, Decision::divorce, person, spouse, weighing);
  Causes causes = weighing.reasons();
  // Nobody divorces for no reason.
  if (std::ranges::none_of(causes.view(), [](Cause cause) { return cause.role == Role::motive; }) ||
      !decides_to(weighing, stage.dice(person, "divorce")) || !stage.log.allows<people::Divorce>({person, spouse})) {
    return;
  }
  causes.add(enabler(stage.town[person].marriage.event));
  const EventId divorce = stage.log.record(people::Divorce{{person, spouse}}, causes);
  resume_name(stage, person, divorce);
  resume_name(stage, spouse, divorce);
  part_households(stage, person, spouse, divorce);
  if (stage.dice(spouse, "divorced").chance(wedlock.divorce_resented)) {
    take_offence(stage, spouse, person, "divorce", stage.rules.grudges.injury, {trigger(divorce)});
  }
}

}  // namespace hearsay::town
