#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/log/content.h"
#include "core/log/fold.h"
#include "core/social/events.h"

namespace hearsay {
/// The tuning and sentences of `core/social/content/`. A setting adds its own traits, actions and the rest.
std::vector<SourceFile> social_files();
}  // namespace hearsay

namespace hearsay::social {

/// Someone's traits, and then "none".
using Traits = std::array<Symbol, 5>;

constexpr bool has_trait(const Traits& traits, Symbol trait) {
  return traits[0] == trait || traits[1] == trait || traits[2] == trait || traits[3] == trait || traits[4] == trait;
}

/// When someone last acted on a motive.
struct Sating {
  Symbol motive;
  std::int32_t step = 0;
};

/// What a grudge is over.
struct Wrong {
  PersonId by;
  EventId deed;
};

/// A trait that someone has seen in another.
struct KnownTrait {
  PersonId subject;
  Symbol trait;
  EventId impression;
};

struct Character {
  static constexpr int mood_limit = 100;
  static constexpr std::size_t most_sated = 4;

  Traits traits{};
  EventId formed;
  bool grown = false;

  int cheer = 0;  ///< What others have done to their mood, as it was on the day `cheered`.
  Date cheered;
  std::array<Sating, most_sated> sated{};  ///< The latest first. Any older motive has had time to come back.
  std::uint32_t turns = 0;                 ///< Their actions in the timestep of the latest.
  KindId last_action;
  PersonId last_target;

  std::vector<Wrong> wrongs;
  std::vector<KnownTrait> known;  ///< By subject, and then by trait.

  HEARSAY_FIELDS(traits, formed, grown, cheer, cheered, sated, turns, last_action, last_target, wrongs, known)

  /// The deed behind their grudge against someone, or none.
  [[nodiscard]] EventId wrong_by(PersonId other) const;
  /// How they came to know that the subject has the trait, or none.
  [[nodiscard]] EventId impression_of(PersonId subject, Symbol trait) const;
};

/// It is part of a setting's state, and `fold_characters` keeps it.
struct Characters {
  Table<PersonId, Character> all;
  Cooling cooling;
  HEARSAY_FIELDS(all, cooling)

  [[nodiscard]] const Character& operator[](PersonId person) const { return all[person]; }
  [[nodiscard]] int cheer(const Character& character, Date today) const;
};

/// Adds the kinds of `events.h`, one for each of `[actions]`, and the facts. It follows `declare_people`.
void declare_social(Catalog& catalog, const Content& content);

void fold_characters(Fold& fold, Characters& characters, const FoldContext& context);

}  // namespace hearsay::social
