#include "core/automata/formulas.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/automata/interpreter.h"
#include "core/expr/compile.h"

namespace hearsay::automata {
namespace {

using expr::Form;
using expr::Meaning;
using expr::Tree;

constexpr Types a_number = Types::only(Type::number);
constexpr Types a_list = Types::only(Type::list);
constexpr Types a_member = a_number | Types::only(Type::text) | Types::only(Type::truth);

struct VerbSignature {
  std::string_view name;
  std::string_view usage;
  std::array<Types, 2> takes;
  Types gives;
  bool is_random = false;
};

/// In the order of `Verb`. What a list holds is known only once the world runs.
constexpr std::array<VerbSignature, 6> verbs{{
    {"chance", "chance(PROBABILITY)", {a_number}, Types::only(Type::truth), true},
    {"roll", "roll(LOWEST, HIGHEST)", {a_number, a_number}, a_number, true},
    {"pick", "pick(LIST)", {a_list}, a_member, true},
    {"first", "first(LIST)", {a_list}, a_member},
    {"with", "with(LIST, MEMBER)", {a_list, a_member}, a_list},
    {"without", "without(LIST, MEMBER)", {a_list, a_member}, a_list},
}};

/// The meaning of names in one rule of one entity.
class RuleScope final : public expr::Scope {
 public:
  RuleScope(const Context& context, const Cast& cast)
      : Scope(cast.problems().source(), *cast.world().symbols), context_(context), cast_(&cast) {}

  Meaning resolve(const Tree& name) override {
    const PropertyId property = unresolved_.contains(name.offset) ? PropertyId{} : property_at(name);
    if (!property) {
      unresolved_.insert(name.offset);
      return {};
    }
    reads.insert(property);
    return Meaning::read(property.number, types_of(property));
  }

  std::optional<Meaning> function(const Tree& call, std::span<const Types> arguments) override {
    const auto* const verb = std::ranges::find(verbs, call.text, &VerbSignature::name);
    if (verb == verbs.end()) {
      return std::nullopt;
    }
    const auto fits = [](Types given, Types wanted) { return (given & wanted) != Types{}; };
    const std::span takes = std::span{verb->takes}.first(verb->takes[1] == Types{} ? 1 : 2);
    if (!std::ranges::equal(arguments, takes, fits)) {
      cast_->problems().error(call.offset, fmt::format("these arguments do not fit {}", verb->usage));
    } else if (verb->is_random && (context_.use != Use::new_value || context_.subject == nullptr)) {
      cast_->problems().error(call.offset, "only a rule may leave something to chance",
                              "let a rule keep the outcome in a property");
    }
    return Meaning::call(static_cast<std::uint32_t>(verb - verbs.begin()), verb->gives);
  }

  [[nodiscard]] std::vector<std::string> function_names() const override {
    std::vector<std::string> names = names_in(verbs);
    names.insert(names.end(), {"count", "sum"});
    return names;
  }

  void report(const Error& error) override { cast_->problems().add(error); }

  [[nodiscard]] Types types_of(PropertyId property) const {
    const Value initial = property ? cast_->world().properties[property].initial : Value{};
    return initial.present() ? Types::only(initial.type()) : expr::any_type;
  }

  std::set<PropertyId> reads;

 private:
  [[nodiscard]] PropertyId property_at(const Tree& name) const {
    const std::vector<std::string> path = expr::path_of(name);
    if (context_.subject == nullptr) {
      cast_->problems().error(name.begin, "this value cannot depend on a property", "text goes in double quotes");
      return {};
    }
    if (path.empty() || path.size() > 2) {
      cast_->problems().error(name.begin, "expected 'property' or 'entity.property'");
      return {};
    }
    if (path.front().size() > name_size_limit || path.back().size() > name_size_limit) {
      cast_->problems().error(name.begin, fmt::format("a name may take at most {} bytes", name_size_limit));
      return {};
    }
    const Member* owner =
        path.size() == 1 ? context_.subject : cast_->member({syntax::canonical(path[0]), name.begin}, context_.self);
    if (owner != nullptr && !owner->being) {
      cast_->problems().error(name.begin, fmt::format("'{}' is a type, so it holds no values", owner->name()),
                              "name one entity, or go over all of them with count(…) or sum(…)");
      return {};
    }
    return owner == nullptr ? PropertyId{} : cast_->property(*owner, {syntax::canonical(path.back()), name.offset});
  }

  Context context_;
  const Cast* cast_;
  std::set<std::size_t> unresolved_;  // By offset. A total meets a name once for each entity, and hints are slow.
};

Tree made_at(const Tree& place, Form form, std::vector<Tree> operands = {}, double number = 0) {
  return {
      .form = form, .offset = place.offset, .begin = place.begin, .number = number, .operands = std::move(operands)};
}

/// Rewrites `count` and `sum` as additions over the entities of the type that they name.
class Unroller {
 public:
  explicit Unroller(const Cast& cast) : cast_(&cast) {}

  /// `entity` takes the place of `type`, if they are given.
  [[nodiscard]] Tree unroll(const Tree& tree, const Member* type = nullptr, const Member* entity = nullptr) const {
    cast_->problems().grow(1 + tree.text.size() / name_size_limit, tree.offset);
    if (is_total(tree)) {
      return total(tree);
    }
    Tree copy = made_at(tree, tree.form, {}, tree.number);
    copy.text = tree.text;
    for (const Tree& operand : tree.operands) {
      copy.operands.push_back(unroll(operand, type, entity));
    }
    if (type != nullptr && type_before(tree) == type) {
      copy.operands[0].text = entity->name();
    }
    return copy;
  }

 private:
  [[nodiscard]] const Member* type_before(const Tree& tree) const {
    const bool is_path = tree.form == Form::member && tree.operands[0].form == Form::name;
    const Member* owner = is_path ? cast_->find(syntax::canonical(tree.operands[0].text)) : nullptr;
    return owner != nullptr && owner->declaration->is_type ? owner : nullptr;
  }

  [[nodiscard]] const Member* first_type_in(const Tree& tree) const {
    const Member* type = type_before(tree);
    for (std::size_t n = 0; type == nullptr && n < tree.operands.size() && !is_total(tree); ++n) {
      type = first_type_in(tree.operands[n]);
    }
    return type;
  }

  [[nodiscard]] Tree total(const Tree& call) const {
    const Member* type = call.operands.size() == 1 ? first_type_in(call.operands[0]) : nullptr;
    if (type == nullptr) {
      cast_->problems().error(call.offset, fmt::format("'{}' takes one expression that names a type", call.text),
                              "for example, count(crab.hungry) or sum(crab.weight)");
    }
    return type == nullptr || type->kin.empty() ? made_at(call, Form::number) : total_over(call, *type, type->kin);
  }

  /// A balanced tree, so that its height stays small however many entities there are.
  [[nodiscard]] Tree total_over(const Tree& call, const Member& type, std::span<const Member* const> entities) const {
    Tree sum = made_at(call, Form::add);
    if (const std::size_t half = entities.size() / 2; half > 0) {
      sum.operands.push_back(total_over(call, type, entities.first(half)));
      sum.operands.push_back(total_over(call, type, entities.subspan(half)));
      return sum;
    }
    cast_->problems().grow(3, call.offset);
    sum.operands.push_back(unroll(call.operands[0], &type, entities[0]));
    if (call.text == "count") {
      sum.form = Form::conditional;
      sum.operands.push_back(made_at(call, Form::number, {}, 1));
    }
    sum.operands.push_back(made_at(call, Form::number));
    return sum;
  }

  const Cast* cast_;
};

/// Checks each outcome alone, since an `if` would pass if any one branch fitted. `members` is for a written list's.
void check_outcomes(const Tree& tree, Types wanted, Types members, RuleScope& scope) {
  if (tree.form == Form::conditional) {
    check_outcomes(tree.operands[1], wanted, members, scope);
    check_outcomes(tree.operands[2], wanted, members, scope);
  } else if (tree.form == Form::call && tree.text == "pick" && tree.operands.size() == 1 && wanted != a_list) {
    check_outcomes(tree.operands[0], a_list, wanted, scope);
  } else if (tree.form == Form::list && wanted.has(Type::list)) {
    for (const Tree& member : tree.operands) {
      check_outcomes(member, members & a_member, a_member, scope);
    }
  } else {
    expr::compile(tree, scope, wanted);
  }
}

/// Evaluates what reads nothing and leaves nothing to chance.
class ConstantInterpreter final : public Interpreter {
 public:
  using Interpreter::Interpreter;

 private:
  bool chance(double /*probability*/) override { broken_invariant("a constant is left to chance"); }
  std::size_t one_of(std::size_t /*count*/) override { broken_invariant("a constant is left to chance"); }
};

}  // namespace

bool is_total(const Tree& tree) { return tree.form == Form::call && (tree.text == "count" || tree.text == "sum"); }

Formula formula_of(const Tree& tree, const Context& context, const Cast& cast) {
  const Tree unrolled = Unroller{cast}.unroll(tree);
  RuleScope scope{context, cast};
  const Types target = scope.types_of(context.target);
  expr::Code code = expr::compile(unrolled, scope);
  if (context.use == Use::options) {
    check_outcomes(unrolled, a_list, target == a_list ? a_member : target, scope);
  } else {
    check_outcomes(unrolled, context.use == Use::objective ? a_number : target, a_member, scope);
  }
  return {std::move(code), {scope.reads.begin(), scope.reads.end()}, tree.begin};
}

Value constant_of(const Tree& tree, const Cast& cast) {
  const std::size_t errors_before = cast.problems().errors_met();
  const Formula formula = formula_of(tree, {}, cast);
  if (cast.problems().errors_met() > errors_before) {
    return {};
  }
  try {
    return ConstantInterpreter{cast.world()}.evaluate(formula, a_member | a_list);
  } catch (const Error& error) {
    cast.problems().add(error);
    return {};
  }
}

}  // namespace hearsay::automata
