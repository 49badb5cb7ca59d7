#include "core/islands/rules/rules.h"

namespace hearsay::islands {

// It runs before anything else in the year, so what was possible when it was chosen still is.
void carry_out_plan(const Year& year) {
  const World& world = year.world;
  const Plan plan = world.plan;
  if (!plan.person || !year.is_played(plan.person)) {
    return;
  }
  const PersonId player = plan.person;
  const PersonId other = plan.target.entity().as<people::PersonTag>();
  const Causes causes{motive(plan.made.event)};
  switch (plan.action) {
    case Verb::visit:
      return meet(year, player, other, causes);
    case Verb::court:
      meet(year, player, other, causes);
      return propose(year, player, other, plan.made.event);
    case Verb::divorce:
      return divorce(year, player, causes);
    case Verb::attack:
      return attack(year, player, other, causes);
    case Verb::walk:
      walk(year, player, Site{plan.target}, causes);
      return;
    case Verb::found:
      return settle_here(year, player, causes);
    case Verb::build:
      return lay_keel(year, player, causes);
    case Verb::sail:
      return call_voyage(year, player, plan.target.entity().as<ShipTag>(), causes);
    case Verb::mutiny:
      return mutiny(year, player, {trigger(plan.made.event)});
    default:
      return;  // A captain's orders are read when land is sighted.
  }
}

}  // namespace hearsay::islands
