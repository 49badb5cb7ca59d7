#include "core/minds/perception.h"

namespace hearsay::minds {
namespace {

/// Those of the facets on which the owner is wrong, or has no belief.
FacetSet unlearned(const Mind& mind, Entity subject, const Portrait& truth, FacetSet facets) {
  FacetSet known;
  if (const Model* model = mind.find(subject)) {
    for (const Belief& belief : model->beliefs()) {
      known |= FacetSet{belief.facet}.only_if(belief.value == truth[belief.facet]);
    }
  }
  return (facets & truth.facets()) - known;
}

bool is_fresh(const Wits& wits, const Deception& deception) {
  return days_between(deception.date, wits.log.today()) <= wits.lore.talk.lie_remembered_days;
}

/// What someone was lately told of the subject is what they look for.
FacetSet rumoured(const Wits& wits, Entity owner, Entity subject) {
  FacetSet facets;
  for (const Deception& deception : wits.minds[owner].deceptions()) {
    if (deception.subject == subject && is_fresh(wits, deception)) {
      facets |= deception.facet;
    }
  }
  return facets;
}

EventId take_in(Wits& wits, const Evidence& evidence, const Portrait& truth, FacetSet facets, EventId occasion = {}) {
  for (const Facet facet : facets& truth.facets()) {
    wits.evidence.claim(facet, truth[facet]);
  }
  const EventId event = wits.evidence.record(evidence, {trigger(occasion)});
  expose_lies(wits, evidence.owner, evidence.subject, event);
  return event;
}

Evidence evidence_of(const Wits& wits, EvidenceKind kind, const Sight& sight) {
  return {kind, sight.observer, sight.subject, wits.lore.strength(kind), sight.place};
}

}  // namespace

void awaken(Wits& wits) {
  if (!wits.minds.follows(wits.lore.laws)) {
    wits.log.record(wits.lore.laws);
  }
}

EventId reflect(Wits& wits, Entity person) {
  const Portrait& truth = wits.world.portrait(person);
  FacetSet facets = unlearned(wits.minds[person], person, truth, truth.facets());
  if (const Model* self = wits.minds[person].find(person)) {
    for (const Belief& belief : self->beliefs()) {
      facets |= FacetSet{belief.facet}.only_if(wits.minds.strength(belief, wits.log.today()) < certain / 2);
    }
  }
  return take_in(wits, evidence_of(wits, EvidenceKind::reflection, {person, person}), truth,
                 facets - wits.lore.fleeting);
}

EventId observe(Wits& wits, Entity observer, Entity place, std::span<const InView> views, Dice& dice) {
  const Mind& mind = wits.minds[observer];
  std::size_t models = mind.models().size();
  boost::container::small_vector<InView, 24> glances;
  for (const InView& view : views) {
    if (const Model* model = mind.find(view.subject); model != nullptr || models++ <= wits.lore.memory.models) {
      if (model != nullptr) {
        model->prefetch();
      }
      glances.push_back(view);
    }
  }
  for (InView& glance : glances) {
    glance.visible = wits.lore.salient_among(glance.visible & wits.world.portrait(glance.subject).facets(), dice) |
                     (glance.visible & rumoured(wits, observer, glance.subject));
  }
  EventId last;
  for (const InView& glance : glances) {
    last = take_in(wits, evidence_of(wits, EvidenceKind::observation, {observer, glance.subject, place}),
                   wits.world.portrait(glance.subject), glance.visible);
  }
  return last;
}

EventId behold(Wits& wits, const Sight& sight, FacetSet facets, EventId happening) {
  if (!wits.has_room(sight.observer, sight.subject) && wits.world.salience(sight.observer, sight.subject) == 0) {
    return {};
  }
  return take_in(wits, {EvidenceKind::observation, sight.observer, sight.subject, certain, sight.place},
                 wits.world.portrait(sight.subject), facets, happening);
}

EventId examine(Wits& wits, const Sight& sight, Value artifact, FacetSet inscribed) {
  const Portrait& truth = wits.world.portrait(sight.subject);
  if (!wits.has_room(sight.observer, sight.subject) ||
      unlearned(wits.minds[sight.observer], sight.subject, truth, inscribed).empty()) {
    return {};
  }
  Evidence evidence = evidence_of(wits, EvidenceKind::examination, sight);
  evidence.other = artifact;
  return take_in(wits, evidence, truth, inscribed);
}

EventId implant(Wits& wits, Entity owner, Entity subject, Dice& dice) {
  const Portrait& truth = wits.world.portrait(subject);
  const double familiarity = wits.world.salience(owner, subject);
  FacetSet learned;
  for (const Facet facet : unlearned(wits.minds[owner], subject, truth, truth.facets() - wits.lore.fleeting)) {
    // What stands out is known of anyone familiar, and the rest only of those who are close.
    if (dice.chance(wits.lore[facet].salience + familiarity - 0.75)) {
      learned |= facet;
    }
  }
  return take_in(wits, evidence_of(wits, EvidenceKind::implant, {owner, subject}), truth, learned);
}

void expose_lies(Wits& wits, Entity owner, Entity subject, EventId proof) {
  const Mind& mind = wits.minds[owner];
  for (const Deception& deception : mind.deceptions()) {
    if (deception.subject != subject || !is_fresh(wits, deception)) {
      continue;
    }
    const Belief* belief = mind.belief(subject, deception.facet);
    if (belief != nullptr && belief->evidence == proof && belief->value != deception.value) {
      wits.log.record(LieExposed{.dupe = owner,
                                 .liar = deception.liar.entity(),
                                 .subject = subject,
                                 .lie = deception.lie,
                                 .trust = wits.lore.talk.exposure_trust},
                      {trigger(proof), enabler(deception.lie)});
      return;
    }
  }
}

}  // namespace hearsay::minds
