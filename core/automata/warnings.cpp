#include "core/automata/warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/automata/formulas.h"

namespace hearsay::automata {
namespace {

/// The text in a file, by whether a property could come to hold it or is only tested against it.
class Texts {
 public:
  void gather(const expr::Tree& tree, bool is_tested = false) {
    if (tree.form == expr::Form::text) {
      if (is_tested) {
        tested_.push_back(&tree);
      } else {
        held_.insert(tree.text);
      }
    }
    const bool tests = expr::Form::equal == tree.form || expr::Form::unequal == tree.form ||
                       expr::Form::contained == tree.form || (expr::Form::list == tree.form && is_tested);
    for (const expr::Tree& operand : tree.operands) {
      gather(operand, tests);
    }
  }

  void warn(Problems& problems) {
    const std::vector<std::string> candidates{held_.begin(), held_.end()};
    std::erase_if(tested_, [&](const expr::Tree* text) { return held_.contains(text->text); });
    tested_.resize(std::min(tested_.size(), Problems::most_listed));
    for (const expr::Tree* text : tested_) {
      const std::optional<std::string> nearest = nearest_name(text->text, candidates);
      problems.warn(text->offset, fmt::format("no property ever holds \"{}\"", text->text),
                    nearest ? fmt::format("did you mean \"{}\"?", *nearest) : "");
    }
  }

 private:
  std::set<std::string> held_;
  std::vector<const expr::Tree*> tested_;
};

void warn_of_texts(const syntax::File& file, Problems& problems) {
  Texts texts;
  for (const syntax::Declaration& declaration : file.declarations) {
    for (const syntax::FirstValue& first : declaration.properties) {
      texts.gather(first.value);
    }
  }
  for (const syntax::Statement& statement : file.statements) {
    texts.gather(statement.value);
    if (statement.mind) {
      texts.gather(statement.mind->objective);
      for (const syntax::Assignment& imagined : statement.mind->imagines) {
        texts.gather(imagined.value);
      }
    }
  }
  for (const syntax::Telling& telling : file.tellings) {
    if (telling.value) {
      texts.gather(*telling.value, true);
    }
  }
  texts.warn(problems);
}

/// First values are worked out before there is any entity to go over.
void warn_of_totals(const expr::Tree& first_value, Problems& problems) {
  if (is_total(first_value)) {
    problems.warn(first_value.offset, "a total in a first value is always 0", "let a rule keep the total");
    return;
  }
  for (const expr::Tree& operand : first_value.operands) {
    warn_of_totals(operand, problems);
  }
}

/// A declaration is in use if any entity that inherits it has a rule that reads or sets it.
void warn_of_unused_properties(const Cast& cast) {
  const World& world = cast.world();
  std::set<std::size_t> settled;
  const auto use = [&](const Formula& formula) {
    for (const PropertyId property : formula.reads) {
      settled.insert(cast.origin_of(property).offset);
    }
  };
  for (const Rule& rule : world.rules) {
    settled.insert(cast.origin_of(rule.target).offset);
    use(rule.formula);
    if (rule.plan) {
      use(rule.plan->objective);
    }
  }
  for (const Rule& rule : world.imagined_rules) {
    use(rule.formula);
  }
  for (const PropertyId property : world.properties.ids()) {
    const syntax::Name& name = cast.origin_of(property);
    const bool sentences_read_it = name.text == "name" || name.text == "sex";
    if (!sentences_read_it && settled.insert(name.offset).second) {
      cast.problems().warn(name.offset, fmt::format("unused property '{}'", name.text),
                           "no rule reads it, and none changes it");
    }
  }
}

}  // namespace

void warn_of_slips(const syntax::File& file, const Cast& cast) {
  for (const syntax::Declaration& declaration : file.declarations) {
    if (declaration.is_type && cast.find(declaration.name.text)->kin.empty()) {
      cast.problems().warn(declaration.name.offset, fmt::format("unused type '{}'", declaration.name.text),
                           "no entity is one, so its rules are neither checked nor run");
    }
    for (const syntax::FirstValue& first : declaration.properties) {
      warn_of_totals(first.value, cast.problems());
    }
  }
  warn_of_unused_properties(cast);
  warn_of_texts(file, cast.problems());
}

}  // namespace hearsay::automata
