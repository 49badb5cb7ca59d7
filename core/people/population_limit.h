#pragma once

#include <cstdint>

#include "core/log/content.h"
#include "core/people/people.h"

namespace hearsay::people {

/// Stops a run whose people multiply without end, as a slip in tuning can make them, before it fills the machine.
class PopulationLimit {
 public:
  /// Reads `population.most`. Content that has none has no limit.
  explicit PopulationLimit(const Content& content);

  /// Throws if there are too many.
  void check(const People& people, Date today) const;

 private:
  std::uint32_t most_ = UINT32_MAX;
};

}  // namespace hearsay::people
