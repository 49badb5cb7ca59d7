#include <fmt/format.h>

#include <array>

#include "core/log/notation.h"
#include "query/bind/binder.h"
#include "query/bind/literals.h"

namespace hearsay::sift {
namespace {

/// For an expression whose every name has been replaced by a variable that numbers its meaning.
class SlotScope final : public expr::Scope {
 public:
  SlotScope(const Script& script, Symbols& its_symbols, const std::vector<expr::Meaning>& meanings)
      : Scope(script.source(), its_symbols), meanings_(&meanings) {}

  expr::Meaning resolve(const Tree& name) override { return (*meanings_)[static_cast<std::size_t>(name.number)]; }

 private:
  const std::vector<expr::Meaning>* meanings_;
};

Summary summary_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> summaries{"count", "sum", "mean", "min", "max"};
  return static_cast<Summary>(std::ranges::find(summaries, name) - summaries.begin());
}

/// A slot holds a spell or a chain as a number that follows the plan, and so says only whether two are the same.
bool is_in_vault(Types types) { return types == Types::only(spell_type) || types == Types::only(chain_type); }

bool looks_into_operands(Form form) {
  return form != Form::equal && form != Form::unequal && form != Form::contained && form != Form::list &&
         form != Form::conditional;
}

/// Which side of a comparison to lower first: a variable says the most about the other, and a literal the least.
std::size_t leading_side(const Tree& comparison) {
  const auto rank = [](const Tree& side) { return (side.form == Form::variable ? 1 : 0) - (is_literal(side) ? 1 : 0); };
  return rank(comparison.operands[1]) > rank(comparison.operands[0]) ? 1 : 0;
}

}  // namespace

Slot Binder::fresh(std::string name, Excerpt origin) {
  effort_.spend(64);
  program_->variables.push_back({origin, std::move(name)});
  return Slot{static_cast<std::uint32_t>(program_->variables.size() - 1)};
}

Slot Binder::constant(Value value) {
  Slot& slot = constants_[value.bits()];
  if (slot == Slot::none) {
    slot = fresh();
    (*program_)[slot].constant = value;
  }
  return slot;
}

Slot Binder::argument(const Tree& tree, const Sort& expected, Site& site) {
  return is_wildcard(tree) ? Slot::none : value(tree, expected, site).slot;
}

Slot Binder::slot_for(const Tree& tree, const Sort& expected, Site& site) {
  return is_wildcard(tree) ? fresh() : value(tree, expected, site).slot;
}

Binding Binder::value(const Tree& tree, const Sort& expected, Site& site, Slot into) {
  Binding binding = unchecked_value(tree, expected, site, into);
  if (!binding.sort.fits(expected)) {
    throw site.error(tree.begin,
                     fmt::format("this is {}, where {} is needed", describe(binding.sort), describe(expected)),
                     tree.form == Form::text ? "Only text and names go in quotes." : "");
  }
  if (into != Slot::none && binding.slot != into) {
    add(EqualAtom{into, std::exchange(binding.slot, into)}, site);
  }
  return binding;
}

Binding Binder::unchecked_value(const Tree& tree, const Sort& expected, Site& site, Slot into) {
  if (is_literal(tree)) {
    const Value literal = literal_value(*site.script, tree, expected, *facts_, program_->symbols);
    return {constant(literal),
            literal.type() == Type::entity ? names_.sort_of(literal.entity().type) : Sort::of(literal.type())};
  }
  if (tree.form == Form::variable) {
    const auto found = site.scope.find(tree.text);
    if (found != site.scope.end() && found->second.slot != Slot::none) {
      return found->second;
    }
    std::vector<std::string> known;
    for (const auto& [name, binding] : site.scope) {
      known.push_back(name);
    }
    throw unbound_variable({site.script, tree.offset}, tree.text, known);
  }
  const Slot result = into == Slot::none ? fresh() : into;
  if (is_aggregate(tree)) {
    return aggregate(tree, site, result);
  }
  if (tree.form == Form::member || tree.form == Form::extension) {
    const bool has_time = tree.form == Form::extension;
    return member(has_time ? tree.operands[1] : tree, has_time ? tree.operands.data() : nullptr, site, result);
  }
  expr::Code code = compile(tree, expected, expr::any_type, site);
  const Sort sort{code.types == expr::any_type ? Types{} : code.types};
  add(ComputeAtom{std::move(code), result}, site);
  return {result, sort};
}

Binding Binder::member(const Tree& tree, const Tree* time, Site& site, Slot into) {
  const Binding owner = value(tree.operands[0], {}, site);
  const std::vector<Reading> readings = names_.member(*site.script, tree, owner.sort);
  if (time != nullptr && !readings.back().attribute) {
    throw site.error(time->begin, fmt::format("only an entity's attribute takes 'at', and '{}' is not one", tree.text));
  }
  When when = site.when.tense == Tense::at ? site.when : When{};
  when = time != nullptr ? time_of(Tense::at, *time, site) : when;
  Binding result{into};
  std::vector<Body> ways(readings.size());
  for (std::size_t n = 0; n < readings.size(); ++n) {
    const Reading& reading = readings[n];
    Site way{.body = ways.size() == 1 ? site.body : &ways[n], .clause = site.clause};
    result.sort = either(result.sort, reading.sort);
    if (reading.property) {
      add(PropertyAtom{owner.slot, *reading.property, into, reading.attribute, reading.attribute ? when : When{}}, way);
    } else if (reading.attribute) {
      add(FactAtom{.stored = reading.attribute, .arguments = {owner.slot, into}, .when = when}, way);
    } else {
      FieldTerm term = reading.term;
      term.value = into;
      add(EventAtom{.event = owner.slot, .kinds = reading.kinds, .terms = {term}, .only_reads = true}, way);
    }
  }
  if (ways.size() > 1) {
    add(ChoiceAtom{}, site).groups = std::move(ways);
  }
  return result;
}

Binding Binder::aggregate(const Tree& tree, Site& site, Slot into) {
  const Summary summary = summary_named(tree.text);
  const bool adds = summary == Summary::sum || summary == Summary::mean;
  const Sort operand_sort = adds ? Sort::of(Type::number) : Sort{};
  const Sort sort = inference_.sort_of(*site.script, tree, site.scope);
  if (tree.number < 0) {
    if (!site.has_totals) {
      throw site.error(tree.offset, fmt::format("'{}' needs its clauses here, in braces", tree.text),
                       fmt::format("To use it as a plain word, write `{}`.", tree.text));
    }
    Total total{summary, {}, fresh()};
    if (!tree.operands.empty()) {
      total.operand = formula(tree.operands[0], operand_sort, site.inner(*site.body));
    }
    whole_group_.add(total.result);
    return {program_->totals.emplace_back(std::move(total)).result, sort};
  }
  Body body;
  Tally tally;
  Site inner = site.inner(body);
  inner.tally = &tally;
  lower(site.script->aggregated[static_cast<std::size_t>(tree.number)], inner);
  AggregateAtom atom{summary, tally.counted, Slot::none, into};
  if (!tree.operands.empty()) {
    inner.clause = site.clause;
    // The operand has a slot of its own, so that an outer variable in it is a need of the aggregate.
    const Slot operand = value(tree.operands[0], operand_sort, inner).slot;
    atom.operand = tally.counted.has(operand) ? operand : fresh();
    if (atom.operand != operand) {
      add(EqualAtom{atom.operand, operand}, inner);
    }
    atom.counted = adds ? atom.counted | Slots{atom.operand} : Slots{atom.operand};
  }
  for (const Slot slot : atom.counted) {
    (*program_)[slot].is_kept = true;
  }
  add(std::move(atom), site).groups.push_back(std::move(body));
  return {into, sort};
}

void Binder::lower_condition(const Tree& tree, Site& site) {
  if (tree.form == Form::equal) {
    const std::size_t lead = leading_side(tree);
    const Binding first = value(tree.operands[lead], {}, site);
    value(tree.operands[1 - lead], first.sort, site, first.slot);
  } else {
    add(ComputeAtom{compile(tree, {}, Types::only(Type::truth), site)}, site);
  }
}

expr::Code Binder::compile(const Tree& tree, const Sort& expected, Types wanted, Site& site) {
  std::vector<expr::Meaning> meanings;
  const Tree plain = with_slots(tree, expected, site, meanings);
  SlotScope scope{*site.script, program_->symbols, meanings};
  return expr::compile(plain, scope, wanted);
}

Tree Binder::with_slots(const Tree& tree, const Sort& expected, Site& site, std::vector<expr::Meaning>& meanings) {
  Tree plain{.form = tree.form, .offset = tree.offset, .begin = tree.begin, .end = tree.end, .text = tree.text};
  if (tree.form <= Form::member || tree.form == Form::extension) {
    const Binding binding = value(tree, expected, site);
    plain.form = Form::variable;
    plain.number = static_cast<double>(meanings.size());
    meanings.push_back(
        expr::Meaning::slot(index_of(binding.slot), binding.sort.is_known() ? binding.sort.types : expr::any_type));
    return plain;
  }
  // A bare word or a name takes its meaning from whatever it is compared with.
  std::vector<Sort> expectations(tree.operands.size());
  if (is_comparison(tree.form) || tree.form == Form::contained) {
    const std::size_t lead = tree.form == Form::contained ? 0 : leading_side(tree);
    expectations[1 - lead] = inference_.sort_of(*site.script, tree.operands[lead], site.scope);
  } else if (tree.form == Form::list) {
    std::ranges::fill(expectations, expected);
  }
  if (tree.form == Form::contained && tree.operands[1].form != Form::list) {
    throw site.error(tree.operands[1].begin, "'in' needs a list in square brackets",
                     "A list field gives each of its members, so '?p = ?e.guests' asks whether ?p is one.");
  }
  for (std::size_t n = 0; n < tree.operands.size(); ++n) {
    if (tree.operands[n].form == Form::list && (tree.form != Form::contained || n == 0)) {
      throw site.error(tree.operands[n].begin, "a list can only follow 'in'");
    }
    plain.operands.push_back(with_slots(tree.operands[n], expectations[n], site, meanings));
    if (plain.operands.back().form == Form::variable && looks_into_operands(tree.form) &&
        is_in_vault(meanings.back().types)) {
      throw site.error(tree.operands[n].begin,
                       fmt::format("this is {}, which takes only '=' and '!='", describe(Sort{meanings.back().types})),
                       "Use one of its parts, such as a spell's .start or a chain's .length.");
    }
  }
  return plain;
}

When Binder::time_of(Tense tense, const Tree& when, Site& site) {
  if (tense == Tense::during) {
    return {tense, value(when, Sort::of(spell_type), site).slot};
  }
  if (tense != Tense::at) {
    return {tense};
  }
  if (facts_->catalog().clock == Clock::calendar) {
    return {tense, value(when, {Types::only(Type::event) | Types::only(Type::date)}, site).slot};
  }
  if (when.form != Form::date) {
    return {tense, value(when, {Types::only(Type::event) | Types::only(Type::number)}, site).slot};
  }
  try {
    return {tense,
            constant(Value::of_number(static_cast<double>(parse_time(when.text, Clock::steps, Bound::upper).step)))};
  } catch (const Error& error) {
    throw site.error(when.begin, error.message(), error.hint());
  }
}

Formula Binder::formula(const Tree& tree, const Sort& expected, const Site& site) {
  Formula formula;
  Site inner = site.inner(formula.body);
  inner.clause = {site.script, tree.begin, tree.end};
  inner.has_totals = site.has_totals;
  formula.result = value(tree, expected, inner).slot;
  Slots given = whole_group_ | Slots{site.when.slot};
  for (const auto& [name, binding] : site.scope) {
    given.add(binding.slot);
  }
  wire(formula.body, given, {formula.result}, *program_, effort_);
  Slots mentioned{formula.result};
  for (const Atom& atom : formula.body) {
    mentioned |= atom.mentions;
  }
  formula.inputs = mentioned & given;
  for (const Slot slot : formula.inputs) {
    (*program_)[slot].is_kept = true;
  }
  if (!site.is_optional) {
    program_->wanted |= formula.inputs - whole_group_;
  }
  return formula;
}

}  // namespace hearsay::sift
