#pragma once

#include <boost/container/small_vector.hpp>
#include <span>

#include "core/social/chooser.h"

namespace hearsay::social {

/// Some people in one place for one timestep. A setting says who meets whom, and this decides what passes
/// between them. Their situations last only as long as it does.
class Gathering {
 public:
  /// Gives traits to those who are due them, and starts the venue's situations. The company outlives it.
  Gathering(Society& society, Recorder& log, const Occasion& occasion, std::span<const PersonId> company);

  /// False once a situation has sent someone away.
  [[nodiscard]] bool is_present(PersonId person) const;

  /// The actor chooses what to make of a meeting, and all that follows from it is recorded. One that carries no
  /// feelings leaves no mark, so only something routine comes of it. Gives the first event, or none if either has left.
  EventId meet(const people::Interaction& meeting);

 private:
  /// A situation that is under way.
  struct Episode {
    const Situation* situation = nullptr;
    const SituationState* state = nullptr;
    std::array<PersonId, 2> cast;
    EventId began;
    EventId latest;  ///< The action that brought it to this state.
  };

  /// Something that is about to happen between two people.
  struct Beat {
    people::Interaction meeting;
    Latitude latitude;
    Cause prompt;
    ActionId called_for;
    const Episode* caller = nullptr;
    int depth = 1;
  };

  struct Deed {
    EventId event;
    ActionId action;
    OutcomeId outcome;
  };

  void cast(const Situation& situation);
  [[nodiscard]] Footing footing(PersonId person, PersonId other) const;
  [[nodiscard]] Encounter encounter(PersonId actor, PersonId target) const;
  /// What follows from a deed at once. It moves the two only by its outcome.
  [[nodiscard]] Beat sequel(const Beat& beat, PersonId actor, PersonId target, EventId prompt) const;

  EventId play(const Beat& beat);
  Deed perform(const Beat& beat);
  void follow(const Beat& beat, const Deed& deed);
  void inspect(const Beat& beat) const;
  void feel(const Beat& beat, const Deed& deed);
  void notice(const people::Interaction& meeting, const Deed& deed, Giveaway giveaway, Dice dice);
  /// Whether the deed moved a situation on.
  bool advance(const Beat& beat, const Deed& deed);
  [[nodiscard]] bool may_enter(const Episode& episode, std::size_t state, const Beat& after) const;
  void enter(Episode& episode, std::size_t state, const Beat& after, EventId prompt);

  Society& society_;
  const Customs& customs_;
  Recorder& log_;
  Occasion occasion_;
  std::span<const PersonId> company_;
  boost::container::small_vector<Episode, 8> episodes_;
  boost::container::small_vector<PersonId, 4> gone_;
};

}  // namespace hearsay::social
