#pragma once

#include <cstdint>
#include <string_view>

#include "core/log/fields.h"
#include "core/people/ids.h"

namespace hearsay::islands {

using people::PersonId;

struct OceanTag {
  static constexpr EntityType type{3};
  static constexpr std::string_view name = "ocean";
};
struct IslandTag {
  static constexpr EntityType type{4};
  static constexpr std::string_view name = "island";
};
/// All of an island that is no settlement. It has its island's number.
struct WildsTag {
  static constexpr EntityType type{5};
  static constexpr std::string_view name = "wilderness";
};
struct SettlementTag {
  static constexpr EntityType type{6};
  static constexpr std::string_view name = "settlement";
};
struct HouseTag {
  static constexpr EntityType type{7};
  static constexpr std::string_view name = "house";
};
struct ShipTag {
  static constexpr EntityType type{8};
  static constexpr std::string_view name = "ship";
};
struct ArtifactTag {
  static constexpr EntityType type{9};
  static constexpr std::string_view name = "artifact";
};
struct LanguageTag {
  static constexpr EntityType type{10};
  static constexpr std::string_view name = "language";
};
struct WhaleTag {
  static constexpr EntityType type{11};
  static constexpr std::string_view name = "whale";
};

using OceanId = Id<OceanTag>;
using IslandId = Id<IslandTag>;
using WildsId = Id<WildsTag>;
using SettlementId = Id<SettlementTag>;
using HouseId = Id<HouseTag>;
using ShipId = Id<ShipTag>;
using ArtifactId = Id<ArtifactTag>;
using LanguageId = Id<LanguageTag>;
using WhaleId = Id<WhaleTag>;

constexpr WildsId wilds_of(IslandId island) { return WildsId{island.number}; }

/// Somewhere that a person can be: a settlement, a ship, or an island's wilds.
class Site {
 public:
  constexpr Site() = default;
  constexpr Site(SettlementId settlement) : value_(settlement) {}
  constexpr Site(ShipId ship) : value_(ship) {}
  constexpr Site(WildsId wilds) : value_(wilds) {}
  constexpr explicit Site(Value value) : value_(value) {}

  // Each is none for a site of another sort.
  [[nodiscard]] constexpr SettlementId settlement() const { return entity().as<SettlementTag>(); }
  [[nodiscard]] constexpr ShipId ship() const { return entity().as<ShipTag>(); }
  [[nodiscard]] constexpr IslandId wild_island() const { return IslandId{entity().as<WildsTag>().number}; }

  [[nodiscard]] constexpr Entity entity() const { return value_.entity(); }
  [[nodiscard]] constexpr Value value() const { return value_; }
  constexpr explicit operator bool() const { return value_.present(); }
  constexpr bool operator==(const Site&) const = default;

 private:
  Value value_;
};

}  // namespace hearsay::islands

template <>
struct hearsay::Codec<hearsay::islands::Site> {
  static Field field() {
    return {.types = Types::only(Type::entity),
            .entity_types = {islands::WildsTag::type, islands::SettlementTag::type, islands::ShipTag::type}};
  }
  static Value encode(islands::Site site) { return site.value(); }
  static islands::Site decode(Value value) { return islands::Site{value}; }
};
