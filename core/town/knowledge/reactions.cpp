#include "core/town/knowledge/reactions.h"

#include "core/minds/perception.h"
#include "core/minds/talk.h"
#include "core/town/knowledge/knowledge.h"
#include "core/town/life/life.h"

namespace hearsay::town {
namespace {

void confront_spouse(const Stage& stage, const minds::Tidings& tidings, const minds::Story& affair) {
  const Person& hearer = stage.town[person_of(tidings.hearer)];
  if (!affair.involves(hearer.spouse()) || affair.involves(tidings.hearer) || affair.event < hearer.marriage.event) {
    return;
  }
  const Value lover = affair.parties[affair.parties[0] == hearer.spouse() ? 1 : 0];
  discover_affair(stage, hearer.id(), person_of(lover.entity()), {enabler(affair.event), evidence(tidings.how)});
}

/// What makes the victim one of the hearer's own, if anything does.
EventId attachment(const Stage& stage, PersonId hearer, PersonId victim) {
  const Person& self = stage.town[hearer];
  if (self.spouse() == victim) {
    return self.marriage.event;
  }
  if (is_immediate(people::relation(self, stage.town[victim]))) {
    return kinship_event(self, stage.town[victim]);
  }
  const Tie* tie = stage.town.tie(hearer, victim);
  return tie != nullptr && tie->is_friend() ? tie->regarded : EventId{};
}

void take_up_quarrel(const Stage& stage, const minds::Tidings& tidings, const minds::Story& harm) {
  const PersonId hearer = person_of(tidings.hearer);
  const PersonId blamed = person_of(tidings.blamed);
  const EventId bond = attachment(stage, hearer, person_of(harm.parties[1].entity()));
  const double import = stage.log.catalog()[tidings.kind].importance;
  if (bond && stage.is_adult(hearer) && !attachment(stage, hearer, blamed) &&
      stage.dice(hearer, "taking up a quarrel")
          .of(stage.town[blamed].key)
          .chance(stage.knowledge.takes_up_quarrel * import)) {
    stage.rules.affinity.aggrieve(stage.log, hearer, blamed, "hearsay", stage.rules.grudges.injury,
                                  {trigger(tidings.how), motive(bond)});
  }
}

}  // namespace

void take_in_news(const Stage& stage, minds::Wits& wits, const minds::Tidings& tidings, Entity place) {
  const auto told = stage.knowledge.news.find(tidings.kind);
  if (told == stage.knowledge.news.end()) {
    return;
  }
  for (const Value party : stage.minds.news().story(tidings.event, stage.today)->parties) {
    if (party == tidings.hearer) {
      continue;
    }
    if (!tidings.teller) {
      behold(wits, {tidings.hearer, party.entity(), place}, told->second, tidings.event);
    } else {
      break_news(wits, {tidings.teller, tidings.hearer, place, tidings.how}, party.entity(), told->second,
                 tidings.event);
    }
  }
}

void act_on_news(const Stage& stage, const minds::Tidings& tidings) {
  const minds::Story& story = *stage.minds.news().story(tidings.event, stage.today);
  const Kind& kind = stage.log.catalog()[tidings.kind];
  if (story.parties.size() < 2 || !stage.is_here(person_of(tidings.hearer))) {
    return;
  }
  if (kind.name == Affair::kind.name) {
    confront_spouse(stage, tidings, story);
  } else if (tidings.teller && kind.has_tag(minds::harm_tag)) {
    take_up_quarrel(stage, tidings, story);
  }
}

void weigh_beliefs(const Stage& stage, Decision decision, PersonId person, PersonId other, Weighing& weighing) {
  const KnowledgeTuning& tuning = stage.knowledge;
  if (tuning.mode == KnowledgeMode::off || !other) {
    return;
  }
  if (const minds::Model* model = stage.minds[person].find(other)) {
    for (const Prejudice& prejudice : tuning.prejudices[static_cast<std::size_t>(decision)]) {
      if (model->value(prejudice.facet) == prejudice.value) {
        weighing.add(prejudice.points, evidence((*model)[prejudice.facet].evidence));
      }
    }
  }
  const double scandal = tuning.scandal[static_cast<std::size_t>(decision)];
  for (const minds::Headline& headline :
       scandal != 0 ? stage.minds.news().headlines(person) : std::span<const minds::Headline>{}) {
    const minds::Story* story = headline.is_secret ? stage.minds.news().story(headline.event, stage.today) : nullptr;
    if (story != nullptr && story->involves(other) && !story->involves(person)) {
      weighing.add(scandal, evidence(headline.source));
      return;
    }
  }
}

}  // namespace hearsay::town
