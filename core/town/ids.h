#pragma once

#include <string_view>

#include "core/log/ids.h"
#include "core/people/ids.h"

namespace hearsay::town {

using people::PersonId;

struct BusinessTag {
  static constexpr EntityType type{3};
  static constexpr std::string_view name = "business";
};
using BusinessId = Id<BusinessTag>;

/// A house, or one apartment.
struct HomeTag {
  static constexpr EntityType type{4};
  static constexpr std::string_view name = "home";
};
using HomeId = Id<HomeTag>;

/// A lot, or a tract of four blocks.
struct LotTag {
  static constexpr EntityType type{5};
  static constexpr std::string_view name = "lot";
};
using LotId = Id<LotTag>;

struct StreetTag {
  static constexpr EntityType type{6};
  static constexpr std::string_view name = "street";
};
using StreetId = Id<StreetTag>;

/// A gravestone or a wedding ring.
struct ArtifactTag {
  static constexpr EntityType type{7};
  static constexpr std::string_view name = "artifact";
};
using ArtifactId = Id<ArtifactTag>;

struct TownTag {
  static constexpr EntityType type{8};
  static constexpr std::string_view name = "town";
};
using TownId = Id<TownTag>;

}  // namespace hearsay::town
