#include "query/run/spell_shelf.h"

#include <deque>
#include <numeric>

#include "query/run/ports.h"

namespace hearsay::sift {

SpellIndex::SpellIndex(std::shared_ptr<const SpellTable> spells, const KeyColumns& columns, EventId last,
                       Budget& budget)
    : table(std::move(spells)), keys(columns.size(), budget), starts(&budget), rows(&budget), latest_ends(&budget) {
  Buffer<std::uint32_t> groups{&budget};
  for (std::size_t row = 0; row < table->spells.size() && table->spells[row].start <= last; ++row) {
    const std::span<const Value> arguments = table->arguments(row);
    groups.push_back(keys.insert([&](std::size_t position) { return arguments[columns[position]]; }).number);
  }
  starts = groups_to_places(groups, keys.size(), budget);
  rows.resize(groups.size());
  latest_ends.resize(groups.size());
  for (std::uint32_t row = 0; row < groups.size(); ++row) {
    rows[groups[row]] = row;
    latest_ends[groups[row]] = table->spells[row].end;
  }
  for (std::uint32_t key = 0; key < keys.size(); ++key) {
    for (std::uint32_t place = starts[key] + 1; place < starts[key + 1]; ++place) {
      latest_ends[place] = std::max(latest_ends[place], latest_ends[place - 1]);
    }
  }
}

bool covers(const FactRequest& wide, const FactRequest& narrow) {
  return wide.fact == narrow.fact && wide.first <= narrow.first && wide.last >= narrow.last &&
         std::ranges::equal(wide.arguments, narrow.arguments,
                            [](Value any, Value one) { return !any.present() || any == one; });
}

const SpellIndex& SpellShelf::index(const FactAtom& fact, const FactRequest& request, const KeyColumns& columns) {
  const std::shared_ptr<const SpellTable> spells = table(fact, request);
  return indexes_.try_emplace({spells.get(), columns}, spells, columns, machine_->calendar.now().last, machine_->budget)
      .first->second;
}

std::shared_ptr<const SpellTable> SpellShelf::table(const FactAtom& fact, const FactRequest& request) {
  const Facts& facts = *machine_->tables.facts;
  const auto charged = [&](std::shared_ptr<const SpellTable> made) {
    const std::size_t bytes = made->spells.size() * sizeof(Spell) + made->cells.size() * sizeof(Value);
    machine_->budget.charge(bytes);
    charged_bytes_ += bytes;
    return made;
  };
  if (!fact.stored) {
    if (!defined_.contains(fact.defined)) {
      defined_[fact.defined] =
          charged(std::make_shared<const SpellTable>(work_out(machine_->program.facts[fact.defined])));
    }
    return defined_[fact.defined];
  }
  if (!facts.catalog()[fact.stored].on_demand) {
    return facts.spells({fact.stored});
  }
  const auto known = std::ranges::find_if(traced_, [&](const auto& traced) { return covers(traced.first, request); });
  return known != traced_.end() ? known->second : traced_.emplace_back(request, charged(facts.spells(request))).second;
}

SpellTable SpellShelf::work_out(const DefinedFact& fact) {
  Machine& machine = *machine_;
  const Slots parameters{fact.parameters};
  const SlotKey arguments{machine, fact.parameters};

  Buffer<EventId> events{&machine.budget};
  Buffer<Value> values{&machine.budget};
  for (const DefinedFact::Boundary& from : fact.from) {
    Sink gather{[&] {
      events.push_back(machine[from.event].event());
      arguments.save(values);
      return true;
    }};
    Pipeline{machine, machine.planner.kept_plan(from.body, {}, {parameters | Slots{from.event}}), gather}.run();
  }
  Buffer<std::uint32_t> order(events.size(), &machine.budget);
  std::iota(order.begin(), order.end(), 0);
  if (!std::ranges::is_sorted(events)) {
    std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return events[row]; });
  }

  std::deque<Probe> ends;
  for (const DefinedFact::Boundary& until : fact.until) {
    const Demand first_match{.distinguishing = {until.event}, .calls = static_cast<double>(events.size()) + 1};
    ends.emplace_back(machine, machine.planner.kept_plan(until.body, parameters | Slots{fact.start}, first_match));
  }
  SpellTable table{.arity = fact.parameters.size()};
  KeySet subjects{table.arity, machine.budget};
  Buffer<EventId> open_until{&machine.budget};
  for (const std::uint32_t row : order) {
    const std::span<const Value> its_values = std::span{values}.subspan(row * table.arity, table.arity);
    const std::uint32_t subject = subjects.insert(key_at(its_values.data())).number;
    open_until.resize(subjects.size());
    if (open_until[subject] > events[row]) {
      continue;
    }
    arguments.restore(its_values.data());
    machine[fact.start] = events[row];
    Spell spell{events[row]};
    for (std::size_t n = 0; n < ends.size(); ++n) {
      spell.end = ends[n].finds() ? std::min(spell.end, machine[fact.until[n].event].event()) : spell.end;
    }
    open_until[subject] = spell.end;
    table.spells.push_back(spell);
    table.cells.insert(table.cells.end(), its_values.begin(), its_values.end());
  }
  return table;
}

}  // namespace hearsay::sift
