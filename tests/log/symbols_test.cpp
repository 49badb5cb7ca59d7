#include "core/log/symbols.h"

#include <fmt/format.h>

#include <cstring>

#include "core/log/arena.h"
#include "tests/support/catch.h"

namespace hearsay::test {

TEST_CASE("each text has one symbol, and its view outlasts the table's growth") {
  Symbols symbols;
  const std::string_view first = symbols[symbols.intern("first")];
  const Symbol empty = symbols.intern("");
  const std::string large(5U << 20U, 'x');
  const Symbol of_large = symbols.intern(large);
  std::size_t right = 0;
  for (int pass = 0; pass < 2; ++pass) {
    for (std::uint32_t number = 4; number < 20'000; ++number) {
      const std::string text = fmt::format("text {}", number);
      right += symbols.intern(text) == Symbol{number} && symbols[Symbol{number}] == text ? 1 : 0;
    }
  }
  CHECK(right == std::size_t{2} * 19'996);
  CHECK(first == "first");
  CHECK(symbols.find("") == empty);
  CHECK(symbols.find(large) == of_large);
  CHECK_FALSE(symbols.find("text 3"));
}

TEST_CASE("an arena keeps what outgrows its memory") {
  Arena arena{1};
  std::vector<const char*> places;
  for (std::uint64_t number = 0; number < 100'000; ++number) {
    char* const place = arena[arena.add(sizeof number + number % 7)];
    std::memcpy(place, &number, sizeof number);
    places.push_back(place);
  }
  std::uint64_t number = 0;
  CHECK(std::ranges::all_of(places, [&](const char* place) {
    const std::uint64_t expected = number++;
    return std::memcmp(place, &expected, sizeof expected) == 0;
  }));
}

}  // namespace hearsay::test
