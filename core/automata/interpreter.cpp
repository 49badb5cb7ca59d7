#include "core/automata/interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/expr/compile.h"
#include "core/log/notation.h"

namespace hearsay::automata {

std::span<const Value> Interpreter::options_of(const Rule& choice) {
  ++evaluations_;
  const std::span<const Value> options = (*lists)[evaluate(choice.formula, Types::only(Type::list))];
  for (const Value option : options) {
    require(option, types_of(choice.target), choice.formula);
  }
  return options;
}

Value Interpreter::call(std::uint32_t key, std::span<const Value> arguments) {
  const auto verb = static_cast<Verb>(key);
  const Value first = arguments.front();
  if (verb != Verb::chance && verb != Verb::roll) {
    return first.type() == Type::list ? list_call(verb, (*lists)[first], arguments.back()) : Value{};
  }
  if (!first.is_number() || !arguments.back().is_number()) {
    return {};
  }
  if (verb == Verb::roll) {
    return roll(std::ceil(first.number()), std::floor(arguments.back().number()));
  }
  return Value::of_truth(first.number() >= 1 || (first.number() > 0 && chance(first.number())));
}

Value Interpreter::roll(double lowest, double highest) {
  const double sides = highest - lowest + 1;
  if (sides < 1 || sides > UINT32_MAX) {
    return {};
  }
  return Value::of_number(lowest + static_cast<double>(one_of(static_cast<std::size_t>(sides))));
}

Value Interpreter::list_call(Verb verb, std::span<const Value> members, Value member) {
  if (verb == Verb::pick || verb == Verb::first) {
    return members.empty() ? Value{} : members[verb == Verb::pick ? one_of(members.size()) : 0];
  }
  if (world_->has_too_many_lists()) {
    return {};  // One formula may make very many. `require` says what is wrong.
  }
  handle(members);
  std::vector<Value> changed{members.begin(), members.end()};
  if (verb == Verb::with) {
    changed.push_back(member);
  } else if (const auto found = std::ranges::find(changed, member); found != changed.end()) {
    changed.erase(found);
  }
  return lists->intern(changed);
}

void Interpreter::reject(Value value, Types wanted, const Formula& formula) const {
  if (world_->has_too_many_lists()) {
    throw world_->source().error(formula.offset, fmt::format("this run has made over {} MB of different lists",
                                                             World::list_memory_limit >> 20U));
  }
  if (!value.present()) {
    throw world_->source().error(formula.offset, "this has no value",
                                 "does it divide by zero, grow past 1e308, or take a member of an empty list?");
  }
  throw world_->source().error(
      formula.offset, fmt::format("this gave {}, where {} is needed", expr::describe(Types::only(value.type())),
                                  expr::describe(wanted)));
}

void Interpreter::check_list(Value list, const Formula& formula) const {
  const std::span<const Value> members = (*lists)[list];
  if (members.size() > World::list_length_limit) {
    throw world_->source().error(
        formula.offset, fmt::format("a list may have at most {} members", with_commas(World::list_length_limit)));
  }
  if (std::ranges::find(members, Type::list, &Value::type) != members.end()) {
    throw world_->source().error(formula.offset, "a list cannot hold lists");
  }
}

}  // namespace hearsay::automata
