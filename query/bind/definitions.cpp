#include <fmt/format.h>

#include <numeric>

#include "query/bind/binder.h"

namespace hearsay::sift {

void Binder::check(const Declaration& declaration) {
  const std::size_t atoms_before = atom_count_;
  calls_.circle_of(declaration);
  if (declaration.is_fact) {
    defined_fact(declaration);
  } else {
    Body body;
    Site site{.script = declaration.script, .body = &body, .tells = true};
    const std::vector<Slot> parameters = fresh_parameters(declaration);
    write_out_as_given(declaration, parameters, {}, site);
    wire(body, {}, std::exchange(program_->wanted, {}) | Slots{parameters}, *program_, effort_);
    program_->tellings.clear();
    program_->notables.clear();
  }
  atom_count_ = atoms_before;
}

std::vector<Slot> Binder::fresh_parameters(const Declaration& declaration) {
  std::vector<Slot> slots;
  slots.reserve(declaration.parameters.size());
  for (const Name& parameter : declaration.parameters) {
    slots.push_back(fresh(parameter.text, {declaration.script, parameter.offset}));
  }
  return slots;
}

void Binder::lower_call(const Call& call, Site& site) {
  const Callee& callee = names_.callee(*site.script, call);
  const Name& name = call.names[0];
  const std::vector<Sort> sorts = inference_.parameters(callee, call);
  std::vector<Slot> arguments;
  for (std::size_t n = 0; n < sorts.size(); ++n) {
    arguments.push_back(slot_for(call.arguments[n].value, sorts[n], site));
  }
  const Slot label = call.label ? site.scope.at(call.label->text).slot : Slot::none;
  const bool names_spell = call.label && !call.is_chain;
  When when = names_spell ? When{Tense::ever} : site.when;
  when = call.timing.tense == Tense::present ? when : time_of(call.timing.tense, call.timing.when, site);
  if (call.is_chain) {
    if (arguments.size() < 2) {
      throw site.error(name.offset,
                       fmt::format("a chain leads from one argument to another, and '{}' has not two", name.text));
    }
    const std::size_t step = routine(callee, arguments.size(), when.tense, site);
    add(CallAtom{step, arguments, when, witness(site), true, label}, site);
    return;
  }
  const bool has_spells = callee.fact ? facts_->catalog()[callee.fact].has_spells()
                                      : callee.declaration != nullptr && callee.declaration->is_fact;
  if (names_spell && !has_spells) {
    throw site.error(call.label->offset, fmt::format("'{}' has no spells for ?{} to name", name.text, call.label->text),
                     "Only an event, a fact that holds for spells, or a chain takes a label.");
  }
  apply(callee, arguments, when, label, site);
}

void Binder::apply(const Callee& callee, const std::vector<Slot>& arguments, When when, Slot spell, Site& site) {
  if (callee.entity_type != EntityType{}) {
    add(EntityAtom{callee.entity_type, arguments[0]}, site);
  } else if (callee.declaration != nullptr && !callee.declaration->is_fact) {
    apply_pattern(*callee.declaration, arguments, when, site);
  } else if (callee.fact && !facts_->catalog()[callee.fact].has_spells()) {
    if (when.tense == Tense::ever || when.tense == Tense::during) {
      throw site.clause.error(
          fmt::format("'{}' has a value at a date, but no spells", facts_->catalog()[callee.fact].name),
          "Ask for it 'at' an event or a date.");
    }
    add(FactAtom{.stored = callee.fact, .arguments = arguments, .when = when}, site);
  } else {
    const std::size_t defined = callee.fact ? 0 : defined_fact(*callee.declaration);
    add(FactAtom{callee.fact, defined, arguments, when, spell, witness(site), witness(site)}, site);
  }
}

void Binder::apply_pattern(const Declaration& pattern, const std::vector<Slot>& arguments, When when, Site& site) {
  // Its `tell` may use any of its variables, so even a recursive pattern is then written out once.
  const bool is_told = site.tells && (!pattern.story.tell.empty() || !pattern.story.notable.empty());
  if (!calls_.circle_of(pattern).is_recursive || is_told) {
    return write_out(pattern, arguments, when, site);
  }
  const std::size_t called = routine({.declaration = &pattern}, arguments.size(), when.tense, site);
  add(CallAtom{called, arguments, when, witness(site)}, site);
}

/// A symmetric pattern's body is written once, over variables that take its arguments in any order.
void Binder::write_out(const Declaration& pattern, std::vector<Slot> arguments, When when, Site& site) {
  for (const auto& [first, count] : pattern.symmetries) {
    const std::vector<Slot> given(arguments.begin() + first, arguments.begin() + first + count);
    for (std::size_t n = first; n < first + count; ++n) {
      arguments[n] = fresh(pattern.parameters[n].text, {pattern.script, pattern.parameters[n].offset});
    }
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), first);
    std::vector<Body> ways;
    do {
      Site way{.body = &ways.emplace_back(), .clause = site.clause};
      for (std::size_t n = 0; n < count; ++n) {
        add(EqualAtom{given[n], arguments[order[n]]}, way);
      }
    } while (std::ranges::next_permutation(order).found);
    add(ChoiceAtom{}, site).groups = std::move(ways);
  }
  write_out_as_given(pattern, arguments, when, site);
}

void Binder::write_out_as_given(const Declaration& pattern, const std::vector<Slot>& arguments, When when,
                                Site& caller) {
  const Story& story = pattern.story;
  Site site{
      .script = pattern.script,
      .body = caller.body,
      .when = when,
      .witnesses = caller.witnesses,
      .tells = caller.tells && story.tell.empty() && story.notable.empty() && !calls_.circle_of(pattern).is_recursive,
      .is_optional = caller.is_optional};
  for (std::size_t n = 0; n < arguments.size(); ++n) {
    site.scope[pattern.parameters[n].text].slot = arguments[n];
  }
  lower(story.clauses, site);
  if (caller.tells) {
    remark(story, site);
  }
}

std::size_t Binder::routine(const Callee& callee, std::size_t arity, Tense tense, const Site& caller) {
  const auto [entry, is_new] =
      routines_.try_emplace({callee.declaration, callee.fact, tense}, program_->routines.size());
  if (!is_new) {
    return entry->second;
  }
  Routine& made = program_->routines.emplace_back();
  made.when = tense == Tense::at || tense == Tense::during ? fresh() : Slot::none;
  Slots witnesses;
  Site site{.script = caller.script, .body = &made.body, .clause = caller.clause, .witnesses = &witnesses};
  if (callee.declaration != nullptr) {
    made.name = callee.declaration->name.text;
    made.circle = calls_.circle_of(*callee.declaration).number;
    made.parameters = fresh_parameters(*callee.declaration);
  } else {
    made.name = facts_->catalog()[callee.fact].name;
    std::generate_n(std::back_inserter(made.parameters), arity, [&] { return fresh(); });
  }
  if (callee.declaration != nullptr && !callee.declaration->is_fact) {
    write_out(*callee.declaration, made.parameters, {tense, made.when}, site);
  } else {
    apply(callee, made.parameters, {tense, made.when}, Slot::none, site);
  }
  wire(made.body, {made.when}, Slots{made.parameters}, *program_, effort_);
  made.witnesses.assign(witnesses.begin(), witnesses.end());
  return entry->second;
}

std::size_t Binder::defined_fact(const Declaration& fact) {
  const auto [entry, is_new] = defined_facts_.try_emplace(&fact, program_->facts.size());
  if (is_new) {
    DefinedFact& made = program_->facts.emplace_back(DefinedFact{fresh_parameters(fact), fresh()});
    for (const Clause& clause : fact.story.clauses) {
      made.from.push_back(boundary(fact, clause, made, false));
    }
    for (const Clause& clause : fact.until) {
      made.until.push_back(boundary(fact, clause, made, true));
    }
  }
  return entry->second;
}

DefinedFact::Boundary Binder::boundary(const Declaration& fact, const Clause& clause, const DefinedFact& defined,
                                       bool ends) {
  DefinedFact::Boundary made;
  Site site{.script = fact.script, .body = &made.body, .clause = {fact.script, clause.begin, clause.end}};
  const std::vector<Sort> sorts = inference_.parameters({.declaration = &fact}, {});
  for (std::size_t n = 0; n < sorts.size(); ++n) {
    site.scope[fact.parameters[n].text] = {defined.parameters[n], sorts[n]};
  }
  enter(clause.calls[0], site);
  made.event = lower_event(clause.calls[0], site);
  const Slots parameters{defined.parameters};
  if (ends) {
    order(defined.start, made.event, {}, site);
  }
  wire(made.body, ends ? parameters | Slots{defined.start} : Slots{}, parameters | Slots{made.event}, *program_,
       effort_);
  return made;
}

}  // namespace hearsay::sift
