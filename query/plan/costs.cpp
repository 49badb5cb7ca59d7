#include "query/plan/costs.h"

#include <cmath>
#include <numeric>

namespace hearsay::sift {
namespace {

constexpr double work_to_read_row = 0.5;
constexpr double work_to_index_row = 0.8;
constexpr double work_to_look_up = 2;

}  // namespace

Estimate Costs::of(const Stage& stage) {
  if (stage.action == Stage::Action::compare) {
    return {share_within(stage.limits)};
  }
  const double as_test = stage.fresh.empty() ? 0.4 : 1;
  return std::visit(Overloaded{[&](const EventAtom&) { return of_events(stage); },
                               [&](const CausalAtom& link) { return of_links(stage, link); },
                               [&](const FactAtom& fact) { return of_fact(stage, fact); },
                               [&](const CallAtom& call) { return of_call(stage, call); },
                               [&](const EntityAtom&) { return Estimate{stage.fresh.empty() ? 0.9 : 1000, 0}; },
                               [&](const NotAtom&) { return Estimate{0.5, work_to_look_up * 2}; },
                               [&](const AggregateAtom&) { return Estimate{1, work_to_look_up * 3}; },
                               [&](const auto&) { return Estimate{as_test}; }},
                    stage.atom->what);
}

bool Costs::is_rare_look_up(const Stage& stage) {
  if (stage.action != Stage::Action::atom || stage.atom->as<EventAtom>() == nullptr || stage.subject == Slot::none) {
    return false;
  }
  const EventSource& source = tables_->source(*stage.atom);
  return !source.keys_among(stage.known).empty() &&
         stage.rows_in * events_per_rare_look_up < static_cast<double>(source.table->event_count());
}

double Costs::share_within(const std::vector<Limit>& limits) const {
  double narrowest = 1;
  double sides = 1;
  for (const Limit& limit : limits) {
    if (limit.window) {
      narrowest = std::min(narrowest, tables_->calendar.share(*limit.window));
    } else if (const auto gap = gaps_.find(limit.other); gap != gaps_.end()) {
      narrowest = std::min(narrowest, gap->second);
    }
    // Between two events that are already related is usually a short way.
    sides = limit.is_upper == limits[0].is_upper ? std::min(sides, 0.5) : 0.05;
  }
  return std::min(narrowest, sides);
}

Estimate Costs::of_events(const Stage& stage) {
  const EventSource& source = tables_->source(*stage.atom);
  EventTable& table = *source.table;
  const KeyColumns keys = source.keys_among(stage.known);
  const double per_key = table.rows_per_key(keys);
  const double reading = static_cast<double>(table.event_count()) * work_to_read_row;
  const Slot event = stage.atom->as<EventAtom>()->event;
  if (is_known(stage, event)) {
    const double segments = static_cast<double>(tables_->facts->history().segments().size()) + 1;
    const double fits = std::min(1.0, (per_key + 0.1) / (static_cast<double>(table.event_count()) + 0.1));
    return {fits * 0.5, 1, reading * std::min(1.0, stage.rows_in / segments)};
  }
  const double share = share_within(stage.limits);
  const double indexing = keys.empty() || is_rare_look_up(stage) ? 0 : table.rows() * work_to_index_row;
  const double touched = std::min(1.0, stage.rows_in * std::max(share, 0.01));
  if (stage.action == Stage::Action::barrier) {
    gaps_[event] = 1 / (per_key + 1);
    return {1, work_to_look_up, (reading + indexing) * touched};
  }
  if (!stage.atom->shared.has(event) && !(*program_)[event].is_kept && keys.size() < source.columns.size()) {
    // Nothing reads the event itself, so those with equal values will go on as one.
    const double repeats = table.rows_per_key(source.keys_among(stage.atom->mentions));
    return {per_key / std::max(1.0, repeats), work_to_look_up, (reading + indexing) * touched + table.rows() / 2};
  }
  return {per_key * share, work_to_look_up, (reading + indexing) * touched};
}

/// The spells, at any time, that a look-up by some of a fact's arguments gives.
double Costs::spells_per_key(const FactAtom& fact, const KeyColumns& keys) {
  if (!fact.stored) {
    const DefinedFact& defined = program_->facts[fact.defined];
    Slots bound;
    for (const std::size_t key : keys) {
      bound.add(defined.parameters[key]);
    }
    double rows = 0;
    for (const DefinedFact::Boundary& from : defined.from) {
      const auto event = std::ranges::find_if(
          from.body, [&](const Atom& atom) { return atom.as<EventAtom>() != nullptr && atom.binds.has(from.event); });
      const EventSource& source = tables_->source(*event);
      rows += source.table->rows_per_key(source.keys_among(bound));
    }
    return rows;
  }
  if (tables_->facts->catalog()[fact.stored].on_demand) {
    const double unknown = 1 - static_cast<double>(keys.size()) / static_cast<double>(fact.arguments.size());
    return std::pow(tables_->calendar.now().last.number, std::pow(unknown, 1.5));
  }
  const auto [entry, is_new] = spells_per_key_.try_emplace({fact.stored, keys}, 0);
  if (is_new) {
    const auto table = tables_->facts->spells({fact.stored});
    Census census{keys.size(), tables_->budget};
    for (std::size_t row = 0; row < table->spells.size(); row += Census::stride(table->spells.size())) {
      census.add([&](std::size_t position) { return table->arguments(row)[keys[position]]; });
    }
    entry->second = static_cast<double>(table->spells.size()) * census.chance_of_match();
  }
  return entry->second;
}

std::size_t Costs::unknown_among(const Stage& stage, const std::vector<Slot>& slots) const {
  return std::ranges::count_if(slots, [&](Slot slot) { return !is_known(stage, slot); });
}

Estimate Costs::of_fact(const Stage& stage, const FactAtom& fact) {
  KeyColumns all(fact.arguments.size());
  std::iota(all.begin(), all.end(), 0);
  KeyColumns keys = all;
  std::erase_if(keys, [&](std::size_t position) { return !is_known(stage, fact.arguments[position]); });
  const std::size_t unknown = all.size() - keys.size();
  const Fact* stored = fact.stored ? &tables_->facts->catalog()[fact.stored] : nullptr;
  double rows = spells_per_key(fact, keys);
  // At one moment, at most one spell of the same values holds.
  const bool is_between = std::ranges::count(stage.limits, true, &Limit::is_upper) > 0 &&
                          std::ranges::count(stage.limits, false, &Limit::is_upper) > 0;
  if (fact.when.tense != Tense::ever || is_between || (unknown == 0 && fact.spell == Slot::none)) {
    const bool has_one_value = stored != nullptr && stored->shape != FactShape::relation && unknown == 1 &&
                               !is_known(stage, fact.arguments.back());
    rows = has_one_value ? 0.9 : 0.4 * (unknown == 0 ? 1 : rows / std::max(1.0, spells_per_key(fact, all)));
  }
  // A fold is dear, but less so when it can leave something out.
  const bool folds_all = stored != nullptr && stored->on_demand && keys.empty();
  return {rows, work_to_look_up + rows, 0, folds_all ? spells_per_key(fact, keys) : 0};
}

Estimate Costs::of_links(const Stage& stage, const CausalAtom& link) const {
  const auto events = static_cast<double>(tables_->calendar.now().last.number);
  const double links = link.is_path ? 6 : 1.2;
  const double reading = events * work_to_read_row;
  if (is_known(stage, link.effect)) {
    return {is_known(stage, link.cause) ? 0.01 : links, links, reading};
  }
  return is_known(stage, link.cause) ? Estimate{links, links, reading, events * 2}
                                     : Estimate{events * links, events, reading};
}

Estimate Costs::of_call(const Stage& stage, const CallAtom& call) const {
  const std::size_t unknown = unknown_among(stage, call.arguments);
  if (unknown == 0) {
    return {0.5, 20};
  }
  const double answers = unknown < call.arguments.size() ? 20 : 100'000;
  return {answers, answers * 4};
}

}  // namespace hearsay::sift
