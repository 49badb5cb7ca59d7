#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/minds/wits.h"
#include "core/town/town.h"

namespace hearsay::town {

/// What can be believed of a person or a place, besides the features of `people::Feature`, which come after these.
// clang-format off
enum class Aspect : std::uint8_t {
  condition, departure_year, marital_status, birth_year, death_year, approximate_age, first_name, middle_name,
  last_name, suffix, surname_ethnicity, surname_hyphenated, workplace, vocation, shift, job_status, home, whereabouts,
  address, block, apartment, business_type
};
constexpr auto names_of(Aspect /*unused*/) {
  return std::to_array<std::string_view>({
      "condition", "departure_year", "marital_status", "birth_year", "death_year", "approximate_age", "first_name",
      "middle_name", "last_name", "suffix", "surname_ethnicity", "surname_hyphenated", "workplace", "vocation", "shift",
      "job_status", "home", "whereabouts", "address", "block", "apartment", "business_type"});
}
// clang-format on

constexpr minds::Facet facet_of(Aspect aspect) { return static_cast<minds::Facet>(aspect); }
constexpr minds::Facet facet_of(people::Feature feature) {
  return static_cast<minds::Facet>(names_of(Aspect{}).size() + static_cast<std::size_t>(feature));
}
template <class... Aspects>
constexpr minds::FacetSet facets_of(Aspects... aspects) {
  return (minds::FacetSet{facet_of(aspects)} | ...);
}

/// By `minds::Facet`.
std::vector<std::string> facet_names();

/// The events that end a mind.
inline constexpr std::array<std::string_view, 2> mind_endings{"death", "departure"};

/// Says what is so of the town's people and places, in the terms in which it is believed. The rules and
/// the fact `truth` both ask it, so they cannot disagree.
class Describer {
 public:
  /// The rules give a `word` that adds text to the history, and a reader one that only finds it.
  Describer(const Town& town, const Symbols& symbols, std::function<Symbol(std::string_view)> word);

  /// Call it once the town has been laid out, and before describing a place.
  void name_blocks();
  /// A person, a home or a business. Nothing is so of anything else.
  void describe(Entity subject, int year, minds::Portrait& portrait) const;

 private:
  enum class Word : std::uint8_t;

  [[nodiscard]] Symbol word(Word which) const { return words_[static_cast<std::size_t>(which)]; }
  void describe_life(const Person& person, int year, minds::Portrait& portrait) const;
  void describe_name(const Person& person, minds::Portrait& portrait) const;
  void describe_work(const Person& person, minds::Portrait& portrait) const;
  void describe_site(LotId lot, Symbol address, minds::Portrait& portrait) const;
  [[nodiscard]] Word marital_status(const Person& person) const;

  const Town* town_;
  const Symbols* symbols_;
  std::function<Symbol(std::string_view)> word_;
  std::vector<Symbol> words_;
  std::vector<Symbol> decades_;
  Table<LotId, Symbol> blocks_;
};

/// The number that some text starts with, and the rest of it: 822 and " Elson Street". Zero if there is none.
std::pair<int, std::string_view> split_number(std::string_view text);

}  // namespace hearsay::town
