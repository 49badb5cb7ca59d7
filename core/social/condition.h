#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/expr/compile.h"
#include "core/log/content.h"

namespace hearsay::social {

/// Whom a name in a condition is about.
enum class Side : std::uint8_t { actor, target };
constexpr Side other_side(Side side) { return side == Side::actor ? Side::target : Side::actor; }

// clang-format off
/// What is asked of one side, such as `target.age`. The truths start at `adult`.
enum class Personal : std::uint8_t {
  age, status, mood, charge, spark,
  adult, female, male, married, courting, bereaved, expecting, has_children, parent, befriends, enemy, loves, resents,
  attracted
};
constexpr auto names_of(Personal /*unused*/) {
  return std::to_array<std::string_view>({
      "age", "status", "mood", "charge", "spark",
      "adult", "female", "male", "married", "courting", "bereaved", "expecting", "has_children", "parent", "friend",
      "enemy", "loves", "resents", "attracted"});
}

/// What is asked of the meeting, such as `kin`. The truths start at `night`.
enum class Mutual : std::uint8_t { year, onlookers, luck, night, spouses, sweethearts, kin, strangers, repeated };
constexpr auto names_of(Mutual /*unused*/) {
  return std::to_array<std::string_view>(
      {"year", "onlookers", "luck", "night", "spouses", "sweethearts", "kin", "strangers", "repeated"});
}
// clang-format on

/// What a name in a condition stands for, packed as the key of an `expr::Meaning`.
struct Term {
  enum class Sort : std::uint8_t { trait, personal, mutual, factor, role, circumstance, known_trait, venue };

  Sort sort = Sort::trait;
  Side side = Side::actor;
  std::uint32_t which = 0;  ///< A position among the names of its sort, or a `Symbol`.

  [[nodiscard]] constexpr std::uint32_t key() const {
    return which << 4U | static_cast<std::uint32_t>(side) << 3U | static_cast<std::uint32_t>(sort);
  }
  static constexpr Term of_key(std::uint32_t key) {
    return {static_cast<Sort>(key & 7U), static_cast<Side>(key >> 3U & 1U), key >> 4U};
  }
};

/// The `if` of something in content. With none, it always holds.
struct Condition {
  expr::Code code;
  std::string text;
  int specificity = 0;  ///< How many parts are joined by `and`.
};

/// The names that conditions may use.
class Vocabulary {
 public:
  /// Starts with those that every setting has.
  explicit Vocabulary(Symbols& symbols);

  /// Adds a truth under a whole name such as "at.tavern".
  void add(const std::string& name, Term term);
  /// Adds a truth of both `actor` and `target`. False if the name already means something else.
  bool add_personal(std::string_view name, Term::Sort sort, std::uint32_t which);

  /// Checks the table's `if`. A slip is reported at its place in the file.
  [[nodiscard]] Condition condition_in(const Node& table) const;

 private:
  bool add_sides(std::string_view name, Term::Sort sort, std::uint32_t which, Type type);

  Symbols* symbols_;
  std::map<std::string, expr::Meaning> meanings_;
};

}  // namespace hearsay::social
