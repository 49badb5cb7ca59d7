#include <fmt/format.h>

#include "query/bind/binder.h"

namespace hearsay::sift {
namespace {

/// An import's events may have only dates.
bool lacks_steps(const History& history) {
  const auto has_step = [](Time time) { return time.step != Time::no_step; };
  const std::optional<Time> first = history.head().first_timestep;
  return first && !has_step(*first) && std::ranges::none_of(history.timeline().times, has_step);
}

}  // namespace

Binder::Binder(const Facts& facts, const Glossary& glossary, Program& program)
    : facts_(&facts),
      program_(&program),
      names_(facts, glossary),
      calls_(glossary),
      inference_(facts.catalog(), names_, calls_, effort_) {}

Atom& Binder::add(decltype(Atom::what) what, Site& site) {
  constexpr std::size_t most_atoms = 2000;
  if (++atom_count_ > most_atoms) {
    throw site.clause.error(fmt::format(
        "with its patterns written out, this query is past the limit of {} clauses and values", most_atoms));
  }
  effort_.spend(16);
  return site.body->emplace_back(Atom{.what = std::move(what), .clauses = {site.clause}});
}

void Binder::declare(const std::string& name, std::size_t offset, Site& site) {
  Binding& binding = site.scope[name];
  if (binding.slot == Slot::none) {
    binding.slot = fresh(name, {site.script, offset});
    if (site.tally != nullptr) {
      site.tally->counted.add(binding.slot);
    }
  }
}

Slot Binder::witness(Site& site) {
  if (site.witnesses == nullptr) {
    return Slot::none;
  }
  const Slot slot = fresh();
  site.witnesses->add(slot);
  return slot;
}

void Binder::lower(const Group& group, Site& site) {
  const Descent descent{depth_, {site.script, group.front().begin}};
  enter(group, site);
  for (const Clause& clause : group) {
    site.clause = {site.script, clause.begin, clause.end};
    lower(clause, site);
  }
}

void Binder::lower(const Clause& clause, Site& site) {
  using Shape = Clause::Shape;
  switch (clause.shape) {
    case Shape::calls:
      return lower_sequence(clause, site);
    case Shape::condition:
      return lower_condition(clause.operands[0], site);
    case Shape::before:
    case Shape::after: {
      const Slot left = value(clause.operands[0], Sort::of(Type::event), site).slot;
      const Slot right = value(clause.operands[1], Sort::of(Type::event), site).slot;
      return clause.shape == Shape::before ? order(left, right, clause.within, site)
                                           : order(right, left, clause.within, site);
    }
    case Shape::during:
      return place_within(value(clause.operands[0], Sort::of(Type::event), site).slot, clause.operands[1], site);
    case Shape::causes:
    case Shape::leads_to:
      return lower_causal(clause, site);
    case Shape::negation: {
      Body body;
      Site inner = site.inner(body);
      lower(clause.groups[0], inner);
      return add(NotAtom{}, site).groups.push_back(std::move(body));
    }
    case Shape::choice:
      return lower_choice(clause, site);
    default:
      return lower_unless(clause, site);
  }
}

void Binder::order(Slot earlier, Slot later, const std::optional<Within>& within, Site& site) {
  if (within && within->window.unit != Unit::steps && facts_->catalog().clock != Clock::calendar) {
    throw site.error(within->offset, "this history counts steps, and has no calendar",
                     fmt::format("Try 'within {} steps'.", within->window.count));
  }
  if (within && within->window.unit == Unit::steps && !site.script->is_stock && lacks_steps(facts_->history())) {
    throw site.error(within->offset, "this history's events have dates, and no steps",
                     fmt::format("Try 'within {} days'.", within->window.count));
  }
  add(OrderAtom{earlier, later, within ? std::optional{within->window} : std::nullopt}, site);
}

void Binder::lower_sequence(const Clause& clause, Site& site) {
  const Call& first = clause.calls[0];
  if (clause.calls.size() == 1 && is_distinct(first)) {
    return lower_distinct(first, site);
  }
  if (clause.calls.size() == 1 && !names_.callee(*site.script, first).is_event) {
    return lower_call(first, site);
  }
  std::set<std::string> earlier_variables;
  Slot previous = Slot::none;
  for (const Call& call : clause.calls) {
    site.clause = {site.script, call.begin, call.end};
    const Slot event = lower_event(call, site);
    if (previous != Slot::none) {
      order(previous, event, call.within, site);
    }
    if (call.is_next) {
      lower_next(call, previous, event, earlier_variables, site);
    }
    for_each_variable(call, [&](const Tree& variable) { earlier_variables.insert(variable.text); });
    previous = event;
  }
}

Slot Binder::lower_event(const Call& call, Site& site) {
  const Callee& callee = names_.callee(*site.script, call);
  const Name& name = call.names[0];
  if (!callee.is_event) {
    throw site.error(name.offset, fmt::format("an event is needed here, and '{}' is not one", name.text),
                     "A fact's spell has events: '?s: married(?a, ?b), ?s.start before ?e'.");
  }
  if (call.is_chain) {
    throw site.error(name.offset, "a chain is made of a pattern or a fact, not of events",
                     "Define a pattern of two parameters for one step of it.");
  }
  if (call.timing.tense == Tense::at) {
    throw site.error(call.timing.offset, "an event has its own date, so it takes no 'at'",
                     "Compare ?e.date or ?e.year.");
  }
  EventAtom atom{.kinds = callee.kinds};
  if (call.label) {
    atom.event = site.scope.at(call.label->text).slot;
  } else if (site.tally != nullptr) {
    if (site.tally->unnamed_used == site.tally->unnamed_events.size()) {
      site.tally->unnamed_events.push_back(fresh());
    }
    atom.event = site.tally->unnamed_events[site.tally->unnamed_used++];
    site.tally->counted.add(atom.event);
  } else {
    atom.event = fresh();
  }
  for (const Callee::Field& field : callee.fields) {
    atom.terms.push_back(field.term);
    atom.terms.back().value = argument(field.value, field.sort, site);
  }
  const Slot event = atom.event;
  add(std::move(atom), site);
  if (site.witnesses != nullptr) {
    site.witnesses->add(event);
  }
  if (call.timing.tense == Tense::during) {
    place_within(event, call.timing.when, site);
  }
  return event;
}

void Binder::place_within(Slot event, const Tree& spell, Site& site) {
  const Slot its_spell = time_of(Tense::during, spell, site).slot;
  const Slot opens = fresh();
  const Slot closes = fresh();
  add(PropertyAtom{its_spell, Property::opens, opens}, site);
  add(PropertyAtom{its_spell, Property::closes, closes}, site);
  order(opens, event, {}, site);
  order(event, closes, {}, site);
}

/// The next event is a later one with no other that fits in between. Only the earlier steps say what fits.
void Binder::lower_next(const Call& call, Slot after, Slot chosen, const std::set<std::string>& earlier, Site& site) {
  Body body;
  Site inner = site.inner(body);
  for_each_variable(call, [&](const Tree& variable) {
    if (!earlier.contains(variable.text)) {
      inner.scope[variable.text].slot = Slot::none;
    }
  });
  const Callee& callee = names_.callee(*site.script, call);
  for (const Callee::Field& field : callee.fields) {
    if (field.value.form == Form::variable) {
      declare(field.value.text, field.value.offset, inner);
    }
  }
  EventAtom sooner{.event = fresh(), .kinds = callee.kinds};
  for (const Callee::Field& field : callee.fields) {
    bool is_given = true;
    for_each_variable(field.value, [&](const Tree& variable) {
      is_given = is_given && inner.scope[variable.text].slot != Slot::none;
    });
    sooner.terms.push_back(field.term);
    sooner.terms.back().value = is_given ? argument(field.value, field.sort, inner) : Slot::none;
  }
  order(after, sooner.event, {}, inner);
  order(sooner.event, chosen, {}, inner);
  add(std::move(sooner), inner);
  add(NotAtom{}, site).groups.push_back(std::move(body));
}

void Binder::lower_unless(const Clause& clause, Site& site) {
  std::vector<Slot> ends;
  ends.reserve(clause.operands.size());
  for (const Tree& operand : clause.operands) {
    ends.push_back(value(operand, Sort::of(Type::event), site).slot);
  }
  Body body;
  Site inner = site.inner(body);
  enter(clause.calls[0], inner);
  const Slot blocker = lower_event(clause.calls[0], inner);
  if (clause.shape != Clause::Shape::unless_before) {
    order(ends.front(), blocker, clause.within, inner);
  }
  if (clause.shape != Clause::Shape::unless_after) {
    order(blocker, ends.back(), clause.within, inner);
  }
  add(NotAtom{}, site).groups.push_back(std::move(body));
}

void Binder::lower_causal(const Clause& clause, Site& site) {
  CausalAtom link{.cause = slot_for(clause.operands[0], Sort::of(Type::event), site),
                  .effect = slot_for(clause.operands[1], Sort::of(Type::event), site),
                  .is_path = clause.shape == Clause::Shape::leads_to};
  if (clause.role) {
    const auto* const found = std::ranges::find(role_names, clause.role->text);
    if (found == role_names.end()) {
      throw unknown_name("role", clause.role->text, std::vector<std::string>(role_names.begin(), role_names.end()),
                         Excerpt{site.script, clause.role->offset}.place());
    }
    link.role = static_cast<Role>(found - role_names.begin());
  }
  if (site.witnesses != nullptr) {
    *site.witnesses |= {link.cause, link.effect};
  }
  add(link, site);
}

void Binder::lower_choice(const Clause& clause, Site& site) {
  std::vector<Body> bodies(clause.groups.size());
  const std::size_t used_before = site.tally != nullptr ? site.tally->unnamed_used : 0;
  std::size_t used_after = used_before;
  for (std::size_t n = 0; n < bodies.size(); ++n) {
    Site branch = site;
    if (bodies.size() > 1) {
      branch.body = &bodies[n];
      branch.is_optional = true;
    }
    lower(clause.groups[n], branch);
    if (site.tally != nullptr) {
      used_after = std::max(used_after, site.tally->unnamed_used);
      site.tally->unnamed_used = n + 1 < bodies.size() ? used_before : used_after;
    }
  }
  if (bodies.size() > 1) {
    add(ChoiceAtom{}, site).groups = std::move(bodies);
  }
}

void Binder::lower_distinct(const Call& call, Site& site) {
  if (call.arguments.size() < 2 || call.label || call.is_chain || call.timing.tense != Tense::present) {
    throw site.clause.error("'distinct' takes two or more values, and nothing else");
  }
  for (std::size_t second = 1; second < call.arguments.size(); ++second) {
    const Tree& right = call.arguments[second].value;
    for (std::size_t first = 0; first < second; ++first) {
      lower_condition({.form = Form::unequal, .offset = right.begin, .operands = {call.arguments[first].value, right}},
                      site);
    }
  }
}

}  // namespace hearsay::sift
