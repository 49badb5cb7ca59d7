#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <vector>

#include "core/social/encounter.h"

namespace hearsay::social {

/// What someone will do, and why.
struct Intent {
  ActionId action;  ///< None if they could think of nothing.
  MotiveId motive;  ///< None if a situation calls for it.
};

/// What limits a choice.
struct Latitude {
  bool leaves_mark = true;  ///< If not, only routine actions will do.
  MotiveId only;            ///< For a reply: the one motive that counts.
};

/// One person's choice of what to do to another.
///
/// It draws a motive by how pressing it is, and then an action by how well it satisfies that motive, each
/// with odds of e^(score / temperature). It draws again if the action cannot be done. That gives the same odds
/// as weighing every possible action would, but costs little more for there being more of them.
class Chooser {
 public:
  Chooser(Encounter& encounter, Latitude latitude);

  [[nodiscard]] Intent choose();
  /// Every possible action, with its exact odds. It is for inspection, and slow.
  [[nodiscard]] std::vector<Prospect> prospects(Intent taken);

  [[nodiscard]] int mood() const { return mood_; }
  [[nodiscard]] double temperature() const { return customs_.tuning.temperatures[band_]; }

 private:
  struct Desire {
    Desire(MotiveId its_motive, int its_score, double odds) : motive(its_motive), score(its_score), odds_so_far(odds) {}

    MotiveId motive;
    int score;
    double odds_so_far;
  };

  void weigh_motives();
  /// How much of a motive has come back since the actor last acted on it, from 0 to 1.
  [[nodiscard]] double recovered(const Motive& motive) const;
  /// `pressure` is the part of its strength that the motive has, if it has not lately been satisfied.
  void desire(MotiveId id, double pressure);
  [[nodiscard]] bool is_possible(ActionId id);
  /// The points that an action loses for being out of place in the actor's role.
  [[nodiscard]] int impropriety(ActionId id) const;
  [[nodiscard]] double odds(int score) const { return customs_.tuning.odds[band_][score]; }

  Encounter& encounter_;
  const Customs& customs_;
  const Party& actor_;
  Latitude latitude_;
  int mood_;
  std::size_t band_;
  std::size_t menu_;
  double manners_ = 1;
  Dice dice_;
  std::array<double, Character::most_sated + 1> recovered_{};  // Of each sating, and then of any other motive.
  double total_odds_ = 0;
  boost::container::small_vector<Desire, 24> desires_;
};

/// The first of an action's rules that holds, or none. The encounter is left with what that rule found.
ResponseId respond(Encounter& encounter, ActionId action);

/// Makes the choice again, with all its working. `called_for` is what a situation demands, if anything.
Deliberation deliberate(Encounter& encounter, Latitude latitude, ActionId called_for);

}  // namespace hearsay::social
