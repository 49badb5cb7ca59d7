#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/people/choice.h"
#include "core/social/characters.h"
#include "core/social/condition.h"
#include "core/social/surroundings.h"

// What content says of how people behave, checked and indexed. `docs/personalities.md` gives each key.
namespace hearsay::social {

using TraitId = Id<struct TraitTag>;
using MotiveId = Id<struct MotiveTag>;
using ActionId = Id<struct ActionTag>;
using OutcomeId = Id<struct OutcomeTag>;
using ResponseId = Id<struct ResponseTag>;
using SituationId = Id<struct SituationTag>;
using VenueId = Id<struct VenueTag>;

enum class AgeGroup : std::uint8_t { infant, child, youth, adult };
constexpr auto names_of(AgeGroup /*unused*/) {
  return std::to_array<std::string_view>({"infant", "child", "youth", "adult"});
}
inline constexpr std::size_t age_group_count = names_of(AgeGroup{}).size();

/// Temperature follows mood in steps, so that every weight of a draw can be worked out beforehand.
inline constexpr std::size_t mood_band_count = 5;
/// No score is above this.
inline constexpr int highest_score = 200;

/// The actions that satisfy one motive, for one age of actor and of target.
struct Menu {
  std::vector<ActionId> actions;
  std::vector<int> scores;
  std::array<people::Lottery, mood_band_count> lotteries;
};

/// A need, a trait's urge, a feeling for the target, or something that a venue, a role or an outcome lends.
struct Motive {
  std::string name;
  Symbol symbol;
  std::uint32_t offered = 0;  ///< A bit for each menu that has any action.
  int strength = 0;           ///< Its score at its most pressing.
  /// How much of it has come back, by the timesteps since it was satisfied. The last is all of it.
  std::vector<double> recovery;
  Condition condition;
  std::array<Menu, age_group_count * age_group_count> menus;

  [[nodiscard]] double recovered_after(std::int64_t steps) const {
    return recovery[std::min(static_cast<std::size_t>(steps), recovery.size() - 1)];
  }
  static constexpr std::size_t menu_index(AgeGroup actor, AgeGroup target) {
    return static_cast<std::size_t>(actor) * age_group_count + static_cast<std::size_t>(target);
  }
};

/// A motive that everyone has. Off screen it is as pressing as its curve says, from 0 to 1, give or take.
struct Need {
  MotiveId motive;
  double by_day = 0;
  double by_night = 0;
  double spread = 0;
};

struct Trait {
  std::string name;
  Symbol symbol;
  MotiveId motive;
  bool adults_only = false;
  double commonness = 1;
  std::array<double, people::factor_count> factors{};
  std::vector<TraitId> conflicts;
  double manners = 1;  ///< How much its owner cares for what a role asks.
  int mood = 0;
  Table<VenueId, double> haunts;
};

struct ActionType {
  std::string name;
  KindId kind;
  bool is_routine = false;
  bool is_romance = false;
  std::string offence;  ///< What a grudge over it is said to be over.
  Condition condition;
  std::vector<ResponseId> responses;  ///< In the order that they are tried.
};

/// How an action is taken, and what that does to the two. Each pair is by `Side`.
struct Outcome {
  std::string name;
  Symbol symbol;
  std::array<int, 2> charge{};
  std::array<int, 2> spark{};
  std::array<int, 2> cheer{};
  int hurt = 0;  ///< Above 0, the target holds a grudge.
  bool forgives = false;
  MotiveId reply;  ///< The target acts on it at once.
};

struct Response {
  std::string name;
  Condition condition;
  OutcomeId outcome;
};

/// Which actions something applies to.
using ActionSet = Table<ActionId, std::uint8_t>;

/// A situation has two roles. The first holds toward anyone there, and the second only toward the first.
using RoleIndex = std::size_t;

struct Transition {
  RoleIndex by = 0;
  ActionSet on;
  Condition condition;
  std::size_t to = 0;
};

struct SituationState {
  ActionId action;  ///< What `by` does to the other as the state is entered, if anything.
  RoleIndex by = 0;
  std::optional<RoleIndex> leaves;
  std::array<MotiveId, 2> lends;
  std::array<ActionSet, 2> discourages;
  std::vector<Transition> next;  ///< Its own, and then those of the whole situation.
};

struct Situation {
  std::string name;
  std::array<Symbol, 2> roles;
  std::array<Condition, 2> casting;
  std::size_t first = 0;
  std::vector<SituationState> states;
};

struct Venue {
  std::string name;
  Symbol symbol;
  std::vector<std::string> types;
  MotiveId lends;
  std::vector<SituationId> situations;
};

struct Tuning {
  std::array<double, mood_band_count> temperatures{};
  std::array<std::array<double, highest_score + 1>, mood_band_count> odds{};  ///< e^(score / temperature)
  std::array<double, age_group_count - 1> ages{};                             ///< At which each later group starts.
  Cooling cooling;
  double mood_from_neuroticism = 0;
  int mood_of_loss = 0;
  int mood_of_wedding = 0;
  int impropriety = 0;
  int longest_exchange = 0;
  double notice_routine = 0;
  double notice = 0;
  int childhood_traits = 0;
  int fewest_traits = 0;

  explicit Tuning(const Node& node);
  [[nodiscard]] AgeGroup age_group(double age) const {
    return static_cast<AgeGroup>((age >= ages[0] ? 1 : 0) + (age >= ages[1] ? 1 : 0) + (age >= ages[2] ? 1 : 0));
  }
};

struct Customs {
  Tuning tuning;
  Table<TraitId, Trait> traits;
  Table<MotiveId, Motive> motives;
  std::vector<Need> needs;
  std::vector<MotiveId> feelings;  ///< The motives that anyone has while their condition holds.
  Table<ActionId, ActionType> actions;
  Table<OutcomeId, Outcome> outcomes;
  Table<ResponseId, Response> responses;
  Table<SituationId, Situation> situations;
  Table<VenueId, Venue> venues;
  Table<Symbol, TraitId> traits_by_symbol;
  Table<Symbol, MotiveId> motives_by_symbol;

  /// Null for "none".
  [[nodiscard]] const Trait* trait(Symbol name) const {
    return traits_by_symbol.has(name) && traits_by_symbol[name] ? &traits[traits_by_symbol[name]] : nullptr;
  }
  /// Null for "none", and for a motive that a fork's content no longer has.
  [[nodiscard]] const Motive* motive(Symbol name) const {
    return motives_by_symbol.has(name) && motives_by_symbol[name] ? &motives[motives_by_symbol[name]] : nullptr;
  }
  /// None for a type of place that no venue lists.
  [[nodiscard]] VenueId venue_of(std::string_view place_type) const;
};

/// Reads and checks everything. The catalog is one that `declare_social` made from the same content.
Customs read_customs(const Content& content, const Catalog& catalog, Symbols& symbols,
                     const Surroundings& surroundings);

}  // namespace hearsay::social
