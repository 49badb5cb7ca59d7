#pragma once

#include <array>
#include <vector>

#include "core/town/stage.h"

namespace hearsay::town {

/// Points for each sort of life decision.
using Leanings = std::array<double, names_of(Decision{}).size()>;

/// The table under that key, such as `{ divorce = -1 }`. It may be left out.
Leanings read_leanings(const Node& node, std::string_view key);

/// What the town itself wants: enough children, enough work, and not too many of the old. Its wish for the right
/// population is `Stage::crowding`.
class Progression {
 public:
  explicit Progression(const Content& content);

  /// Records a census, if this year has had none.
  void take_census(const Stage& stage) const;
  /// Adds the town's wishes to a decision. They can tip it only so far, so that character decides the rest.
  void steer(const Stage& stage, Decision decision, Weighing& weighing) const;

 private:
  struct Desire {
    double (*measure)(const Census&) = nullptr;
    people::Curve wanted;
    Leanings steers{};
  };

  double most_points_;
  double elder_age_;
  std::vector<Desire> desires_;
};

}  // namespace hearsay::town
