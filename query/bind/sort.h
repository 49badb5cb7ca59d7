#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "core/log/catalog.h"

namespace hearsay::sift {

/// What the binder knows of a value before anything runs.
struct Sort {
  /// Where text comes from: a kind's field, a fact's parameter, or with neither, the names of kinds.
  struct Origin {
    KindId kind;
    FactId fact;
    std::size_t position = 0;

    auto operator<=>(const Origin&) const = default;
  };

  Types types;                ///< None, when nothing is known.
  std::vector<KindId> kinds;  ///< For an event, sorted. Empty for any.
  std::vector<Origin> origins;
  std::set<std::string> entity_types;  ///< Empty for any.

  static Sort of(Type type) { return {Types::only(type)}; }
  [[nodiscard]] bool is_known() const { return types != Types{}; }
  [[nodiscard]] bool may_be(Type type) const { return !is_known() || types.has(type); }
  [[nodiscard]] bool fits(const Sort& other) const;
  bool operator==(const Sort&) const = default;
};

/// Of a value that has both sorts, which must fit.
Sort both(const Sort& one, const Sort& other);
/// Of a value that has one or the other. An unknown sort adds no types.
Sort either(Sort one, const Sort& other);
/// "a number", "text or an entity".
std::string describe(const Sort& sort);

}  // namespace hearsay::sift
