#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

// An auditor for the planner: random logs, and random queries that know their own answers by brute force. It shares
// no code with Sift, and tries every event for every clause, in the order that the clauses were made.
namespace hearsay::test::naive {

inline constexpr int people = 4;

/// Draws that are the same with every standard library.
class Draws {
 public:
  explicit Draws(std::uint32_t seed) : engine_(seed) {}
  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }

 private:
  std::mt19937 engine_;
};

struct Happening {
  int day = 0;
  char kind = 'a';
  int actor = 0;
  std::vector<int> targets;
  int amount = 0;  ///< 0 for none.
  std::vector<int> causes;
};

/// An event's id is its position, so the first is a blank.
using Log = std::vector<Happening>;

Log random_log(Draws& draws);
std::string json_lines(const Log& log);

/// The value of each variable, or 0 while it has none.
using Binding = std::array<int, 48>;
using Bindings = std::vector<Binding>;

struct Question {
  std::string text;
  std::vector<std::string> rows;  ///< Sorted, as `cells_of` writes them.
};

/// Its `text` is empty if it had too many matches to work out.
Question random_question(const Log& log, Draws& draws);

}  // namespace hearsay::test::naive
