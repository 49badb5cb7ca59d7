#pragma once

#include "core/log/kinds.h"

namespace hearsay::town {

/// The town takes stock of itself, once a year. What it then wants more or less of steers life decisions.
struct Census {
  static constexpr KindSpec kind{.name = "census"};
  int residents = 0;
  int children = 0;
  int elders = 0;
  int employed = 0;
  int jobless = 0;  ///< Adults who seek work.
  HEARSAY_FIELDS(residents, children, elders, employed, jobless)
};

struct LastCensus {
  Census counts;
  EventId event;
  int year = 0;
};

}  // namespace hearsay::town
