#pragma once

#include <array>
#include <string_view>

#include "core/log/content.h"
#include "core/log/recorder.h"
#include "core/people/people.h"

namespace hearsay::people {

/// The rules by which feelings move, and make friends, enemies and loves. They come from `[affinity]`.
class Affinity {
 public:
  Affinity(const Content& content, const People& people);

  /// Records the rates at which feelings fade, unless the history already has them. Call it each timestep.
  void publish_rates(Recorder& log) const;

  /// What `person` would come to feel, given enough time with `other`. `tie` is null for a stranger.
  [[nodiscard]] Feelings leaning(const Person& person, const Person& other, const Tie* tie, Date today) const;

  /// An interaction that moves both toward their leanings. A `strength` of 1 is one meeting's worth.
  [[nodiscard]] Interaction meeting(PersonId actor, PersonId target, Entity place, Date today,
                                    double strength = 1) const;

  /// Records each friendship, enmity or love that `person`'s feelings now begin or end. `occasion` is
  /// the event that moved them, or none if they only faded.
  void settle(Recorder& log, PersonId person, PersonId other, EventId occasion) const;

  /// `person` takes something hard: their charge falls by `hurt`, they hold a grudge, and their bonds are
  /// settled. `causes` needs a trigger. Gives the grievance, or none if either is gone or a fork forbids it.
  EventId aggrieve(Recorder& log, PersonId person, PersonId other, std::string_view reason, int hurt,
                   const Causes& causes) const;

  /// What `years` of time do to someone's bonds: faded ones end, and some grudges are forgiven.
  void reflect(Recorder& log, PersonId person, double years) const;

 private:
  /// A weight for each of the Big Five.
  using Weights = std::array<double, factor_count>;

  /// What makes up one leaning, in points.
  struct Recipe {
    double base = 0;
    Weights own{};
    Weights others{};
    Weights difference{};
    double other_sex = 0;
    double age_gap = 0;  // Per the whole of the younger's age.
    double status_gap = 0;
    double others_status = 0;
    double family = 0;
    double wed_elsewhere = 0;
    double others_wed_elsewhere = 0;
    double grudge = 0;
    double shared_luck = 0;
    double own_luck = 0;
    double pull = 0;  // The part of the way that one meeting goes.

    explicit Recipe(const Node& node);
  };
  struct Threshold {
    int begins = 0;
    int ends = 0;

    explicit Threshold(const Node& node);
  };

  [[nodiscard]] Feelings moved(const Person& person, const Person& other, Date today, double strength) const;
  /// Whether the feelings are too far from any threshold for a bond to begin or end, as they nearly always are.
  [[nodiscard]] bool is_settled(const Tie& tie, Feelings now) const;
  void settle_regard(Recorder& log, PersonId person, Tie tie, int charge, EventId occasion) const;
  void settle_love(Recorder& log, PersonId person, const Tie& tie, int spark, EventId occasion) const;

  const People* people_;
  Recipe charge_;
  Recipe spark_;
  Fading fading_;
  Threshold friendship_;
  Threshold enmity_;
  Threshold love_;
  double least_age_;
  double hurt_to_spark_;
  double forgiving_;
};

/// How much the other is on someone's mind, from 0 for a stranger to about 10 for a beloved spouse.
double salience(const Person& person, const Tie& tie);

}  // namespace hearsay::people
