#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/log/content.h"
#include "core/log/dice.h"
#include "core/log/symbols.h"

namespace hearsay::town {

/// Finds a name that is spelled much like another, from the same list: surnames of one ethnicity, or
/// given names of one sex.
class Lookalikes {
 public:
  explicit Lookalikes(const Content& content);

  // Each gives "none" for a name that is in no list.
  Symbol surname(Symbol name, Symbols& symbols, Dice& dice) { return draw(surnames_, name, symbols, dice); }
  Symbol given_name(Symbol name, Symbols& symbols, Dice& dice) { return draw(given_names_, name, symbols, dice); }

 private:
  struct Lists {
    std::vector<std::vector<std::string>> lists;         // Each is sorted.
    std::map<Symbol, std::vector<std::string>> nearest;  // Filled as names are asked for.
  };

  static Symbol draw(Lists& names, Symbol name, Symbols& symbols, Dice& dice);

  Lists surnames_;
  Lists given_names_;
};

}  // namespace hearsay::town
