#include "query/bind/inference.h"

#include <fmt/format.h>

#include "query/bind/literals.h"

namespace hearsay::sift {
namespace {

void narrow(const Script& script, const Tree& tree, const Sort& sort, Scope& scope) {
  if (tree.form != Form::variable) {
    return;
  }
  Sort& known = scope[tree.text].sort;
  if (!known.fits(sort)) {
    throw script.source().error(
        tree.offset, fmt::format("?{} is {} here, but {} elsewhere", tree.text, describe(sort), describe(known)));
  }
  known = both(known, sort);
}

std::set<std::string> variables_named_in(const Group& group) {
  std::set<std::string> names;
  for_each_variable(group, [&](const Tree& variable) { names.insert(variable.text); });
  return names;
}

/// Gives each of the parameters that may stand for each other the sort of any.
void pool(std::span<Sort> sorts) {
  Sort pooled = sorts.front();
  for (const Sort& sort : sorts) {
    pooled = either(pooled, sort);
  }
  std::ranges::fill(sorts, pooled);
}

}  // namespace

void for_each_variable(const Tree& tree, const std::function<void(const Tree&)>& visit) {
  if (tree.form == Form::variable) {
    visit(tree);
  } else if (!is_aggregate(tree)) {
    for (const Tree& operand : tree.operands) {
      for_each_variable(operand, visit);
    }
  }
}

void for_each_variable(const Call& call, const std::function<void(const Tree&)>& visit) {
  if (call.label) {
    visit(*call.label);
  }
  for (const Argument& argument : call.arguments) {
    for_each_variable(argument.value, visit);
  }
  for_each_variable(call.timing.when, visit);
}

void for_each_variable(const Group& group, const std::function<void(const Tree&)>& visit) {
  for (const Clause& clause : group) {
    for (std::size_t n = 0; clause.shape == Clause::Shape::calls && n < clause.calls.size(); ++n) {
      for_each_variable(clause.calls[n], visit);
    }
    for (const Tree& operand : clause.operands) {
      for_each_variable(operand, visit);
    }
    for (std::size_t n = 0; clause.shape == Clause::Shape::choice && n < clause.groups.size(); ++n) {
      for_each_variable(clause.groups[n], visit);
    }
  }
}

bool is_distinct(const Call& call) {
  return call.names[0].is_keyword("distinct") && may_call(call, call.arguments.size());
}

Descent::Descent(std::size_t& depth, const Excerpt& where) : depth_(&depth) {
  if (depth >= expr::nesting_limit) {
    throw where.error(fmt::format("groups and patterns are nested more than {} deep here", expr::nesting_limit));
  }
  ++depth;
}

void Inference::infer(const Script& script, const Group& group, Scope& scope) {
  const Descent descent{depth_, {&script, group.front().begin}};
  effort_->spend(16 * (group.size() + scope.size()));
  for (const Clause& clause : group) {
    for (std::size_t n = 0; clause.shape == Clause::Shape::calls && n < clause.calls.size(); ++n) {
      infer(script, clause.calls[n], scope);
    }
  }
  for (const Clause& clause : group) {
    if (clause.shape == Clause::Shape::causes || clause.shape == Clause::Shape::leads_to) {
      narrow(script, clause.operands[0], Sort::of(Type::event), scope);
      narrow(script, clause.operands[1], Sort::of(Type::event), scope);
    }
  }
  infer_equalities(script, group, scope, false);
  for (const Clause& clause : group) {
    if (clause.shape == Clause::Shape::choice) {
      infer_choice(script, clause, scope);
    }
  }
  // Literals come last, since quoted text is a name if anything else shows that an entity is meant.
  infer_equalities(script, group, scope, false);
  infer_equalities(script, group, scope, true);
}

void Inference::infer(const Script& script, const Call& call, Scope& scope) {
  if (is_distinct(call)) {
    return;
  }
  const Callee& callee = names_->callee(script, call);
  if (call.label) {
    narrow(script, *call.label, callee.is_event ? callee.event : Sort::of(call.is_chain ? chain_type : spell_type),
           scope);
  }
  for (const Callee::Field& field : callee.fields) {
    narrow(script, field.value, field.sort, scope);
  }
  const std::vector<Sort> sorts = parameters(callee, call);
  for (std::size_t n = 0; n < sorts.size(); ++n) {
    narrow(script, call.arguments[n].value, sorts[n], scope);
  }
}

void Inference::infer_choice(const Script& script, const Clause& choice, Scope& scope) {
  std::map<std::string, std::vector<Sort>> offers;
  for (const Group& group : choice.groups) {
    Scope inner = scope;
    infer(script, group, inner);
    for (const std::string& name : variables_named_in(group)) {
      offers[name].push_back(inner[name].sort);
    }
  }
  for (auto& [name, sorts] : offers) {
    if (sorts.size() == choice.groups.size() && !scope[name].sort.is_known()) {
      pool(sorts);
      scope[name].sort = sorts.front();
    }
  }
}

void Inference::infer_equalities(const Script& script, const Group& group, Scope& scope, bool from_literals) {
  const auto learns = [&](const Tree& variable, const Tree& value) {
    if (variable.form != Form::variable || scope[variable.text].sort.is_known() ||
        (is_literal(value) && !from_literals)) {
      return false;
    }
    scope[variable.text].sort = sort_of(script, value, scope);
    return scope[variable.text].sort.is_known();
  };
  for (bool learnt = true; std::exchange(learnt, false);) {
    effort_->spend(group.size());
    for (const Clause& clause : group) {
      if (clause.shape == Clause::Shape::condition && clause.operands[0].form == Form::equal) {
        const std::vector<Tree>& sides = clause.operands[0].operands;
        learnt = learns(sides[0], sides[1]) || learns(sides[1], sides[0]) || learnt;
      }
    }
  }
}

Sort Inference::sort_of(const Script& script, const Tree& tree, const Scope& scope) {
  effort_->spend(1);
  const auto operand = [&](std::size_t n) { return sort_of(script, tree.operands[n], scope); };
  if (is_literal(tree)) {
    return Sort::of(natural_type(tree, *catalog_));
  }
  switch (tree.form) {
    case Form::variable:
      return scope.contains(tree.text) ? scope.at(tree.text).sort : Sort{};
    case Form::member: {
      const Sort owner = operand(0);
      Sort sort;
      for (const Reading& reading : owner.is_known() ? names_->member(script, tree, owner) : std::vector<Reading>{}) {
        sort = either(sort, reading.sort);
      }
      return sort;
    }
    case Form::extension:
      return is_aggregate(tree) ? sort_of_aggregate(script, tree, scope) : operand(1);
    case Form::conditional:
      return either(operand(1), operand(2));
    case Form::list:
      return Sort::of(Type::list);
    case Form::call:
      return (tree.text == "min" || tree.text == "max") && !tree.operands.empty() ? operand(0) : Sort::of(Type::number);
    case Form::add:
    case Form::subtract: {
      const Sort left = operand(0);
      const bool moves_date = left.types == Types::only(Type::date) && operand(1).types != left.types;
      return left.is_known() ? Sort::of(moves_date ? Type::date : Type::number) : Sort{};
    }
    default:
      return Sort::of(tree.form == Form::negate || (tree.form >= Form::multiply && tree.form <= Form::remainder)
                          ? Type::number
                          : Type::truth);
  }
}

Sort Inference::sort_of_aggregate(const Script& script, const Tree& tree, Scope scope) {
  if (tree.text != "min" && tree.text != "max") {
    return Sort::of(Type::number);
  }
  if (tree.number >= 0) {
    infer(script, script.aggregated[static_cast<std::size_t>(tree.number)], scope);
  }
  return sort_of(script, tree.operands[0], scope);
}

std::vector<Sort> Inference::parameters(const Callee& callee, const Call& call) {
  std::vector<Sort> sorts;
  if (callee.declaration != nullptr) {
    sorts = signature(*callee.declaration);
  } else if (!callee.is_event) {
    for (std::size_t n = 0; n < call.arguments.size(); ++n) {
      sorts.push_back(callee.fact ? names_->parameter(callee.fact, n) : names_->sort_of(callee.entity_type));
    }
  }
  return sorts;
}

const std::vector<Sort>& Inference::signature(const Declaration& declaration) {
  if (!signatures_.contains(&declaration)) {
    const CallGraph::Circle& circle = calls_->circle_of(declaration);
    for (const Declaration* member : circle.members) {
      signatures_[member].resize(member->parameters.size());
    }
    // A recursive call starts by saying nothing of its arguments, and says more in each round.
    const std::size_t most_rounds = circle.is_recursive ? circle.members.size() + 3 : 1;
    bool changed = true;
    for (std::size_t round = 0; round < most_rounds && std::exchange(changed, false); ++round) {
      for (const Declaration* member : circle.members) {
        std::vector<Sort> sorts = work_out_signature(*member);
        changed = changed || sorts != signatures_[member];
        signatures_[member] = std::move(sorts);
      }
    }
  }
  return signatures_[&declaration];
}

std::vector<Sort> Inference::work_out_signature(const Declaration& declaration) {
  const Group& clauses = declaration.story.clauses;
  std::vector<Scope> ways(declaration.is_fact ? clauses.size() : 1);
  if (declaration.is_fact) {
    for (std::size_t n = 0; n < clauses.size(); ++n) {
      infer(*declaration.script, clauses[n].calls[0], ways[n]);
    }
  } else {
    infer(*declaration.script, clauses, ways[0]);
  }
  std::vector<Sort> sorts;
  for (const Name& parameter : declaration.parameters) {
    sorts.push_back(ways[0][parameter.text].sort);
    for (Scope& way : ways) {
      sorts.back() = either(sorts.back(), way[parameter.text].sort);
    }
  }
  for (const Declaration::Symmetry& symmetry : declaration.symmetries) {
    pool(std::span{sorts}.subspan(symmetry.first, symmetry.count));
  }
  return sorts;
}

}  // namespace hearsay::sift
