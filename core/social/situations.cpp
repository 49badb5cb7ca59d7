#include "core/social/reading.h"

namespace hearsay::social {
namespace {

class SituationReader {
 public:
  SituationReader(Reading& reading, const Node& node)
      : reading_(reading), node_(node), states_(keys_of(node, "states")) {}

  Situation read() {
    Situation situation{.name = node_.key(), .first = node_["first"].one_of("state", states_)};
    const std::vector<Node> roles = node_["roles"].items();
    if (roles.size() != situation.roles.size() || roles[0]["name"].text() == roles[1]["name"].text()) {
      throw node_["roles"].error("should list two roles", "such as a guest, and then the host");
    }
    for (const Node& role : roles) {
      situation.roles[roles_.size()] = reading_.symbols.intern(role["name"].text());
      situation.casting[roles_.size()] = reading_.vocabulary.condition_in(role);
      roles_.push_back(role["name"].text());
    }
    for (const Node& state : node_.entries("states")) {
      situation.states.push_back(read_state(state));
    }
    return situation;
  }

 private:
  [[nodiscard]] SituationState read_state(const Node& node) const {
    SituationState state{.discourages = {reading_.action_names.listed({}), reading_.action_names.listed({})}};
    if (const auto action = node.find("action")) {
      state.action = id_named(*action, "action", reading_.customs.actions);
      state.by = node["by"].one_of("role", roles_);
    }
    if (const auto leaves = node.find("leaves")) {
      state.leaves = leaves->one_of("role", roles_);
    }
    // A state has whatever the whole situation has, unless it says otherwise.
    for (const Node& table : {node_, node}) {
      for (const Node& role : table.entries("lends")) {
        state.lends[role.key_among("role", roles_)] = id_named(role, "motive", reading_.customs.motives);
      }
      for (const Node& role : table.entries("discourages")) {
        state.discourages[role.key_among("role", roles_)] = reading_.action_names.listed(role.items());
      }
    }
    for (const Node& table : {node, node_}) {
      for (const Node& next : table.items("next")) {
        state.next.push_back({next["by"].one_of("role", roles_), reading_.action_names.listed(next["on"].items()),
                              reading_.vocabulary.condition_in(next), next["to"].one_of("state", states_)});
      }
    }
    return state;
  }

  Reading& reading_;
  Node node_;
  std::vector<std::string> states_;
  std::vector<std::string> roles_;
};

}  // namespace

void read_situations(Reading& reading) {
  Customs& customs = reading.customs;
  for (const Node& node : reading.root.entries("situations")) {
    const SituationId id = customs.situations.add(SituationReader{reading, node}.read());
    for (const Node& venue : node["venues"].items()) {
      customs.venues[id_named(venue, "venue", customs.venues)].situations.push_back(id);
    }
  }
}

}  // namespace hearsay::social
