#include "query/run/step.h"

#include <ranges>

namespace hearsay::sift {
namespace {

std::unique_ptr<Step> step_for(const Seat& seat) {
  const Atom* atom = seat.stage.atom;
  if (seat.stage.action == Stage::Action::compare) {
    return value_step(seat);
  }
  if (atom == nullptr || !atom->groups.empty()) {
    return group_step(seat);
  }
  return std::visit(
      Overloaded{[&](const EventAtom&) { return event_step(seat); },
                 [&](const CausalAtom&) { return causal_step(seat); }, [&](const FactAtom&) { return fact_step(seat); },
                 [&](const CallAtom& call) { return call.is_chain ? chain_step(seat) : call_step(seat); },
                 [&](const auto&) { return value_step(seat); }},
      atom->what);
}

}  // namespace

Pipeline::Pipeline(Machine& machine, const Plan& plan, Step& last) : first_(&last) {
  for (const Stage& stage : std::views::reverse(plan)) {
    stage.survivors = 0;
    first_ = steps_.emplace_back(step_for({machine, stage, *first_})).get();
    if (stage.action == Stage::Action::distinct || stage.action == Stage::Action::thin || stage.may_put_off) {
      stateful_.push_back(first_);
    }
  }
}

Bounds::Bounds(const Seat& seat, IdRange widest) : widest_(widest) {
  for (const Limit& limit : seat.stage.limits) {
    sides_.push_back({&seat.machine[limit.other], limit.is_upper, limit.is_strict ? 1 : 0,
                      limit.window ? &seat.machine.tables.calendar.reach(*limit.window, !limit.is_upper) : nullptr});
  }
}

}  // namespace hearsay::sift
