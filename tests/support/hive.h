#pragma once

#include "core/log/setting.h"

// The smallest setting that uses all of the log: bees hatch, dance for one another, pair up and split.
namespace hearsay::test {

struct BeeTag {
  static constexpr EntityType type{1};
  static constexpr std::string_view name = "bee";
};
using BeeId = Id<BeeTag>;

struct Hatching {
  static constexpr KindSpec kind{.name = "hatching"};
  BeeId bee;
  Symbol name;
  HEARSAY_FIELDS(bee, name)
};

struct Dance {
  static constexpr KindSpec kind{.name = "dance"};
  BeeId dancer;
  List<BeeId> audience;
  double vigour = 0;
  HEARSAY_FIELDS(dancer, audience, vigour)
};

struct Pairing {
  static constexpr KindSpec kind{.name = "pairing", .required_roles = "trigger", .parties = "bees"};
  List<BeeId> bees;
  HEARSAY_FIELDS(bees)
};

struct Split {
  static constexpr KindSpec kind{.name = "split", .required_roles = "enabler"};
  List<BeeId> bees;
  HEARSAY_FIELDS(bees)
};

/// One timestep a day from 2000-01-01, with about `hive.bees` events in each.
const Setting& hive_setting();
/// The same, as a later release with other rules would have it.
const Setting& later_hive_setting();

}  // namespace hearsay::test
