#include "core/expr/compile.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hearsay::expr {
namespace {

constexpr Types numbers = Types::only(Type::number);
constexpr Types truths = Types::only(Type::truth);
constexpr Types dates = Types::only(Type::date);
constexpr Types lists = Types::only(Type::list);

struct Signature {
  std::string_view name;
  std::size_t fewest = 1;
  std::size_t most = 1;
  Types takes = numbers;
};

/// In the order of `Function`.
constexpr std::array<Signature, 9> signatures{{{"floor", 1, 2},
                                               {"ceil", 1, 2},
                                               {"round", 1, 2},
                                               {"abs"},
                                               {"sqrt"},
                                               {"min", 2, SIZE_MAX, numbers | dates},
                                               {"max", 2, SIZE_MAX, numbers | dates},
                                               {"clamp", 3, 3},
                                               {"length", 1, 1, lists}}};

class Compiler {
 public:
  explicit Compiler(Scope& scope) : scope_(&scope) {}

  Code run(const Tree& tree, Types wanted) {
    code_.nodes.emplace_back();
    code_.types = fill(0, tree);
    require(tree, code_.types, wanted);
    return std::move(code_);
  }

 private:
  Types fill(std::size_t node, const Tree& tree) {
    switch (tree.form) {
      case Form::number:
        return place(node, Meaning::constant(Value::of_number(tree.number)));
      case Form::truth:
        return place(node, Meaning::constant(Value::of_truth(tree.number != 0)));
      case Form::text:
        return place(node, Meaning::constant(scope_->symbols->intern(tree.text)));
      case Form::date:
        return place(node, date(tree));
      case Form::reference:
      case Form::name:
      case Form::variable:
      case Form::member:
      case Form::extension:
        return place(node, scope_->resolve(tree));
      case Form::call:
        return place(node, scope_->resolves_whole(tree) ? scope_->resolve(tree) : call(tree, operands(node, tree)));
      default:
        code_.nodes[node] = {.step = Code::Step::operation, .form = tree.form};
        return operation(tree, operands(node, tree));
    }
  }

  Types place(std::size_t node, const Meaning& meaning) {
    code_.nodes[node].step = meaning.step;
    code_.nodes[node].key = meaning.key;
    code_.nodes[node].constant = meaning.value;
    return meaning.types;
  }

  std::vector<Types> operands(std::size_t node, const Tree& tree) {
    const std::size_t first = code_.nodes.size();
    code_.nodes[node].first = static_cast<std::uint32_t>(first);
    code_.nodes[node].count = static_cast<std::uint32_t>(tree.operands.size());
    code_.nodes.resize(first + tree.operands.size());
    std::vector<Types> types;
    types.reserve(tree.operands.size());
    for (const Tree& operand : tree.operands) {
      types.push_back(fill(first + types.size(), operand));
    }
    return types;
  }

  Meaning date(const Tree& tree) {
    try {
      return Meaning::constant(parse_period(tree.text).first);
    } catch (const Error& error) {
      scope_->report(scope_->source.error(tree.offset, error.message(), error.hint()));
      return {};
    }
  }

  Meaning call(const Tree& tree, std::span<const Types> arguments) {
    if (const std::optional<Meaning> hosts = scope_->function(tree, arguments)) {
      return *hosts;
    }
    const auto* const found = std::ranges::find(signatures, tree.text, &Signature::name);
    if (found == signatures.end()) {
      std::vector<std::string> known = scope_->function_names();
      std::ranges::copy(names_in(signatures), std::back_inserter(known));
      scope_->report(
          unknown_name("function", tree.text, known, place_in(scope_->source.file, scope_->source.text, tree.offset)));
      return {};
    }
    if (arguments.size() < found->fewest || arguments.size() > found->most) {
      const std::string_view more = found->most == found->fewest ? "" : " or more";
      const std::string wanted = found->most == found->fewest + 1 ? fmt::format("{} or {}", found->fewest, found->most)
                                                                  : fmt::format("{}{}", found->fewest, more);
      complain(tree, fmt::format("'{}' takes {} argument{}", tree.text, wanted, found->most == 1 ? "" : "s"));
      return {};
    }
    require_all(tree, arguments, found->takes);
    const bool picks_one = found->most == SIZE_MAX;
    return {Code::Step::function,
            static_cast<std::uint32_t>(found - signatures.begin()),
            {},
            picks_one ? arguments[0] : numbers};
  }

  Types operation(const Tree& tree, std::span<const Types> types) {
    switch (tree.form) {
      case Form::list:
        return lists;
      case Form::conditional:
        require(tree.operands[0], types[0], truths);
        return types[1] | types[2];
      case Form::logical_and:
      case Form::logical_or:
      case Form::logical_not:
        require_all(tree, types, truths);
        return truths;
      case Form::contained:
        require(tree.operands[1], types[1], lists);
        return truths;
      default:
        return is_comparison(tree.form) ? comparison(tree, types[0], types[1]) : calculation(tree, types);
    }
  }

  Types comparison(const Tree& tree, Types left, Types right) {
    if ((left & right) == Types{}) {
      complain(tree, fmt::format("cannot compare {} with {}", describe(left), describe(right)));
    }
    return truths;
  }

  Types calculation(const Tree& tree, std::span<const Types> types) {
    if (types[0] == dates && tree.form == Form::subtract && types[1] == dates) {
      return numbers;
    }
    if (types[0] == dates && (tree.form == Form::add || tree.form == Form::subtract)) {
      require(tree.operands[1], types[1], tree.form == Form::add ? numbers : numbers | dates);
      return types[1] == numbers ? dates : numbers | dates;
    }
    require_all(tree, types, numbers);
    return types[0].has(Type::date) && tree.operands.size() == 2 ? numbers | dates : numbers;
  }

  void require_all(const Tree& tree, std::span<const Types> types, Types wanted) {
    for (std::size_t n = 0; n < types.size(); ++n) {
      require(tree.operands[n], types[n], wanted);
    }
  }

  void require(const Tree& tree, Types types, Types wanted) {
    if ((types & wanted) == Types{}) {
      scope_->report(scope_->source.error(
          tree.begin, fmt::format("this is {}, where {} is needed", describe(types), describe(wanted))));
    }
  }

  void complain(const Tree& tree, std::string message) {
    scope_->report(scope_->source.error(tree.offset, std::move(message)));
  }

  Scope* scope_;
  Code code_;
};

}  // namespace

std::string describe(Types types) {
  constexpr std::array<std::string_view, 8> nouns{"nothing",  "a truth value", "text",     "a date",
                                                  "an event", "a list",        "a number", "an entity"};
  std::vector<std::string_view> held;
  for (std::size_t type = 1; type < nouns.size(); ++type) {
    if (types.has(static_cast<Type>(type))) {
      held.push_back(nouns[type]);
    }
  }
  return held.empty() ? std::string{nouns[0]} : fmt::format("{}", fmt::join(held, " or "));
}

Code compile(const Tree& tree, Scope& scope, Types wanted) { return Compiler{scope}.run(tree, wanted); }

std::vector<std::string> path_of(const Tree& tree) {
  if (tree.form == Form::name) {
    return {tree.text};
  }
  std::vector<std::string> path = tree.form == Form::member ? path_of(tree.operands[0]) : std::vector<std::string>{};
  if (!path.empty()) {
    path.push_back(tree.text);
  }
  return path;
}

}  // namespace hearsay::expr
