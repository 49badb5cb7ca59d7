#pragma once

#include <array>
#include <vector>

#include "core/log/recorder.h"
#include "core/minds/lore.h"
#include "core/minds/minds.h"
#include "core/minds/scene.h"

namespace hearsay::minds {

/// What is so of a person or a place.
class Portrait {
 public:
  [[nodiscard]] FacetSet facets() const { return facets_; }
  [[nodiscard]] Value operator[](Facet facet) const { return facets_.has(facet) ? values_[index_of(facet)] : Value{}; }
  void set(Facet facet, Value value) {
    values_[index_of(facet)] = value;
    facets_ = value.present() ? facets_ | facet : facets_ - facet;
  }
  void clear() { facets_ = {}; }

 private:
  FacetSet facets_;
  std::array<Value, most_facets> values_;
};

/// Each is from 0 to 1, and a half is ordinary.
struct Temperament {
  double memory = 0.5;
  double loquacity = 0.5;
  double honesty = 0.5;
};

/// A wish to mislead someone about a subject.
struct Pretext {
  Entity subject;  ///< None, if there is no such wish.
  Symbol reason;   ///< A table of `[knowledge.lies]`.
  EventId motive;
};

/// A setting, as the rules of minds see it.
class World {
 public:
  virtual ~World() = default;

  [[nodiscard]] virtual Key key(Entity entity) const = 0;
  /// It lasts until the next call.
  [[nodiscard]] virtual const Portrait& portrait(Entity subject) = 0;
  [[nodiscard]] virtual Temperament temperament(Entity person) const = 0;
  /// How much a subject matters to someone, from 0 to 1.
  [[nodiscard]] virtual double salience(Entity person, Entity subject) const = 0;
  /// How much someone likes another, from -1 to 1.
  [[nodiscard]] virtual double regard(Entity person, Entity other) const = 0;
  /// Someone whom this person is thinking of: the more salient, the likelier. It may be none.
  [[nodiscard]] virtual Entity on_the_mind_of(Entity person, Dice& dice) const = 0;
  /// Someone who lives here now.
  [[nodiscard]] virtual Entity anyone(Dice& dice) const = 0;
  /// A value much like this one, for a facet that has no mutation graph. It may be absent.
  [[nodiscard]] virtual Value lookalike(Facet facet, Value value, Dice& dice) = 0;
  [[nodiscard]] virtual Pretext pretext(Entity speaker, Entity listener, Dice& dice) const = 0;
  /// Who else, besides its parties, sees something happen.
  [[nodiscard]] virtual std::vector<Entity> onlookers(const Happening& happening, bool is_secret, Dice& dice) const = 0;
  /// How readily anyone would tell this person the secret, from 0 to 1. It is low for the one whom it is kept from.
  [[nodiscard]] virtual double privy(Entity person, const Story& secret) const = 0;
};

/// All that the rules of minds work with, for one run.
struct Wits {
  Wits(const Minds& its_minds, const Lore& its_lore, World& its_world, Recorder& its_log)
      : minds(its_minds), lore(its_lore), world(its_world), log(its_log), evidence(its_log, its_lore.facet_names()) {}

  /// Whether a mind knows of the subject, or can take in one more. `tend_memory` makes room again.
  [[nodiscard]] bool has_room(Entity owner, Entity subject) const {
    const Mind& mind = minds[owner];
    return mind.models().size() <= lore.memory.models || mind.find(subject) != nullptr;
  }

  const Minds& minds;
  const Lore& lore;
  World& world;
  Recorder& log;
  EvidenceRecorder evidence;
};

}  // namespace hearsay::minds
