#pragma once

#include <span>
#include <vector>

#include "core/minds/wits.h"
#include "core/town/day/day.h"
#include "core/town/knowledge/facets.h"
#include "core/town/knowledge/lookalikes.h"
#include "core/town/knowledge/tuning.h"

namespace hearsay::town {

/// The town, as the rules of minds see it.
class KnownTown final : public minds::World {
 public:
  KnownTown(const Content& content, const Town& town, Symbols& symbols);

  /// Call it whenever the town may have changed. Both arguments must outlast the rules that follow.
  void look_again(const Stage& stage, std::span<const Gathering> gatherings);
  /// Null if nobody is there, or on a day that is not lived in full.
  [[nodiscard]] const Gathering* gathering_at(Entity place) const;
  /// Until the town is looked at again, this is where the person is.
  void set_whereabouts(PersonId person, Entity place);

  [[nodiscard]] Key key(Entity entity) const override;
  [[nodiscard]] const minds::Portrait& portrait(Entity subject) override { return current_portrait(subject); }
  [[nodiscard]] minds::Temperament temperament(Entity person) const override;
  [[nodiscard]] double salience(Entity person, Entity subject) const override;
  [[nodiscard]] double regard(Entity person, Entity other) const override;
  [[nodiscard]] Entity on_the_mind_of(Entity person, Dice& dice) const override;
  [[nodiscard]] Entity anyone(Dice& dice) const override;
  [[nodiscard]] Value lookalike(minds::Facet facet, Value value, Dice& dice) override;
  [[nodiscard]] minds::Pretext pretext(Entity speaker, Entity listener, Dice& dice) const override;
  [[nodiscard]] std::vector<Entity> onlookers(const minds::Happening& happening, bool is_secret,
                                              Dice& dice) const override;
  [[nodiscard]] double privy(Entity person, const minds::Story& secret) const override;

 private:
  struct Sitting {
    std::uint64_t look = 0;  // When it was last painted.
    minds::Portrait portrait;
  };

  minds::Portrait& current_portrait(Entity subject);
  void add_intimates(PersonId person, std::vector<Entity>& people) const;

  const Town& town_;
  Describer describer_;
  Lookalikes lookalikes_;
  const Stage* stage_ = nullptr;
  std::span<const Gathering> gatherings_;
  std::uint64_t look_ = 0;
  Table<PersonId, Sitting> sittings_;
  minds::Portrait of_a_place_;
};

/// For an entity that is known to be a person.
constexpr PersonId person_of(Entity entity) { return PersonId{entity.number}; }

}  // namespace hearsay::town
