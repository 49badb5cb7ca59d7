#include "core/minds/talk.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

#include "core/minds/perception.h"

namespace hearsay::minds {
namespace {

/// Copies, since recording evidence moves the beliefs that it changes.
using Claims = boost::container::static_vector<Belief, most_facets>;

/// A subject that is about to come up, in the speaker's mind and in the listener's, if it is there.
struct Topic {
  const Model* told = nullptr;
  const Model* heard = nullptr;
  FacetSet facets;
};
using Topics = boost::container::static_vector<Topic, 32>;

class Speech {
 public:
  Speech(Wits& wits, const Turn& turn, Dice& dice)
      : wits_(wits), turn_(turn), dice_(dice), trust_(trust_in(wits, turn.listener, turn.speaker)) {}

  void discuss(int count) {
    Topics topics = choose_topics(count);
    for (Topic& topic : topics) {
      const FacetSet unsaid = topic.told->subject() == turn_.speaker ? wits_.lore.unsaid : FacetSet{};
      topic.facets = wits_.lore.salient_among(topic.told->facets() - unsaid, dice_);
    }
    for (const Topic& topic : topics) {
      if (!topic.facets.empty()) {
        state(*topic.told, topic.facets);
      }
    }
  }

  void lie(const Pretext& pretext) {
    const Model* model = speaker().find(pretext.subject);
    const Falsehood* falsehood = model == nullptr ? nullptr : falsehood_for(pretext, *model);
    if (falsehood == nullptr || !wits_.has_room(turn_.listener, pretext.subject)) {
      return;
    }
    lied_about_ = model;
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

  Topics choose_topics(int count) {
    const Mind& listener = wits_.minds[turn_.listener];
    std::size_t listeners_models = listener.models().size();
    Topics topics;
    const std::size_t wanted = std::min(static_cast<std::size_t>(count), topics.capacity());
    for (int tries = 3 * count; topics.size() < wanted && tries > 0; --tries) {
      const Entity subject = draw_subject();
      const Model* told = subject == turn_.listener ? nullptr : speaker().find(subject);
      if (told == nullptr || told == lied_about_ || std::ranges::find(topics, told, &Topic::told) != topics.end()) {
        continue;
      }
      const Model* heard = listener.find(subject);
      if (heard != nullptr || listeners_models++ <= wits_.lore.memory.models) {
        told->prefetch();
        (heard != nullptr ? heard : told)->prefetch();
        topics.push_back({told, heard});
      }
    }
    return topics;
  }

  /// What matters to the listener comes up as often as what matters to the speaker.
  Entity draw_subject() {
    const TalkTuning& tuning = wits_.lore.talk;
    const double roll = dice_.unit();
    if (roll < tuning.about_self) {
      return turn_.speaker;
    }
    const World& world = wits_.world;
    const double acquaintances = 1 - tuning.about_self - tuning.about_the_rest;
    if (roll < tuning.about_self + acquaintances) {
      return world.on_the_mind_of(roll < tuning.about_self + acquaintances / 2 ? turn_.speaker : turn_.listener, dice_);
    }
    const auto [first, second] = two_of(speaker().models(), dice_);
    return second.facets().size() > first.facets().size() ? second.subject() : first.subject();
  }

  void state(const Model& model, FacetSet facets) {
    const Entity subject = model.subject();
    Claims claims;
    unsigned total = 0;
    for (const Facet facet : facets) {
      total += wits_.minds.strength(claims.emplace_back(model[facet]), wits_.log.today());
      wits_.evidence.claim(claims.back());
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
  const Model* lied_about_ = nullptr;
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
  const double topics = wits.lore.talk.topics * (0.5 + temperament.loquacity) * (1 + closeness / 3);
  speech.discuss(static_cast<int>(topics + dice.unit()));
}

EventId break_news(Wits& wits, const Turn& turn, Entity subject, FacetSet facets, EventId happening) {
  const Model* model = wits.minds[turn.speaker].find(subject);
  FacetSet known;
  for (const Facet facet : model == nullptr ? FacetSet{} : facets & model->facets()) {
    known |= FacetSet{facet}.only_if((*model)[facet].evidence > happening);
  }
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
