#include "core/expr/code.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cmath>

namespace hearsay::expr {
namespace {

constexpr Value yes = Value::of_truth(true);
constexpr Value no = Value::of_truth(false);

Value arithmetic(Form form, double left, double right) {
  switch (form) {
    case Form::add:
      return Value::of_number(left + right);
    case Form::subtract:
      return Value::of_number(left - right);
    case Form::multiply:
      return Value::of_number(left * right);
    case Form::divide:
      return right == 0 ? Value{} : Value::of_number(left / right);
    default:
      return right == 0 ? Value{} : Value::of_number(left - right * std::floor(left / right));
  }
}

/// The days between two dates, or a date some whole days from another.
Value date_arithmetic(Form form, Value left, Value right) {
  if (left.type() != Type::date || (form != Form::add && form != Form::subtract)) {
    return {};
  }
  if (right.type() == Type::date && form == Form::subtract) {
    return Value::of_number(days_between(right.date(), left.date()));
  }
  if (!right.is_number()) {
    return {};
  }
  const double day = left.date().days_since_1970 + std::floor(form == Form::add ? right.number() : -right.number());
  const bool in_calendar =
      day >= Date::of(-Date::last_year).days_since_1970 && day <= Date::of(Date::last_year).days_since_1970;
  return in_calendar ? Value{Date{static_cast<std::int32_t>(day)}} : Value{};
}

Value satisfies(Form form, std::partial_ordering order) {
  switch (form) {
    case Form::less:
      return Value::of_truth(std::is_lt(order));
    case Form::at_most:
      return Value::of_truth(std::is_lteq(order));
    case Form::greater:
      return Value::of_truth(std::is_gt(order));
    default:
      return Value::of_truth(std::is_gteq(order));
  }
}

/// Rounds to a multiple of the second argument, or to a whole number.
Value rounded(Function function, std::span<const Value> arguments) {
  const double unit = arguments.size() > 1 ? std::abs(arguments[1].number()) : 1;
  if (unit == 0) {
    return {};
  }
  // A tenth is no double, but ten is: 0.3 times 10 is 3, where 0.3 over 0.1 falls short of it.
  const double per_one = std::floor(1 / unit + 0.5);
  const bool divides_one = unit < 1 && 1 / per_one == unit;
  const double units = divides_one ? arguments[0].number() * per_one : arguments[0].number() / unit;
  const double whole =
      function == Function::ceil ? std::ceil(units) : std::floor(function == Function::round ? units + 0.5 : units);
  return Value::of_number(divides_one ? whole / per_one : whole * unit);
}

class Evaluator {
 public:
  Evaluator(const Code& code, Environment& environment) : nodes_(code.nodes.data()), environment_(&environment) {}

  [[nodiscard]] Value value_of(std::uint32_t index) const {
    const Code::Node& node = nodes_[index];
    switch (node.step) {
      case Code::Step::constant:
        return node.constant;
      case Code::Step::slot:
        return environment_->slots[node.key];
      case Code::Step::read:
        return environment_->read(node.key);
      case Code::Step::operation:
        return operation(node);
      default:
        return call(node);
    }
  }

 private:
  [[nodiscard]] Value operation(const Code::Node& node) const {
    if (node.form == Form::list) {
      return call(node);
    }
    const Value left = value_of(node.first);
    switch (node.form) {
      case Form::conditional:
        return value_of(node.first + (left == yes ? 1 : 2));
      case Form::logical_and:
        return left == yes ? value_of(node.first + 1) : left;
      case Form::logical_or:
        return left == yes ? left : value_of(node.first + 1);
      case Form::logical_not:
        return left.type() == Type::truth ? Value::of_truth(left == no) : Value{};
      case Form::contained:
        return contains(node.first + 1, left);
      case Form::negate:
        return left.is_number() ? Value::of_number(-left.number()) : Value{};
      default:
        return binary(node.form, left, value_of(node.first + 1));
    }
  }

  /// A list that is written out is never made, since each distinct one would be kept for good.
  [[nodiscard]] Value contains(std::uint32_t list, Value wanted) const {
    const Code::Node& node = nodes_[list];
    if (node.step != Code::Step::operation || node.form != Form::list) {
      const Value made = value_of(list);
      return wanted.present() && made.type() == Type::list
                 ? Value::of_truth(std::ranges::count((*environment_->lists)[made], wanted) > 0)
                 : Value{};
    }
    bool is_found = false;
    for (std::uint32_t n = 0; n < node.count; ++n) {
      const Value member = value_of(node.first + n);
      if (!member.present()) {
        return {};
      }
      is_found = is_found || member == wanted;
    }
    return wanted.present() ? Value::of_truth(is_found) : Value{};
  }

  [[nodiscard]] Value binary(Form form, Value left, Value right) const {
    if (!left.present() || !right.present()) {
      return {};
    }
    if (form == Form::equal || form == Form::unequal) {
      return Value::of_truth((left == right) == (form == Form::equal));
    }
    if (left.is_number() && right.is_number()) {
      return is_comparison(form) ? satisfies(form, left.number() <=> right.number())
                                 : arithmetic(form, left.number(), right.number());
    }
    if (!is_comparison(form)) {
      return date_arithmetic(form, left, right);
    }
    return left.type() == right.type() ? satisfies(form, compare(left, right, *environment_)) : Value{};
  }

  /// Anything that takes all of its operands.
  [[nodiscard]] Value call(const Code::Node& node) const {
    boost::container::small_vector<Value, 4> values;
    for (std::uint32_t n = 0; n < node.count; ++n) {
      values.push_back(value_of(node.first + n));
      if (!values.back().present()) {
        return {};
      }
    }
    const std::span<const Value> arguments{values.data(), values.size()};
    if (node.step == Code::Step::host_call) {
      return environment_->call(node.key, arguments);
    }
    return node.step == Code::Step::function ? built_in(static_cast<Function>(node.key), arguments)
                                             : environment_->lists->intern(arguments);
  }

  [[nodiscard]] Value built_in(Function function, std::span<const Value> arguments) const {
    const Value first = arguments[0];
    if (function == Function::length) {
      return first.type() == Type::list ? Value::of_number(static_cast<double>((*environment_->lists)[first].size()))
                                        : Value{};
    }
    if (function == Function::min || function == Function::max) {
      const auto less = [&](Value left, Value right) { return std::is_lt(compare(left, right, *environment_)); };
      return function == Function::min ? std::ranges::min(arguments, less) : std::ranges::max(arguments, less);
    }
    if (!std::ranges::all_of(arguments, &Value::is_number)) {
      return {};
    }
    switch (function) {
      case Function::abs:
        return Value::of_number(std::abs(first.number()));
      case Function::sqrt:
        return first.number() < 0 ? Value{} : Value::of_number(std::sqrt(first.number()));
      case Function::clamp:
        return Value::of_number(std::min(std::max(first.number(), arguments[1].number()), arguments[2].number()));
      default:
        return rounded(function, arguments);
    }
  }

  const Code::Node* nodes_;
  Environment* environment_;
};

}  // namespace

std::strong_ordering compare(Value left, Value right, const Environment& environment) {
  if (left == right || left.type() != right.type()) {
    return left.type() <=> right.type();
  }
  if (left.is_number()) {
    return left.number() < right.number() ? std::strong_ordering::less : std::strong_ordering::greater;
  }
  if (left.type() == Type::text) {
    return (*environment.symbols)[left.text()] <=> (*environment.symbols)[right.text()];
  }
  if (left.type() == Type::list) {
    const auto ours = (*environment.lists)[left];
    const auto theirs = (*environment.lists)[right];
    return std::lexicographical_compare_three_way(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                                                  [&](Value a, Value b) { return compare(a, b, environment); });
  }
  if (left.tag() != right.tag() && environment.catalog != nullptr) {
    const auto& names = environment.catalog->entity_types();
    return names.at(left.entity().type) <=> names.at(right.entity().type);
  }
  return left.bits() <=> right.bits();
}

Value Code::evaluate(Environment& environment) const { return Evaluator{*this, environment}.value_of(0); }

}  // namespace hearsay::expr
