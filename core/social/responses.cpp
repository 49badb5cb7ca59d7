#include <algorithm>
#include <tuple>

#include "core/people/ties.h"
#include "core/social/reading.h"

namespace hearsay::social {
namespace {

int points_in(const Node& table, const std::string& key, int least = -people::Feelings::limit) {
  const std::optional<Node> node = table.find(key);
  return node ? node->whole(least, people::Feelings::limit) : 0;
}

std::array<int, 2> points_by_side(const Node& table, const std::string& key) {
  return {points_in(table, "actor_" + key), points_in(table, key)};
}

}  // namespace

void read_outcomes(Reading& reading) {
  for (const Node& node : reading.root.entries("outcomes")) {
    const std::optional<Node> forgives = node.find("forgives");
    const std::optional<Node> reply = node.find("reply");
    std::ignore = node.find("ending");  // The catalog has it, if any response leads here.
    reading.customs.outcomes.add({.name = node.key(),
                                  .symbol = reading.symbols.intern(node.key()),
                                  .charge = points_by_side(node, "charge"),
                                  .spark = points_by_side(node, "spark"),
                                  .cheer = points_by_side(node, "cheer"),
                                  .hurt = points_in(node, "hurt", 0),
                                  .forgives = forgives && forgives->truth(),
                                  .reply = reply ? id_named(*reply, "motive", reading.customs.motives) : MotiveId{}});
  }
}

void read_responses(Reading& reading) {
  Customs& customs = reading.customs;
  Table<ResponseId, int> priorities;
  Table<ResponseId, ActionSet> answered;
  for (const Node& node : reading.root.entries("responses")) {
    customs.responses.add(
        {node.key(), reading.vocabulary.condition_in(node), id_named(node["outcome"], "outcome", customs.outcomes)});
    priorities.add(points_in(node, "priority"));
    answered.add(reading.action_names.listed(node["to"].items()));
  }
  for (const ActionId action : customs.actions.ids()) {
    std::vector<ResponseId>& tried = customs.actions[action].responses;
    std::ranges::copy_if(customs.responses.ids(), std::back_inserter(tried),
                         [&](ResponseId response) { return answered[response][action] != 0; });
    std::ranges::stable_sort(tried, std::greater{}, [&](ResponseId response) {
      return std::tuple{priorities[response], customs.responses[response].condition.specificity,
                        answered[response][action]};
    });
  }
}

}  // namespace hearsay::social
