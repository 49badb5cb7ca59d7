#include "core/town/knowledge/lookalikes.h"

#include <algorithm>
#include <set>

#include "core/log/spelling.h"
#include "core/people/choice.h"

namespace hearsay::town {
namespace {

std::vector<std::string> nearest_in_list(std::string_view name, std::span<const std::vector<std::string>> lists) {
  constexpr std::size_t most_kept = 3;
  const auto list = std::ranges::find_if(lists, [&](const auto& one) { return std::ranges::binary_search(one, name); });
  std::set<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string& other : list == lists.end() ? std::span<const std::string>{} : *list) {
    if (other != name) {
      ranked.emplace(slips_between(name, other), other);
    }
  }
  std::vector<std::string> nearest;
  for (const auto& [slips, other] : ranked) {
    if (nearest.size() < most_kept && slips <= ranked.begin()->first + 1) {
      nearest.emplace_back(other);
    }
  }
  return nearest;
}

}  // namespace

Lookalikes::Lookalikes(const Content& content) {
  for (const Node& ethnicity : content["surnames"].entries()) {
    std::ranges::sort(surnames_.lists.emplace_back(people::read_words(ethnicity)));
  }
  for (const Node& sex : content["given_names"].entries()) {
    std::set<std::string> names;
    for (const Node& decade : sex.entries()) {
      for (const Node& name : decade.entries()) {
        names.insert(name.key());
      }
    }
    given_names_.lists.emplace_back(names.begin(), names.end());
  }
}

Symbol Lookalikes::draw(Lists& names, Symbol name, Symbols& symbols, Dice& dice) {
  const auto [found, is_new] = names.nearest.try_emplace(name);
  std::vector<std::string>& nearest = found->second;
  if (is_new) {
    nearest = nearest_in_list(symbols[name], names.lists);
  }
  return nearest.empty() ? Symbol{} : symbols.intern(nearest[dice.below(nearest.size())]);
}

}  // namespace hearsay::town
