#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/recorder.h"
#include "core/people/choice.h"
#include "core/people/people.h"

namespace hearsay::people {

/// A table whose keys are years, with at least one entry.
std::map<int, Node> entries_by_year(const Node& table);

/// The last of some rows, sorted by `year`, that is not after this one; or else the first.
template <class Row>
const Row& in_force(const std::vector<Row>& rows, int year) {
  const auto later = std::ranges::upper_bound(rows, year, {}, &Row::year);
  return later == rows.begin() ? *later : *std::prev(later);
}

/// Sets an entrance's `name` from its parts.
void spell_name(Entrance& entrance, Symbols& symbols);
/// Records that someone takes another surname.
EventId rename(Recorder& log, const Person& person, std::string_view surname, const Causes& causes);
/// "Topham-Gradert". Each gives only the first part of a name that already has two.
std::string hyphenated(std::string_view first, std::string_view second);

struct Surname {
  std::string_view text;
  std::string_view ethnicity;
};

/// American names, from `[given_names]`, `[surnames]`, `[places]` and `[naming]`: the files `names.toml` and
/// `naming.toml`.
class Names {
 public:
  Names(const Content& content, const People& people);

  [[nodiscard]] const std::string& given_name(Sex sex, int birth_year, Dice& dice) const;
  [[nodiscard]] Surname surname(Dice& dice) const;
  [[nodiscard]] const std::string& place_name(Dice& dice) const { return places_[dice.below(places_.size())]; }

  /// Names someone with no parents in the history.
  void name_stranger(const Recorder& log, Entrance& stranger) const;
  /// Names a child, and gives the relative whom it is named for, if any.
  PersonId name_child(const Recorder& log, Entrance& child) const;

 private:
  struct Decade {
    int year = 0;
    WordLottery names;
  };
  struct Stock {
    std::string ethnicity;
    std::vector<std::string> surnames;
  };

  [[nodiscard]] PersonId namesake(const Entrance& child, Dice dice) const;
  [[nodiscard]] bool is_taken(const Entrance& child, Symbol first_name) const;
  void give_middle_name(Entrance& entrance, Symbols& symbols, Dice& dice) const;

  const People* people_;
  std::array<std::vector<Decade>, 2> decades_;
  std::vector<Stock> stocks_;
  Lottery stock_lottery_;
  std::vector<std::string> places_;
  double namesake_chance_;
  double junior_chance_;
  double rare_chance_;
  Curve hyphenation_;
};

}  // namespace hearsay::people
