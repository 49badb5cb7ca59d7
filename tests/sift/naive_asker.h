#pragma once

#include <map>
#include <set>
#include <utility>

#include "tests/sift/naive.h"

namespace hearsay::test::naive {

struct TooLarge {};
enum class Holds : std::uint8_t { person, event, number, spell };

struct Term {
  int variable = -1;  // With neither, it is `_`.
  int constant = 0;
  std::string text = "_";
};

struct Clause {
  std::string text;
  std::function<Bindings(const Binding&)> apply;
};

/// The variables in sight.
struct Sight {
  std::map<Holds, std::vector<int>> named;
  std::vector<int> counted;
};

Bindings kept_if(bool holds, const Binding& binding);
/// Each binding, for each of the values that the term can take in it.
Bindings unify(const Bindings& bindings, const Term& term, const std::vector<int>& values);
Bindings solve(const std::vector<Clause>& clauses, const Binding& start);
std::set<std::vector<int>> projected(const Bindings& bindings, const std::vector<int>& variables);

/// Draws the clauses of one question, each with a function that solves it.
class Asker {
 public:
  Asker(const Log& log, Draws& draws) : log_(log), draws_(draws), last_(static_cast<int>(log.size()) - 1) {}

  Question ask();

 private:
  // In naive_questions.cpp.
  std::string shuffled(const std::vector<Clause>& clauses);
  Term fresh(Holds holds, Sight& sight, bool is_named = true);
  Term known(Holds holds, Sight& sight);
  Term any(Holds holds, Sight& sight);
  std::vector<Clause> group(Sight& sight, int size, int depth);
  Clause clause(Sight& sight, int depth);

  // In naive_events.cpp.
  Clause event(Sight& sight, const Term& label, bool is_named = true, const Term* actor = nullptr);
  static std::vector<int> values_of(const Happening& event, const std::string& field);
  /// A window's text, and whether two events are in order and within it.
  std::pair<std::string, std::function<bool(int, int)>> window();
  Clause sequence(Sight& sight);
  Clause order(Sight& sight);
  Clause unless(Sight sight);
  Clause link(Sight& sight);
  /// Holds for each `left` and the `right` values that are listed at it.
  static Clause relation(std::string text, const Term& left, const Term& right,
                         const std::vector<std::vector<int>>& lists);

  // In naive_logic.cpp.
  /// The start of the person's spell that holds after an event, or 0.
  [[nodiscard]] int debt_after(int person, int event) const;
  Clause fact(Sight& sight);
  Clause pattern(Sight& sight);
  Clause comparison(Sight& sight);
  /// Both groups bind one event and one person. Any other new variable is a group's own.
  Clause choice(Sight& sight);
  Clause nested(Sight& sight, int depth);

  const Log& log_;
  Draws& draws_;
  int last_;
  int variables_ = 0;
  int solved_ = 0;
};

}  // namespace hearsay::test::naive
