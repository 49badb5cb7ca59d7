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

bool Step::run_all(const Batch& batch) {
  Picks& rows = every_row(batch);
  drop_failures(batch, rows);
  return std::ranges::all_of(rows, [&](std::uint32_t row) {
    batch.load(row);
    return run();
  });
}

Pipeline::Pipeline(Machine& machine, std::span<const Stage> plan, Step& last) : first_(&last) {
  for (const Stage& stage : std::views::reverse(plan)) {
    stage.survivors = 0;
    first_ = steps_.emplace_back(step_for({machine, stage, *first_})).get();
    if (stage.action == Stage::Action::distinct || stage.action == Stage::Action::thin || stage.may_put_off) {
      stateful_.push_back(first_);
    }
  }
}

bool Pipeline::run_with_state() {
  for (Step* step : stateful_) {
    step->reset();
  }
  return first_->run() && std::all_of(stateful_.rbegin(), stateful_.rend(), [](Step* step) { return step->finish(); });
}

bool Pipeline::is_settled() const { return std::ranges::all_of(steps_, &Step::is_settled); }

}  // namespace hearsay::sift
