#pragma once

#include "core/log/inspection.h"
#include "core/people/affinity.h"
#include "core/social/customs.h"

namespace hearsay::social {

/// The rules of personality for one run, over a setting's state. A `Gathering` puts them to work.
class Society {
 public:
  /// What the rules read. All of it outlives them.
  struct World {
    const people::People& people;
    const Characters& characters;
    const people::Affinity& affinity;
    const Surroundings& surroundings;
  };

  Society(const Content& content, const World& its_world, Recorder& log);

  /// Records how fast cheer wears off, unless the history already has it. Call it each timestep.
  void publish_rates(Recorder& log) const;
  /// Records the traits that someone is now old enough to show, if there are any.
  void form_character(Recorder& log, PersonId person) const;
  /// How much more someone likes a venue than most people do: 1 for no more.
  [[nodiscard]] double appeal(PersonId person, VenueId venue) const;

  /// See `Inspectable::watch`.
  void watch(Inspection& inspection);

  World world;
  Customs customs;
  expr::Lists lists;
  Inspection* watched = nullptr;
  Traits imagined_traits{};  ///< Those that the inspection asks about.
};

}  // namespace hearsay::social
