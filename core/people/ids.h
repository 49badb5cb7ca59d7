#pragma once

#include <string_view>

#include "core/log/ids.h"

// The entity types of any setting with people. A setting numbers its own from 3.
namespace hearsay::people {

struct PersonTag {
  static constexpr EntityType type{1};
  static constexpr std::string_view name = "person";
};
using PersonId = Id<PersonTag>;

/// A family by birth. Its type has another name, since Sift has one set of names and `family` is a fact.
struct FamilyTag {
  static constexpr EntityType type{2};
  static constexpr std::string_view name = "lineage";
};
using FamilyId = Id<FamilyTag>;

}  // namespace hearsay::people
