#include "core/social/condition.h"

#include <fmt/format.h>

#include "core/people/person.h"

namespace hearsay::social {
namespace {

class ConditionScope final : public expr::Scope {
 public:
  ConditionScope(expr::Source its_source, Symbols& its_symbols, const std::map<std::string, expr::Meaning>& meanings)
      : Scope(its_source, its_symbols), meanings_(&meanings) {}

  expr::Meaning resolve(const expr::Tree& tree) override {
    const std::vector<std::string> path = expr::path_of(tree);
    const std::string name = path.empty() ? tree.text : fmt::format("{}", fmt::join(path, "."));
    if (const auto found = meanings_->find(name); found != meanings_->end()) {
      return found->second;
    }
    const auto known = std::views::keys(*meanings_);
    throw unknown_name("name", name, std::vector<std::string>(known.begin(), known.end()),
                       place_in(source.file, source.text, tree.begin));
  }

 private:
  const std::map<std::string, expr::Meaning>* meanings_;
};

int conjuncts_in(const expr::Tree& tree) {
  return tree.form == expr::Form::logical_and ? conjuncts_in(tree.operands[0]) + conjuncts_in(tree.operands[1]) : 1;
}

}  // namespace

Vocabulary::Vocabulary(Symbols& symbols) : symbols_(&symbols) {
  std::uint32_t which = 0;
  for (const std::string_view name : names_of(Personal{})) {
    add_sides(name, Term::Sort::personal, which, Personal(which) < Personal::adult ? Type::number : Type::truth);
    ++which;
  }
  which = 0;
  for (const std::string_view name : names_of(people::Factor{})) {
    add_sides(name, Term::Sort::factor, which++, Type::number);
  }
  which = 0;
  for (const std::string_view name : names_of(Mutual{})) {
    const Type type = Mutual(which) < Mutual::night ? Type::number : Type::truth;
    meanings_.emplace(name, expr::Meaning::read(Term{Term::Sort::mutual, {}, which++}.key(), Types::only(type)));
  }
}

void Vocabulary::add(const std::string& name, Term term) {
  meanings_.emplace(name, expr::Meaning::read(term.key(), Types::only(Type::truth)));
}

bool Vocabulary::add_personal(std::string_view name, Term::Sort sort, std::uint32_t which) {
  return add_sides(name, sort, which, Type::truth);
}

bool Vocabulary::add_sides(std::string_view name, Term::Sort sort, std::uint32_t which, Type type) {
  const auto add_side = [&](std::string_view prefix, Side side) {
    const auto meaning = expr::Meaning::read(Term{sort, side, which}.key(), Types::only(type));
    return meanings_.emplace(fmt::format("{}.{}", prefix, name), meaning).first->second.key == meaning.key;
  };
  return add_side("actor", Side::actor) && add_side("target", Side::target);
}

Condition Vocabulary::condition_in(const Node& table) const {
  const std::optional<Node> node = table.find("if");
  if (!node) {
    return {};
  }
  Condition condition{.text = node->text()};
  try {
    ConditionScope scope{{"", condition.text}, *symbols_, meanings_};
    const expr::Tree tree = expr::parse(scope.source);
    condition.code = expr::compile(tree, scope, Types::only(Type::truth));
    condition.specificity = conjuncts_in(tree);
  } catch (const Error& error) {
    Place place = node->place();
    place.column += error.place().line == 1 ? error.place().column : 0;
    throw Error{error.message(), error.hint(), place};
  }
  return condition;
}

}  // namespace hearsay::social
