#pragma once

#include <boost/container/static_vector.hpp>
#include <span>
#include <vector>

#include "core/log/fold.h"
#include "core/minds/minds.h"

namespace hearsay::minds {

/// An event of the world, as an onlooker would put it.
struct Happening {
  EventId id;
  KindId kind;
  Entity place;
  boost::container::static_vector<Entity, 4> parties;  ///< The first people in its fields, in order.
  boost::container::static_vector<EventId, 4> causes;  ///< Those in the same timestep.
};

/// What has happened in the world in this timestep, for the rules of minds to look at as it ends.
/// No later timestep reads it, so it is in no snapshot.
class Scene {
 public:
  /// Keeps nothing until the minds are awake. It may not move afterwards.
  void fold_into(Fold& fold, const Catalog& catalog, const Minds& minds, EntityType people);

  /// In log order. Recording an event of the world may move them.
  [[nodiscard]] std::span<const Happening> happenings(Time now) const {
    return now == time_ ? happenings_ : std::span<const Happening>{};
  }
  /// The events of the headline's tale, in order: what led to it and what came of it, as far as a
  /// break in time or place, or a step that cannot be told.
  [[nodiscard]] std::vector<EventId> tale_of(const Happening& headline,
                                             const std::function<bool(const Happening&)>& can_be_told) const;

 private:
  void note(const Event& event, std::span<const std::size_t> party_fields, std::optional<std::size_t> place_field,
            EntityType people);
  [[nodiscard]] const Happening* find(EventId id) const;

  Time time_;
  std::vector<Happening> happenings_;
};

}  // namespace hearsay::minds
