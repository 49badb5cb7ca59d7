#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <optional>

#include "core/social/society.h"

namespace hearsay::social {

/// Where and when people are together.
struct Occasion {
  Entity place;
  VenueId venue;
  bool is_night = false;
};

/// The part that someone has in a situation, if any.
struct Footing {
  Symbol role;
  MotiveId lent;
  const ActionSet* discouraged = nullptr;
  EventId began;
};

/// One of the two in an encounter.
struct Party {
  const people::Person* person = nullptr;
  const Character* character = nullptr;
  Traits traits{};  ///< The character's own, unless an inspection imagines others.
  Footing footing;
};

/// A trait that a condition found in one of the two.
struct Giveaway {
  Side side = Side::actor;
  Symbol trait;
};

/// One person about to act on another, as conditions see it. It points into the state, so it lasts only
/// until the next event is recorded.
class Encounter final : public expr::Environment {
 public:
  Encounter(Society& its_society, const Recorder& its_log, const Occasion& its_occasion, PersonId actor,
            PersonId target);

  [[nodiscard]] Party& operator[](Side side) { return parties_[static_cast<std::size_t>(side)]; }
  [[nodiscard]] const Party& operator[](Side side) const { return parties_[static_cast<std::size_t>(side)]; }

  bool holds(const Condition& condition) {
    grounds_.clear();
    giveaways_.clear();
    return condition.code.nodes.empty() || condition.code.holds(*this);
  }
  /// Adds the events behind what the last condition found to be so.
  void cite(Causes& causes, Role role) const;
  [[nodiscard]] std::span<const Giveaway> giveaways() const { return {giveaways_.data(), giveaways_.size()}; }

  /// For an inspection: that side has these traits instead of their own.
  void imagine(Side side, const Traits& traits);
  [[nodiscard]] int mood(Side side);
  [[nodiscard]] people::Feelings feelings(Side side);
  /// Whether that side is drawn to the other's sex, and the two are adults who are not kin.
  [[nodiscard]] bool is_attracted(Side side) const;
  /// Dice for this turn of the actor's with this target.
  [[nodiscard]] Dice dice(Purpose purpose) const;

  Value read(std::uint32_t key) override;

  const Society& society;
  const Recorder& log;
  const Occasion& occasion;
  std::size_t onlookers = 0;
  KindId attempted;  ///< The action that conditions are being asked about.

 private:
  static constexpr std::size_t most_noted = 8;

  [[nodiscard]] const people::Tie& tie(Side side);
  [[nodiscard]] int weigh_mood(Side side) const;
  Value personal(Personal what, Side side);
  Value mutual(Mutual what);
  Value found(Finding finding);

  std::array<Party, 2> parties_;
  std::array<const people::Tie*, 2> ties_{};  // Null until looked up.
  std::array<std::optional<int>, 2> moods_;
  boost::container::static_vector<EventId, most_noted> grounds_;
  boost::container::static_vector<Giveaway, most_noted> giveaways_;
};

}  // namespace hearsay::social
