#include "core/minds/talk.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "core/minds/perception.h"

namespace hearsay::minds {
namespace {

/// Copies, since recording evidence moves the beliefs that it changes.
using Claims = boost::container::static_vector<Belief, most_facets>;

class Speech {
 public:
  Speech(Wits& wits, const Turn& turn, Dice& dice)
      : wits_(wits), turn_(turn), dice_(dice), trust_(trust_in(wits, turn.listener, turn.speaker)) {}

  /// Gives whether there was anything to say.
  bool bring_up_a_subject() {
    const Model* model = dice_.chance(wits_.lore.talk.about_self) ? speaker().find(turn_.speaker) : draw_subject();
    if (model == nullptr || !may_bring_up(model->subject())) {
      return false;
    }
    const Entity subject = raised_.emplace_back(model->subject());
    Claims claims;
    unsigned total = 0;
    for (const Facet facet : wits_.lore.salient_among(model->facets(), dice_)) {
      Belief& belief = claims.emplace_back((*model)[facet]);
      belief.strength = wits_.minds.strength(belief, wits_.log.today());
      total += belief.strength;
      wits_.evidence.claim(belief);
    }
    const double conviction = static_cast<double>(total) / static_cast<double>(claims.size());

    // Citing every claim's source would give a statement thousands of ancestors, so it cites the first.
    const EventId statement = wits_.evidence.record(heard(EvidenceKind::statement, subject, conviction),
                                                    {trigger(turn_.occasion), evidence(claims.front().evidence)});
    if (subject == turn_.speaker) {
      expose_lies(wits_, turn_.listener, subject, statement);
    }
    if (conviction < wits_.lore.talk.shaky) {
      declare(subject, claims, statement);
    }
    overhear(subject, claims, statement, conviction);
    return true;
  }

  void lie(const Pretext& pretext) {
    const Model* model = speaker().find(pretext.subject);
    const Falsehood* falsehood = model == nullptr ? nullptr : falsehood_for(pretext, *model);
    if (falsehood == nullptr || !may_bring_up(pretext.subject)) {
      return;
    }
    raised_.push_back(pretext.subject);
    const double conviction = wits_.lore.strength(EvidenceKind::observation);
    Evidence told = heard(EvidenceKind::lie, pretext.subject, conviction);
    told.reason = pretext.reason;
    wits_.evidence.claim(falsehood->facet, falsehood->value);
    const EventId event = wits_.evidence.record(told, {trigger(turn_.occasion), motive(pretext.motive)});

    const Claims claims{Belief{.value = falsehood->value, .evidence = event, .facet = falsehood->facet}};
    declare(pretext.subject, claims, event);
    overhear(pretext.subject, claims, event, conviction);
  }

 private:
  [[nodiscard]] const Mind& speaker() const { return wits_.minds[turn_.speaker]; }

  [[nodiscard]] bool may_bring_up(Entity subject) const {
    return subject != turn_.listener && raised_.size() < raised_.capacity() &&
           std::ranges::find(raised_, subject) == raised_.end() && wits_.has_room(turn_.listener, subject);
  }

  /// Of two subjects that come to mind, the one that matters more. Half the time, that is to the listener.
  const Model* draw_subject() {
    const std::span<const Model> models = speaker().models();
    const std::uint64_t bits = dice_.bits();
    const Model& first = models[(bits & 0xFFFFFFU) * models.size() >> 24U];
    const Model& second = models[(bits >> 24U & 0xFFFFFFU) * models.size() >> 24U];
    const Entity judge = bits >> 63U == 0 ? turn_.speaker : turn_.listener;
    const World& world = wits_.world;
    return world.salience(judge, second.subject()) > world.salience(judge, first.subject()) ? &second : &first;
  }

  /// A liar keeps to one story about a subject, and it is never one that they believe.
  [[nodiscard]] const Falsehood* falsehood_for(const Pretext& pretext, const Model& model) const {
    const std::vector<Falsehood>& all = wits_.lore.falsehoods;
    Dice habit = wits_.log.dice_at(0, wits_.world.key(turn_.speaker), "falsehood").of(wits_.world.key(pretext.subject));
    const std::size_t chosen =
        draw_by_weight(all.size(), habit, [&](std::size_t n) { return all[n].reason == pretext.reason ? 1.0 : 0.0; });
    if (chosen == all.size()) {
      return nullptr;
    }
    const Value believed = model.value(all[chosen].facet);
    return believed.present() && believed != all[chosen].value ? &all[chosen] : nullptr;
  }

  [[nodiscard]] Evidence heard(EvidenceKind kind, Entity subject, double conviction) const {
    const Strength strength = strength_of_hearsay(wits_.lore.strength(kind), trust_, conviction);
    return {kind, turn_.listener, subject, strength, turn_.place, turn_.speaker};
  }

  /// Saying something makes it seem truer to the speaker.
  void declare(Entity subject, const Claims& claims, EventId saying) {
    for (const Belief& claim : claims) {
      wits_.evidence.claim(claim);
    }
    const Strength strength = wits_.lore.strength(EvidenceKind::declaration);
    wits_.evidence.record({EvidenceKind::declaration, turn_.speaker, subject, strength, turn_.place},
                          {trigger(saying)});
  }

  void overhear(Entity subject, const Claims& claims, EventId saying, double conviction) {
    if (turn_.company.empty() || !dice_.chance(wits_.lore.talk.overheard)) {
      return;
    }
    const Entity bystander = turn_.company[dice_.below(turn_.company.size())];
    if (bystander == turn_.speaker || bystander == turn_.listener || bystander == subject ||
        !wits_.has_room(bystander, subject)) {
      return;
    }
    for (const Belief& claim : claims) {
      wits_.evidence.claim(claim.facet, claim.value, saying);
    }
    const Strength strength = strength_of_hearsay(wits_.lore.strength(EvidenceKind::eavesdropping),
                                                  trust_in(wits_, bystander, turn_.speaker), conviction);
    wits_.evidence.record({EvidenceKind::eavesdropping, bystander, subject, strength, turn_.place, turn_.speaker},
                          {evidence(saying)});
  }

  Wits& wits_;
  const Turn& turn_;
  Dice& dice_;
  double trust_;
  boost::container::static_vector<Entity, 64> raised_;
};

}  // namespace

void talk(Wits& wits, const Turn& turn, Dice& dice) {
  if (wits.minds[turn.speaker].models().empty()) {
    return;
  }
  Speech speech{wits, turn, dice};
  const Temperament temperament = wits.world.temperament(turn.speaker);
  if (dice.chance(wits.lore.talk.lie * 2 * (1 - temperament.honesty))) {
    if (const Pretext pretext = wits.world.pretext(turn.speaker, turn.listener, dice); pretext.subject) {
      speech.lie(pretext);
    }
  }

  const double closeness = wits.world.regard(turn.speaker, turn.listener);
  int topics =
      static_cast<int>(wits.lore.talk.topics * (0.5 + temperament.loquacity) * (1 + closeness / 3) + dice.unit());
  for (int tries = 3 * topics; topics > 0 && tries > 0; --tries) {
    topics -= speech.bring_up_a_subject() ? 1 : 0;
  }
}

EventId break_news(Wits& wits, const Turn& turn, Entity subject, FacetSet facets) {
  const Model* model = wits.minds[turn.speaker].find(subject);
  const FacetSet known = model == nullptr ? FacetSet{} : facets & model->facets();
  if (known.empty() || !wits.has_room(turn.listener, subject)) {
    return {};
  }
  for (const Facet facet : known) {
    wits.evidence.claim((*model)[facet]);
  }
  return wits.evidence.record({EvidenceKind::statement, turn.listener, subject, certain, turn.place, turn.speaker},
                              {trigger(turn.occasion), evidence((*model)[*known].evidence)});
}

double trust_in(const Wits& wits, Entity listener, Entity speaker) {
  const Model* model = wits.minds[listener].find(speaker);
  const double credit = model == nullptr ? 0 : model->credit() / 100.0;
  return std::clamp(1 + wits.world.regard(listener, speaker) / 2 + credit, 0.1, 2.0);
}

Strength strength_of_hearsay(Strength usual, double trust, double conviction) {
  // Someone who is quite unsure counts for half, and someone who is certain for half as much again.
  return as_strength(usual * trust * (0.5 + conviction / certain));
}

}  // namespace hearsay::minds
