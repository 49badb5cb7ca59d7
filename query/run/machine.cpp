#include "query/run/machine.h"

#include "query/run/answers.h"
#include "query/run/spell_shelf.h"
#include "query/run/step.h"

namespace hearsay::sift {

struct Machine::Evaluation {
  Evaluation(Machine& machine, const Formula& formula)
      : sink([this, result = &machine[formula.result]] {
          values.push_back(*result);
          return true;
        }),
        pipeline(machine, machine.planner.kept_plan(formula.body, formula.inputs, {{formula.result}, true}), sink) {}

  std::vector<Value> values;
  Sink sink;
  Pipeline pipeline;
};

Machine::Machine(const Program& its_program, Tables& its_tables, Planner& its_planner)
    : program(its_program),
      tables(its_tables),
      planner(its_planner),
      budget(its_tables.budget),
      vault(budget),
      environment(program.symbols, lists),
      spells(std::make_unique<SpellShelf>(*this)),
      answers(std::make_unique<Answers>(*this)) {
  for (const Variable& variable : program.variables) {
    slots_.push_back(variable.constant);
  }
  environment.slots = slots_.data();
  environment.catalog = &tables.facts->catalog();
}

Machine::~Machine() = default;

std::strong_ordering Machine::compare(Value left, Value right) const {
  if (left == right || left.tag() != right.tag() || (left.type() != spell_type && left.type() != chain_type)) {
    return expr::compare(left, right, environment);
  }
  if (left.type() == spell_type) {
    const Spell ours = vault.spell(left);
    const Spell theirs = vault.spell(right);
    return std::tie(ours.start, ours.end) <=> std::tie(theirs.start, theirs.end);
  }
  const Chain ours = vault.stops(left);
  const Chain theirs = vault.stops(right);
  return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                                [this](Value one, Value other) { return compare(one, other); });
}

std::span<const Value> Machine::evaluate(const Formula& formula) {
  if (formula.body.empty()) {
    const Value& value = (*this)[formula.result];
    return {&value, value.present() ? 1U : 0U};
  }
  std::unique_ptr<Evaluation>& evaluation = evaluations_[&formula];
  if (!evaluation) {
    evaluation = std::make_unique<Evaluation>(*this, formula);
  }
  evaluation->values.clear();
  evaluation->pipeline.run();
  return evaluation->values;
}

Value Machine::first_of(const Formula& formula) {
  const std::span<const Value> values = evaluate(formula);
  return values.empty() ? Value{} : values.front();
}

}  // namespace hearsay::sift
