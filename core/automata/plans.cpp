#include "core/automata/plans.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/automata/formulas.h"

namespace hearsay::automata {
namespace {

class Planner {
 public:
  Planner(std::size_t position, const Member& agent, const Writers& writers, const Cast& cast)
      : position_(position),
        agent_(&agent),
        writers_(&writers),
        cast_(&cast),
        world_(&cast.world()),
        choice_(&world_->rules[position]) {}

  void plan(const syntax::Mind& mind) {
    Plan& plan = *choice_->plan;
    plan.horizon = mind.horizon;
    plan.objective = formula_of(mind.objective, {agent_, agent_, {}, Use::objective}, *cast_);
    knows_all_ = mind.knows.empty();
    for (const syntax::Path& path : mind.knows) {
      learn(path);
    }
    for (const syntax::Assignment& rule : mind.imagines) {
      imagine(rule);
    }
    gather_round(plan);
    find_inputs(plan);
  }

 private:
  void learn(const syntax::Path& path) {
    for (const Member* entity : cast_->entities(path.owner, agent_)) {
      if (path.property.text.empty()) {
        known_beings_.insert(entity->being);
      } else {
        known_.insert(cast_->property(*entity, path.property));
      }
    }
  }

  void imagine(const syntax::Assignment& rule) {
    const std::size_t errors_before = cast_->problems().errors_met();
    for (const Member* entity : cast_->entities(rule.target.owner, agent_)) {
      const PropertyId target = cast_->property(*entity, rule.target.property);
      Formula formula = formula_of(rule.value, {entity, agent_, target}, *cast_);
      // A rule for a whole type stands for the others of it: the agent's own choice is what it is searching.
      if (target && target != choice_->target) {
        const Key key = choice_->key.derive(Key::named(world_->name_of(target)));
        imagined_[target] = &world_->imagined_rules.emplace_back(Rule{target, std::move(formula), key});
      }
      if (cast_->problems().errors_met() > errors_before) {
        return;
      }
    }
  }

  [[nodiscard]] bool knows(PropertyId property) const {
    return knows_all_ || property == choice_->target || known_.contains(property) ||
           known_beings_.contains(world_->properties[property].owner);
  }

  /// Follows what the options and the objective read back through the rules, as far as it goes.
  void gather_round(Plan& plan) {
    std::multimap<std::size_t, const Rule*> by_turn;
    std::set<PropertyId> met;
    std::vector<const Formula*> waiting{&choice_->formula, &plan.objective};
    while (!waiting.empty()) {
      const Formula& formula = *waiting.back();
      waiting.pop_back();
      cast_->problems().grow(formula.reads.size(), choice_->formula.offset);
      for (const PropertyId property : formula.reads) {
        if (met.insert(property).second) {
          for (const auto& [turn, rule] : rules_for(property, formula)) {
            by_turn.emplace(turn, rule);
            waiting.push_back(&rule->formula);
          }
        }
      }
    }
    for (const auto& [turn, rule] : by_turn) {
      plan.round.push_back(rule);
    }
  }

  /// The rules that the agent believes to set a property, by how long after its choice they run.
  [[nodiscard]] std::map<std::size_t, const Rule*> rules_for(PropertyId property, const Formula& reader) const {
    const std::vector<std::size_t>& real = (*writers_)[property];
    if (const auto found = imagined_.find(property); found != imagined_.end()) {
      return {{real.empty() ? 0 : turn_of(real.front()), found->second}};
    }
    if (!knows(property)) {
      cast_->problems().error(reader.offset,
                              fmt::format("'{}' plans by this, but does not know '{}', which it reads", agent_->name(),
                                          world_->name_of(property)),
                              "add that to what the agent 'knows', or give it a rule that it 'imagines' instead");
      return {};
    }
    cast_->problems().grow(real.size(), choice_->formula.offset);
    std::map<std::size_t, const Rule*> rules;
    for (const std::size_t position : real) {
      // Two agents that each foresaw the other's search would never finish, so others are taken to carry on.
      if (!world_->rules[position].plan) {
        rules.emplace(turn_of(position), &world_->rules[position]);
      }
    }
    return rules;
  }

  [[nodiscard]] std::size_t turn_of(std::size_t position) const {
    return (position + world_->rules.size() - position_) % world_->rules.size();
  }

  void find_inputs(Plan& plan) const {
    std::set<PropertyId> inputs{choice_->formula.reads.begin(), choice_->formula.reads.end()};
    inputs.insert(plan.objective.reads.begin(), plan.objective.reads.end());
    inputs.insert(choice_->target);  // An agent with no option keeps to what it was doing.
    std::set<PropertyId> written{choice_->target};
    for (const Rule* rule : plan.round) {
      for (const PropertyId property : rule->formula.reads) {
        if (!written.contains(property)) {
          inputs.insert(property);
        }
      }
      written.insert(rule->target);
    }
    for (const PropertyId property : inputs) {
      (knows(property) ? plan.known : plan.unknown).push_back(property);
      if (written.contains(property)) {
        plan.carried.push_back(property);
      }
    }
  }

  std::size_t position_;
  const Member* agent_;
  const Writers* writers_;
  const Cast* cast_;
  World* world_;
  const Rule* choice_;
  bool knows_all_ = true;
  std::set<BeingId> known_beings_;
  std::set<PropertyId> known_;
  std::map<PropertyId, const Rule*> imagined_;
};

}  // namespace

Writers writers_of(const World& world) {
  Writers writers;
  writers.grow_to(world.properties.next_id());
  for (std::size_t position = 0; position < world.rules.size(); ++position) {
    writers[world.rules[position].target].push_back(position);
  }
  return writers;
}

void make_plan(std::size_t position, const Member& agent, const syntax::Mind& mind, const Writers& writers,
               const Cast& cast) {
  Planner{position, agent, writers, cast}.plan(mind);
}

}  // namespace hearsay::automata
