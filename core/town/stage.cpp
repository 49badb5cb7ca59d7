#include "core/town/stage.h"

#include "core/town/knowledge/knowledge.h"
#include "core/town/social/personalities.h"

namespace hearsay::town {

Rulebook::Rulebook(const Content& content, const Town& town, Symbols& symbols)
    : Tuning(tuning::read_tuning(content)),
      trades(content, symbols),
      graves(content),
      affinity(content, town.people),
      heredity(content, town.people),
      portraits(content, town.people),
      names(content, town.people),
      population_limit(content) {}

double points_for(double factor) { return portable::log(std::max(factor, 1e-9)); }

std::vector<std::string> decision_names() {
  constexpr auto names = names_of(Decision{});
  return {names.begin(), names.end()};
}

void consider(const Stage& stage, Decision decision, PersonId person, PersonId other, Weighing& weighing) {
  weigh_beliefs(stage, decision, person, other, weighing);
  stage.personalities.weigh(stage, decision, person, weighing);
}

void weigh_favour(const Stage& stage, PersonId person, PersonId other, Weighing& weighing) {
  if (!person) {
    return;
  }
  const tuning::Favour& favour = stage.rules.favour;
  const Person& self = stage.town[person];
  const Person& them = stage.town[other];
  if (const people::Relation relation = people::relation(self, them); is_kin(relation)) {
    weighing.add(is_immediate(relation) ? favour.immediate_family : favour.kin, motive(kinship_event(self, them)));
  } else if (them.spouse() == person) {
    weighing.add(favour.spouse, motive(them.marriage.event));
  } else if (them.marriage && is_immediate(people::relation(self, stage.town[them.spouse()]))) {
    weighing.add(favour.in_law, motive(them.marriage.event));
  }
  if (const Tie* tie = stage.town.tie(person, other)) {
    weighing.add_if(tie->is_friend() ? favour.friendship : favour.enmity, motive(tie->regarded));
    weighing.add_if(favour.love, motive(tie->love));
    weighing.add_if(favour.grudge, motive(tie->grudge));
  }
}

PersonId contract(const Stage& stage, PersonId client, Symbol vocation) {
  constexpr std::size_t most_considered = 8;
  const auto workers = stage.town.workers_by_vocation.find(vocation);
  if (workers == stage.town.workers_by_vocation.end()) {
    return {};
  }
  Choice<PersonId> choice{stage.log.dice(client ? stage.town[client].key : stage.town.key, "contract")};
  // In a city, a client knows of those who came to town at about the time that they did.
  for (const PersonId worker : window_of(workers->second, client, most_considered)) {
    if (worker != client) {
      Weighing weighing;
      if (client) {
        weigh_favour(stage, client, worker, weighing);
        weighing.add(stage.town.residents[client].last_contractor == worker ? stage.rules.favour.used_before : 0);
        consider(stage, Decision::contract, client, worker, weighing);
      }
      choice.offer(worker, stage.town[worker].key, weighing);
    }
  }
  return choice.winner();
}

EventId take_offence(const Stage& stage, PersonId person, PersonId other, std::string_view reason, int hurt,
                     const Causes& causes) {
  const tuning::Grudges& grudges = stage.rules.grudges;
  const EventId grievance = stage.rules.affinity.aggrieve(stage.log, person, other, reason, hurt, causes);
  if (!grievance || hurt <= grudges.slight) {
    return grievance;
  }
  const Dice dice = stage.dice(person, "taking sides").of(stage.town[other].key);
  for (const auto [relative, relation] : relatives(stage.town.people, person)) {
    const Person& ally = stage.town[relative];
    if (is_immediate(relation) && ally.is_here() && ally.is_adult(stage.today) && ally.spouse() != other &&
        !is_kin(people::relation(ally, stage.town[other])) && dice.of(ally.key).chance(grudges.taking_sides)) {
      stage.rules.affinity.aggrieve(stage.log, relative, other, "loyalty", grudges.injury,
                                    {trigger(grievance), motive(kinship_event(ally, stage.town[person]))});
    }
  }
  return grievance;
}

double salience(const Stage& stage, PersonId person, PersonId other) {
  const Town& town = stage.town;
  const Tie* tie = town.tie(person, other);
  const Resident& self = town.residents[person];
  const Resident& them = town.residents[other];
  const bool are_coworkers = self.job && self.job.business == them.job.business;
  const bool are_neighbours =
      self.home && them.home && stage.streets.distance(town[self.home].lot, town[them.home].lot) == 0;
  return (tie != nullptr ? people::salience(town[person], *tie) : 0) + (are_coworkers ? 1 : 0) +
         (are_neighbours ? 0.5 : 0) + town[other].status * 0.2;
}

}  // namespace hearsay::town
