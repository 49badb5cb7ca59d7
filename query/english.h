#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

// The little grammar that prose needs.
namespace hearsay {

enum class Gender : std::uint8_t { female, male, neuter, plural };
enum class Case : std::uint8_t { subject, object, possessive };

std::string_view pronoun(Gender gender, Case its_case);
/// The word for that gender, or the one that suits any.
std::string_view gendered(Gender gender, std::string_view female, std::string_view male, std::string_view any);

/// "a baker", "an heir".
std::string with_article(std::string_view noun);
std::string plural_of(std::string_view noun);
/// "1 event", "1,200 events".
std::string counted(std::uint64_t count, std::string_view noun);
/// A word up to twelve, and digits from there.
std::string number_word(std::uint64_t number);
/// "first", "second", "21st".
std::string ordinal_word(std::uint64_t number);
std::string_view month_name(int month);

/// What comes before the item at `position` in "a, b and c".
std::string_view list_separator(std::size_t position, std::size_t count);
std::string listed(std::span<const std::string> items);

/// A name from content as words: "hair_color" is "hair color".
std::string spaced(std::string_view name);
std::string capitalised(std::string text);

}  // namespace hearsay
