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
    : Machine(its_program, its_tables, its_planner, its_tables.calendar) {}

Machine::Machine(const Machine& original, Calendar& its_calendar)
    : Machine(original.program, original.tables, original.planner, its_calendar) {
  std::ranges::copy(original.slots_, slots_.begin());
}

Machine::Machine(const Program& its_program, Tables& its_tables, Planner& its_planner, Calendar& its_calendar)
    : program(its_program),
      tables(its_tables),
      planner(its_planner),
      budget(its_tables.budget),
      calendar(its_calendar),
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

void Machine::check_time() const {
  budget.check_time();
  if (stop.stop_requested()) {
    throw_stopped();
  }
}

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
