#include <algorithm>

#include "query/plan/planner.h"

namespace hearsay::sift {
namespace {

/// For each stage, the slots that matter after it.
std::vector<Slots> live_after(const Plan& stages, Slots live) {
  std::vector<Slots> after(stages.size());
  for (std::size_t n = stages.size(); n-- > 0;) {
    after[n] = live;
    live |= stages[n].known;
    live.add(stages[n].subject);
    for (const Limit& limit : stages[n].limits) {
      live.add(limit.other);
    }
  }
  return after;
}

/// Inside a test that runs for one row at a time, a look-up would have nothing to put off. If it gives only a few
/// rows for each, that matters more than stopping at the first.
bool gathers_rows(const Stage& stage) {
  constexpr double few = 8;
  return stage.may_put_off && stage.rows_in > few && stage.rows_out < few * stage.rows_in;
}

/// Beyond this, stages only decide whether there is a match, and not which.
std::size_t end_of_head(const Plan& stages, const Slots& distinguishing) {
  std::size_t end = stages.size();
  while (end > 0 && (stages[end - 1].fresh & distinguishing).empty() && !gathers_rows(stages[end - 1])) {
    --end;
  }
  return end;
}

/// The end of the shortest run of stages from `first` that sets nothing which matters after it.
std::optional<std::size_t> end_of_test(const Plan& stages, std::size_t first, const std::vector<Slots>& live) {
  Slots set;
  for (std::size_t last = first; last < stages.size() && !gathers_rows(stages[last]); ++last) {
    set |= stages[last].fresh;
    if ((set & live[last]).empty()) {
      return last + 1;
    }
  }
  return std::nullopt;
}

Plan cut_out(Plan& stages, std::size_t begin, std::size_t end) {
  return {std::make_move_iterator(stages.begin() + static_cast<std::ptrdiff_t>(begin)),
          std::make_move_iterator(stages.begin() + static_cast<std::ptrdiff_t>(end))};
}

Stage around(Stage::Action action, Slots slots, Plan inner, double rows) {
  Stage stage{.action = action, .slots = std::move(slots), .rows_in = rows, .rows_out = rows};
  if (!inner.empty()) {
    stage.inner.push_back(std::move(inner));
  }
  return stage;
}

}  // namespace

Plan Planner::plan(const Body& body, const Slots& bound, const Demand& demand) {
  Plan stages = best_order(start(body, bound, demand.calls)).stages;
  const std::vector<Slots> live = live_after(stages, demand.distinguishing);
  Slots set;
  for (std::size_t n = 0; n < stages.size(); ++n) {
    if (stages[n].action == Stage::Action::atom) {
      plan_groups(stages[n], live[n], demand);
      stages[n].may_put_off = demand.circle == 0 && demand.calls <= 1 && costs_.is_rare_look_up(stages[n]);
      stages[n].slots = stages[n].may_put_off ? set : Slots{};
    }
    set |= stages[n].fresh;
  }
  // A recursive call goes on later, from a copy of its slots, so no stage from there on can hold state of its own.
  const auto waiter = std::ranges::find_if(stages, [&](const Stage& stage) {
    return stage.atom != nullptr && waits_for_answers(*stage.atom, demand.circle);
  });
  if (waiter == stages.end()) {
    return shape(std::move(stages), demand);
  }
  const std::size_t before = waiter - stages.begin();
  Plan shaped = before == 0 ? Plan{} : shape(cut_out(stages, 0, before), {live[before - 1], true});
  std::move(waiter, stages.end(), std::back_inserter(shaped));
  return shaped;
}

const Plan& Planner::kept_plan(const Body& body, const Slots& bound, const Demand& demand) {
  const auto known = kept_.find({&body, bound});
  return known != kept_.end() ? known->second
                              : kept_.emplace(std::pair{&body, bound}, plan(body, bound, demand)).first->second;
}

const Plan& Planner::routine_plan(std::size_t routine, std::uint32_t given) {
  constexpr double usual_calls = 1000;
  const Routine& called = program_->routines[routine];
  Slots bound{called.when};
  for (std::size_t n = 0; n < called.parameters.size(); ++n) {
    bound.add((given >> n & 1U) != 0 ? called.parameters[n] : Slot::none);
  }
  return kept_plan(called.body, bound,
                   {Slots{called.parameters}, false, bound.empty() ? 1 : usual_calls, called.circle});
}

std::uint32_t Planner::given_to(const Stage& call) const {
  const CallAtom& atom = *call.atom->as<CallAtom>();
  std::uint32_t given = 0;
  for (std::size_t n = 0; n < atom.arguments.size(); ++n) {
    given |= is_known(atom.arguments[n], call.known) || (atom.is_chain && n > 1) ? 1U << n : 0;
  }
  const bool goes_back = (given & 3U) == 2;
  return atom.is_chain && !goes_back ? (given & ~3U) | 1U : given;
}

bool Planner::waits_for_answers(const Atom& atom, std::size_t circle) const {
  if (const auto* call = atom.as<CallAtom>()) {
    return circle != 0 && program_->routines[call->routine].circle == circle;
  }
  return std::ranges::any_of(atom.groups, [&](const Body& group) {
    return std::ranges::any_of(group, [&](const Atom& inner) { return waits_for_answers(inner, circle); });
  });
}

void Planner::plan_groups(Stage& stage, const Slots& live, const Demand& demand) {
  const Atom& atom = *stage.atom;
  Demand inner{.calls = stage.rows_in, .circle = demand.circle, .stops_at_first = atom.as<NotAtom>() != nullptr};
  if (const auto* event = atom.as<EventAtom>()) {
    stage.first_only = stage.subject != Slot::none && stage.limits.empty() && !live.has(stage.subject);
    extents_[event->event] = tables_->source(atom).table->extent();
  } else if (const auto* fact = atom.as<FactAtom>(); fact != nullptr && extents_.contains(fact->when.slot)) {
    stage.moments = extents_[fact->when.slot];
  } else if (const auto* aggregate = atom.as<AggregateAtom>()) {
    inner.distinguishing = aggregate->counted;
    inner.exactly_once = aggregate->summary != Summary::min && aggregate->summary != Summary::max;
  } else if (atom.as<ChoiceAtom>() != nullptr) {
    inner.distinguishing = stage.fresh & live;
  }
  for (const Body& group : atom.groups) {
    const std::map<Slot, IdRange> extents = extents_;  // What a group learns holds only inside it.
    stage.inner.push_back(plan(group, stage.known, inner));
    extents_ = extents;
  }
}

/// The slots that tell apart the rows which a stage makes of one row. Nothing, if it may repeat itself.
std::optional<Slots> Planner::choices_of(const Stage& stage) const {
  if (stage.action != Stage::Action::atom) {
    return Slots{};
  }
  const auto of_events = [&](const EventAtom& event) {
    const Slots columns{tables_->source(*stage.atom).columns};
    Slots slots{event.event};
    for (const FieldTerm& term : event.terms) {
      slots.add(term.is_many && columns.has(term.value) ? term.value : Slot::none);
    }
    return std::optional{slots & stage.fresh};
  };
  const auto of_fact = [&](const FactAtom& fact) {
    const bool has_many_spells = fact.when.tense == Tense::ever || fact.when.tense == Tense::during;
    const Slots slots = Slots{fact.arguments} | Slots{has_many_spells ? fact.spell : Slot::none};
    return has_many_spells && fact.spell == Slot::none ? std::nullopt : std::optional{slots & stage.fresh};
  };
  return std::visit(Overloaded{of_events, of_fact,
                               [&](const CallAtom& call) { return std::optional{Slots{call.arguments} & stage.fresh}; },
                               [&](const CausalAtom&) { return std::optional{stage.fresh}; },
                               [&](const EntityAtom&) { return std::optional{stage.fresh}; },
                               [](const ChoiceAtom&) { return std::optional<Slots>{}; },
                               [](const auto&) { return std::optional{Slots{}}; }},
                    stage.atom->what);
}

Plan Planner::shape(Plan stages, const Demand& demand) {
  const std::vector<Slots> live = live_after(stages, demand.distinguishing);
  const std::size_t head_end = end_of_head(stages, demand.distinguishing);
  Plan shaped;
  Slots set;
  Slots choices;             // Made since the rows were last thinned.
  bool has_repeats = false;  // Since then, for certain.
  bool may_repeat = false;   // At the end.
  for (std::size_t n = 0; n < stages.size();) {
    effort_.spend(stages.size());
    const std::optional<Slots> own = choices_of(stages[n]);
    const bool branches = !own || !own->empty();
    const std::optional<std::size_t> end = branches ? end_of_test(stages, n, live) : std::nullopt;
    if (end && !(demand.stops_at_first && *end == stages.size())) {
      const double rows = stages[n].rows_in;
      shaped.push_back(
          around(Stage::Action::exists, {}, shape(cut_out(stages, n, *end), {.stops_at_first = true}), rows));
      n = *end;
    } else {
      if (branches && n > 0 && (has_repeats || !live[n - 1].covers(choices))) {
        shaped.push_back(around(Stage::Action::thin, set & live[n - 1], {}, stages[n].rows_in));
        choices = choices & live[n - 1];
        has_repeats = false;
      }
      set |= stages[n].fresh;
      choices |= own.value_or(Slots{});
      has_repeats = has_repeats || !own;
      may_repeat = may_repeat || !own || !demand.distinguishing.covers(*own);
      shaped.push_back(std::move(stages[n++]));
    }
    if (n == head_end && may_repeat && demand.exactly_once) {
      const double rows = shaped.back().rows_out;
      shaped.push_back(around(Stage::Action::distinct, set & demand.distinguishing,
                              shape(cut_out(stages, n, stages.size()), {.stops_at_first = true}), rows));
      break;
    }
  }
  return shaped;
}

}  // namespace hearsay::sift
