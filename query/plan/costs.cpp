#include "query/plan/costs.h"

#include <cmath>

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
  const double indexing = keys.empty() ? 0 : table.rows() * work_to_index_row;
  const double touched = std::min(1.0, stage.rows_in * std::max(share, 0.01));
  if (stage.action == Stage::Action::barrier) {
    gaps_[event] = 1 / (per_key + 1);
    return {1, work_to_look_up, (reading + indexing) * touched};
  }
  return {per_key * share, work_to_look_up, (reading + indexing) * touched};
}

double Costs::spell_count(const FactAtom& fact) {
  if (!fact.stored) {
    double rows = 0;
    for (const DefinedFact::Boundary& from : program_->facts[fact.defined].from) {
      for (const Atom& atom : from.body) {
        rows += atom.as<EventAtom>() != nullptr ? tables_->source(atom).table->rows() : 0;
      }
    }
    return rows;
  }
  const auto events = static_cast<double>(tables_->facts->history().last_event().number);
  return tables_->facts->catalog()[fact.stored].on_demand
             ? events
             : static_cast<double>(tables_->facts->spells({fact.stored})->spells.size());
}

std::size_t Costs::unknown_among(const Stage& stage, const std::vector<Slot>& slots) const {
  return std::ranges::count_if(slots, [&](Slot slot) { return !is_known(stage, slot); });
}

Estimate Costs::of_fact(const Stage& stage, const FactAtom& fact) {
  const Fact* stored = fact.stored ? &tables_->facts->catalog()[fact.stored] : nullptr;
  const std::size_t unknown = unknown_among(stage, fact.arguments);
  const double spells = spell_count(fact);
  // Folding is dear, and less so for what is already known.
  const double folding = stored != nullptr && stored->on_demand ? spells * static_cast<double>(unknown) : 0;
  if (unknown == 0) {
    return {0.3, work_to_look_up};
  }
  if (unknown == 1 && stored != nullptr && stored->shape != FactShape::relation &&
      !is_known(stage, fact.arguments.back())) {
    return {fact.when.tense == Tense::ever ? 3 : 0.9, work_to_look_up};
  }
  const double rows =
      std::pow(spells, std::pow(static_cast<double>(unknown) / static_cast<double>(fact.arguments.size()), 1.5));
  return {rows * (fact.when.tense == Tense::ever ? 1 : 0.3), work_to_look_up + rows * 0.1, 0, folding};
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
