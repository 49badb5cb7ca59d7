#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/islands/ids.h"
#include "core/minds/minds.h"

// What an islander can believe of another: where they were last known to be, when, and in what state.
namespace hearsay::islands {

namespace facets {
inline constexpr minds::Facet whereabouts{0};
inline constexpr minds::Facet status{1};
inline constexpr minds::Facet killer{2};
inline constexpr minds::Facet year{3};
inline constexpr auto names = std::to_array<std::string_view>({"whereabouts", "status", "killer", "last_known_year"});

// The values of `status`.
inline constexpr std::string_view alive = "alive";
inline constexpr std::string_view dead = "dead";
}  // namespace facets

inline constexpr auto mind_endings = std::to_array<std::string_view>({"death"});

/// The last that someone has heard of a person.
struct LastWord {
  Site site;
  int year = 0;
  bool dead = false;
  PersonId killer;
  EventId evidence;

  [[nodiscard]] bool supersedes(const LastWord& other) const {
    return !other.dead && (year > other.year || (dead && year == other.year));
  }
};

/// The values of `status` as a history's symbols, so that reading a belief compares no text.
struct Statuses {
  Symbol alive;
  Symbol dead;

  explicit Statuses(Symbols& symbols) : alive(symbols.intern(facets::alive)), dead(symbols.intern(facets::dead)) {}
};

LastWord last_word_in(const minds::Model& model, Statuses statuses);
std::optional<LastWord> last_word_of(const minds::Mind& mind, PersonId subject, Statuses statuses);

}  // namespace hearsay::islands
