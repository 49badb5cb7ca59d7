#include "query/english.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/log/notation.h"

namespace hearsay {
namespace {

bool is_vowel(char letter) { return std::string_view{"aeiou"}.find(letter) != std::string_view::npos; }

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
}

bool starts_with_vowel_sound(const std::string& word) {
  if (starts_with_any(word, {"heir", "hour", "honest", "honor", "honour", "8"})) {
    return true;
  }
  return !word.empty() && is_vowel(word.front()) &&
         !starts_with_any(word, {"eu", "one ", "one-", "unio", "unit", "univ", "unif", "use", "usu", "uti"});
}

}  // namespace

std::string_view pronoun(Gender gender, Case its_case) {
  static constexpr std::array<std::array<std::string_view, 3>, 4> pronouns{
      {{"she", "her", "her"}, {"he", "him", "his"}, {"it", "it", "its"}, {"they", "them", "their"}}};
  return pronouns[static_cast<std::size_t>(gender)][static_cast<std::size_t>(its_case)];
}

std::string_view gendered(Gender gender, std::string_view female, std::string_view male, std::string_view any) {
  if (gender == Gender::female) {
    return female;
  }
  return gender == Gender::male ? male : any;
}

std::string with_article(std::string_view noun) {
  return fmt::format("{} {}", starts_with_vowel_sound(absl::AsciiStrToLower(std::string{noun})) ? "an" : "a", noun);
}

std::string plural_of(std::string_view noun) {
  if (noun == "person") {
    return "people";
  }
  if (noun == "child") {
    return "children";
  }
  if (noun.size() > 1 && noun.ends_with('y') && !is_vowel(noun[noun.size() - 2])) {
    return fmt::format("{}ies", noun.substr(0, noun.size() - 1));
  }
  const bool hisses = noun.ends_with('s') || noun.ends_with('x') || noun.ends_with("ch") || noun.ends_with("sh");
  return fmt::format("{}{}", noun, hisses ? "es" : "s");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}", with_commas(count), count == 1 ? std::string{noun} : plural_of(noun));
}

std::string number_word(std::uint64_t number) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"});
  return number < words.size() ? std::string{words[number]} : with_commas(number);
}

std::string ordinal_word(std::uint64_t number) {
  static constexpr auto words = std::to_array<std::string_view>(
      {"zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"});
  static constexpr auto endings = std::to_array<std::string_view>({"th", "st", "nd", "rd"});
  if (number < words.size()) {
    return std::string{words[number]};
  }
  const bool is_regular = number % 100 / 10 == 1 || number % 10 >= endings.size();
  return fmt::format("{}{}", number, endings[is_regular ? 0 : number % 10]);
}

std::string_view month_name(int month) {
  static constexpr auto names =
      std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July", "August",
                                       "September", "October", "November", "December"});
  return names[month - 1];
}

std::string_view list_separator(std::size_t position, std::size_t count) {
  if (position == 0) {
    return "";
  }
  return position + 1 == count ? " and " : ", ";
}

std::string listed(std::span<const std::string> items) {
  std::string text;
  for (std::size_t position = 0; position < items.size(); ++position) {
    text += list_separator(position, items.size());
    text += items[position];
  }
  return text;
}

std::string spaced(std::string_view name) {
  std::string words{name};
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string capitalised(std::string text) {
  if (!text.empty()) {
    text.front() = absl::ascii_toupper(static_cast<unsigned char>(text.front()));
  }
  return text;
}

}  // namespace hearsay
