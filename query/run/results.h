#pragma once

#include <functional>
#include <span>

#include "query/run/machine.h"
#include "query/run/rarity.h"

namespace hearsay::sift {

/// One of a row's notable values.
struct Mark {
  Value value;
  Rarity rarity;
};

/// What a program's plan must give.
Demand demand_of(const Program& program);

/// Turns a plan's matches into rows: grouped, scored, sorted and cut off at the limit. For each it sets the slots to
/// its match, and calls `visit`, until that gives false.
void produce_rows(Machine& machine, const Plan& plan, std::uint64_t limit,
                  const std::function<bool(std::span<const Mark>)>& visit);

}  // namespace hearsay::sift
