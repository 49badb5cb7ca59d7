#include <fmt/format.h>

#include <string>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

std::string syllables(const NameTuning& words, Dice& dice, int middles) {
  std::string word = any_of(words.first_syllables, dice);
  for (int n = 0; n < middles; ++n) {
    word += any_of(words.middle_syllables, dice);
  }
  return word + any_of(words.last_syllables, dice);
}

/// Draws until the name is one that nothing has had. If they all seem taken, it numbers them.
template <class Draw>
Symbol unused_name(const Year& year, Draw draw) {
  constexpr int plain_tries = 12;
  for (int attempt = 0;; ++attempt) {
    const std::string name = attempt < plain_tries ? draw() : fmt::format("{} {}", draw(), attempt - plain_tries + 2);
    const std::optional<Symbol> known = year.log.symbols().find(name);
    if (!known || !year.world.names.contains(*known)) {
      return year.word(name);
    }
  }
}

std::string two_words(const std::string& first, const std::vector<std::string>& seconds, Dice& dice) {
  return first + " " + any_of(seconds, dice);
}

std::string island_name(const Year& year, PersonId namer, IslandId home, Dice& dice) {
  const NameTuning& words = year.tuning.names;
  if (!home) {
    return two_words(any_of(words.bleak_words, dice), words.island_words, dice);
  }
  const std::string_view homeland = year.text(year.world[home].name);
  if (dice.chance(words.homage) && !homeland.empty() && !homeland.starts_with("New ")) {
    return fmt::format("New {}", homeland);
  }
  if (dice.chance(words.honor)) {
    const PersonId spouse = year.spouse_at_hand(namer);
    const Symbol honored = spouse && dice.chance(0.5) ? year.person(spouse).name.first : year.person(namer).name.last;
    return two_words(std::string{year.text(honored)}, words.island_words, dice);
  }
  return syllables(words, dice, dice.between(0, 1));
}

}  // namespace

Symbol coin_word(const Year& year, Dice dice) {
  return unused_name(year, [&] { return syllables(year.tuning.names, dice, dice.between(0, 1)); });
}

Symbol coin_ship_name(const Year& year, Dice dice) {
  const NameTuning& words = year.tuning.names;
  return unused_name(year, [&] {
    return two_words(dice.chance(0.5) ? "the" : "the " + any_of(words.ship_epithets, dice), words.ship_nouns, dice);
  });
}

Symbol coin_whale_name(const Year& year, Dice dice) {
  const NameTuning& words = year.tuning.names;
  return unused_name(year, [&] { return two_words(any_of(words.whale_epithets, dice), words.whale_nouns, dice); });
}

Symbol coin_settlement_name(const Year& year, PersonId founder) {
  Dice dice = year.dice(founder, "settlement name");
  return unused_name(year, [&] {
    return dice.chance(year.tuning.names.honor)
               ? two_words(std::string{year.text(year.person(founder).name.last)}, year.tuning.names.landforms, dice)
               : year.names.place_name(dice);
  });
}

Symbol coin_language_name(const Year& year, IslandId island, Dice dice) {
  const NameTuning& words = year.tuning.names;
  const std::string place{year.text(year.world[island].name)};
  const bool is_one_word = !place.empty() && place.find(' ') == std::string::npos;
  return unused_name(year, [&] {
    const std::string stem = is_one_word && dice.chance(words.demonym) ? place : syllables(words, dice, 0);
    if (stem.ends_with('a')) {
      return stem + "n";
    }
    const bool ends_in_vowel = !stem.empty() && stem.find_last_of("eiou") == stem.size() - 1;
    return stem + (ends_in_vowel ? "an" : any_of(words.demonyms, dice));
  });
}

Symbol inherit_world_name(const Year& year, LanguageId parent, Dice dice) {
  std::string name{year.text(year.world[parent].world_name)};
  if (!dice.chance(year.tuning.names.sound_change)) {
    return year.world[parent].world_name;
  }
  const auto before = [](const std::string& change) { return change.substr(0, change.find('>')); };
  std::vector<std::string> fitting = year.tuning.names.sound_changes;
  std::erase_if(fitting, [&](const std::string& change) { return name.find(before(change)) == std::string::npos; });
  if (!fitting.empty()) {
    const std::string& change = any_of(fitting, dice);
    name.replace(name.rfind(before(change)), before(change).size(), change.substr(change.find('>') + 1));
  }
  return year.word(name);
}

void name_island(const Year& year, IslandId island, PersonId namer, IslandId home, EventId occasion) {
  Dice dice = year.dice(island, "island name");
  const Symbol name = unused_name(year, [&] { return island_name(year, namer, home, dice); });
  const Symbol wilds = year.word(fmt::format("the wilds of {}", year.text(name)));
  year.log.record(IslandNaming{namer, island, name, wilds, year.world[island].name}, {trigger(occasion)});
}

}  // namespace hearsay::islands
