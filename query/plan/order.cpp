#include <algorithm>

#include "query/plan/planner.h"

namespace hearsay::sift {
namespace {

/// Whether the atom takes no searching, so that it may as well run as soon as it can.
bool is_instant(const Atom& atom) {
  return atom.as<EqualAtom>() != nullptr || atom.as<ComputeAtom>() != nullptr || atom.as<PropertyAtom>() != nullptr ||
         atom.as<OrderAtom>() != nullptr;
}

/// `unless E between ?from and ?to`, however it was spelled.
struct Gap {
  const Atom* blocker = nullptr;
  Slot from = Slot::none;
  Slot to = Slot::none;
};

std::optional<Gap> as_gap(const Atom& atom) {
  if (atom.as<NotAtom>() == nullptr || atom.groups[0].size() != 3) {
    return std::nullopt;
  }
  const Body& body = atom.groups[0];
  const auto blocker = std::ranges::find_if(body, [](const Atom& inner) { return inner.as<EventAtom>() != nullptr; });
  if (blocker == body.end() || atom.needs.has(blocker->as<EventAtom>()->event)) {
    return std::nullopt;
  }
  const Slot event = blocker->as<EventAtom>()->event;
  Gap gap{&*blocker};
  for (const Atom& inner : body) {
    if (const auto* order = inner.as<OrderAtom>(); order != nullptr && !order->window) {
      gap.from = order->later == event ? order->earlier : gap.from;
      gap.to = order->earlier == event ? order->later : gap.to;
    }
  }
  const bool is_gap = atom.needs.has(gap.from) && atom.needs.has(gap.to) &&
                      std::ranges::count(blocker->as<EventAtom>()->terms, event, &FieldTerm::value) == 0;
  return is_gap ? std::optional{gap} : std::nullopt;
}

}  // namespace

Planner::Draft Planner::start(const Body& body, const Slots& bound, double rows) {
  Draft draft{.bound = bound, .rows = rows};
  for (const Atom& atom : body) {
    const auto* order = atom.as<OrderAtom>();
    const bool is_range = order != nullptr && (!order->window || tables_->calendar.is_contiguous(*order->window));
    if (order != nullptr) {
      draft.edges.push_back({order->earlier, order->later, true, is_range ? order->window : std::nullopt, &atom});
    }
    if (!is_range) {
      draft.waiting.push_back(&atom);
    }
  }
  settle(draft);
  return draft;
}

/// Greedy choices are good once something is bound, so it is the first that is worth trying several ways.
Planner::Draft Planner::best_order(Draft draft) {
  constexpr std::size_t most_tries = 6;
  constexpr std::size_t most_atoms_to_try = 60;
  std::vector<Option> firsts = options(draft);
  std::ranges::stable_sort(firsts, {}, &Option::score);
  firsts.resize(std::min(firsts.size(), draft.waiting.size() > most_atoms_to_try ? 1 : most_tries));
  std::optional<Draft> best;
  for (Option& first : firsts) {
    Draft trial = draft;
    place(std::move(first), trial);
    complete(trial);
    if (!best || trial.cost < best->cost) {
      best = std::move(trial);
    }
  }
  invariant(best || draft.waiting.empty(), "a body that was checked can be ordered");
  return best ? std::move(*best) : std::move(draft);
}

void Planner::complete(Draft& draft) {
  for (settle(draft); !draft.waiting.empty(); settle(draft)) {
    std::vector<Option> next = options(draft);
    invariant(!next.empty(), "a body that was checked can be ordered");
    place(std::move(*std::ranges::min_element(next, {}, &Option::score)), draft);
  }
}

/// Places whatever is instant.
void Planner::settle(Draft& draft) {
  for (std::size_t placed = SIZE_MAX; std::exchange(placed, draft.stages.size()) != draft.stages.size();) {
    for (const Edge& edge : std::vector{draft.edges}) {
      if (is_known(edge.earlier, draft.bound) && is_known(edge.later, draft.bound)) {
        const Stage stage{.action = Stage::Action::compare,
                          .subject = edge.later,
                          .limits = {{edge.earlier, false, edge.is_strict, edge.window}},
                          .clauses = edge.atom->clauses};
        place({stage, costs_.of(stage)}, draft);
      }
    }
    std::erase_if(draft.edges, [&](const Edge& edge) {
      return is_known(edge.earlier, draft.bound) && is_known(edge.later, draft.bound);
    });
    for (const Atom* atom : std::vector{draft.waiting}) {
      if (is_instant(*atom) && is_ready(*atom, draft.bound, effort_)) {
        place(option(*atom, draft), draft);
      }
    }
  }
}

/// Once one end of an `unless … between` is known, the nearest blocking event bounds the search for the other.
void Planner::raise_barriers(Draft& draft) {
  for (const Atom* atom : std::vector{draft.waiting}) {
    const std::optional<Gap> gap = as_gap(*atom);
    if (!gap || draft.bound.has(gap->from) == draft.bound.has(gap->to) ||
        !draft.bound.covers(gap->blocker->mentions & atom->needs)) {
      continue;
    }
    const bool looks_back = draft.bound.has(gap->to);
    const Slot barrier = gap->blocker->as<EventAtom>()->event;
    const Stage stage{.action = Stage::Action::barrier,
                      .atom = gap->blocker,
                      .known = gap->blocker->mentions & atom->needs,
                      .fresh = {barrier},
                      .subject = barrier,
                      .limits = {{looks_back ? gap->to : gap->from, looks_back}},
                      .clauses = atom->clauses,
                      .rows_in = draft.rows};
    std::erase(draft.waiting, atom);
    place({stage, costs_.of(stage)}, draft);
    draft.edges.push_back({looks_back ? barrier : gap->to, looks_back ? gap->from : barrier, false, {}, atom});
  }
}

std::vector<Planner::Option> Planner::options(Draft& draft) {
  const auto gather = [&] {
    std::vector<Option> all;
    for (const Atom* atom : draft.waiting) {
      if (is_ready(*atom, draft.bound, effort_)) {
        all.push_back(option(*atom, draft));
      }
    }
    return all;
  };
  const std::size_t waiting = draft.waiting.size();
  std::vector<Option> all = gather();
  // A barrier costs a look-up, so any test that is ready goes first.
  if (std::ranges::none_of(all,
                           [](const Option& one) { return one.stage.fresh.empty() && one.estimate.fanout < 0.5; })) {
    raise_barriers(draft);
  }
  return waiting == draft.waiting.size() ? all : gather();
}

Planner::Option Planner::option(const Atom& atom, const Draft& draft) {
  effort_.spend(16 + draft.edges.size());
  Stage stage{.atom = &atom, .known = atom.mentions & draft.bound, .clauses = atom.clauses, .rows_in = draft.rows};
  stage.fresh = (atom.as<ChoiceAtom>() != nullptr ? atom.mentions : atom.binds) - draft.bound;
  if (const auto* event = atom.as<EventAtom>(); event != nullptr && !is_known(event->event, draft.bound)) {
    stage.subject = event->event;
  } else if (const auto* link = atom.as<CausalAtom>()) {
    const bool has_effect = is_known(link->effect, draft.bound);
    stage.subject =
        has_effect == is_known(link->cause, draft.bound) ? Slot::none : (has_effect ? link->cause : link->effect);
  }
  if (stage.subject != Slot::none) {
    stage.limits = limits_on(stage.subject, draft);
  }
  if (const auto* fact = atom.as<FactAtom>(); fact != nullptr && stage.fresh.has(fact->spell)) {
    stage.limits = limits_on_spell(fact->spell, draft);
  }
  const Estimate estimate = atom.as<ChoiceAtom>() != nullptr ? estimate_choice(stage) : costs_.of(stage);
  constexpr double work_after_each_row = 8;
  return {std::move(stage), estimate,
          estimate.fanout * work_after_each_row + estimate.work + estimate.avoidable / draft.rows};
}

Estimate Planner::estimate_choice(const Stage& stage) {
  const auto [entry, is_new] = choices_.try_emplace({stage.atom, stage.known}, Estimate{0, 0});
  for (std::size_t n = 0; is_new && n < stage.atom->groups.size(); ++n) {
    Draft draft = start(stage.atom->groups[n], stage.known, stage.rows_in);
    complete(draft);
    entry->second.fanout += draft.rows / stage.rows_in;
    entry->second.work += std::min(draft.cost / stage.rows_in, 4 * (draft.rows / stage.rows_in + 1));
    entry->second.reading += draft.cost / 2;
  }
  Estimate estimate = entry->second;
  estimate.fanout = (stage.atom->binds - stage.known).empty() ? std::min(estimate.fanout, 0.9) : estimate.fanout;
  return estimate;
}

std::vector<Limit> Planner::limits_on(Slot event, const Draft& draft) {
  std::vector<Limit> limits = limits_on_side(event, false, draft);
  std::ranges::copy(limits_on_side(event, true, draft), std::back_inserter(limits));
  return limits;
}

/// Follows the edges from an event to those that are known. Through one that is not, only the order carries.
std::vector<Limit> Planner::limits_on_side(Slot event, bool is_upper, const Draft& draft) {
  std::vector<Limit> limits;
  std::vector<Slot> reached{event};
  for (std::size_t n = 0; n < reached.size(); ++n) {
    constexpr std::size_t edges_per_unit = 32;
    effort_.spend(draft.edges.size() / edges_per_unit);
    for (const Edge& edge : draft.edges) {
      const auto [own, other] = is_upper ? std::pair{edge.earlier, edge.later} : std::pair{edge.later, edge.earlier};
      if (own != reached[n]) {
        continue;
      }
      if (is_known(other, draft.bound)) {
        limits.push_back({other, is_upper, edge.is_strict, n == 0 ? edge.window : std::nullopt});
      } else if (std::ranges::count(reached, other) == 0) {
        reached.push_back(other);
      }
    }
  }
  return limits;
}

/// An upper limit on a spell's start and a lower limit on its end both narrow the search for it.
std::vector<Limit> Planner::limits_on_spell(Slot spell, const Draft& draft) {
  std::vector<Limit> limits;
  for (const Atom* atom : draft.waiting) {
    const auto* property = atom->as<PropertyAtom>();
    if (property == nullptr || property->owner != spell) {
      continue;
    }
    const bool is_start = property->property == Property::start || property->property == Property::opens;
    const bool is_event = is_start || property->property == Property::end || property->property == Property::closes;
    if (is_event && is_known(property->value, draft.bound)) {
      limits.insert(limits.end(), {{property->value, true, false}, {property->value, false, false}});
    }
    for (const Limit& limit : limits_on_side(property->value, is_start, draft)) {
      limits.push_back({limit.other, limit.is_upper, false});
    }
  }
  return limits;
}

void Planner::place(Option option, Draft& draft) const {
  constexpr double fewest_rows = 1e-3;
  constexpr double most_rows = 1e30;
  Stage& stage = option.stage;
  if (stage.action == Stage::Action::atom && stage.subject != Slot::none) {
    // Its range has taken in the edges between it and what is known.
    std::erase_if(draft.edges, [&](const Edge& edge) {
      const bool is_taken = (edge.earlier == stage.subject && is_known(edge.later, draft.bound)) ||
                            (edge.later == stage.subject && is_known(edge.earlier, draft.bound));
      if (is_taken && std::ranges::count(stage.clauses, edge.atom->clauses[0]) == 0) {
        stage.clauses.push_back(edge.atom->clauses[0]);
      }
      return is_taken;
    });
  }
  if (stage.action == Stage::Action::atom) {
    draft.bound |= stage.atom->binds;
    std::erase(draft.waiting, stage.atom);
  } else {
    draft.bound |= stage.fresh;
  }
  const Estimate& estimate = option.estimate;
  stage.rows_in = draft.rows;
  stage.rows_out = std::clamp(draft.rows * estimate.fanout, fewest_rows, most_rows);
  draft.cost += estimate.reading + estimate.avoidable + draft.rows * estimate.work + stage.rows_out;
  draft.rows = stage.rows_out;
  draft.stages.push_back(std::move(stage));
}

}  // namespace hearsay::sift
