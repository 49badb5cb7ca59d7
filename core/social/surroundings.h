#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/social/events.h"

namespace hearsay::social {

/// Whether something is so, and the event that made it so, if there is one.
struct Finding {
  bool holds = false;
  EventId since;

  static Finding of(EventId event) { return {static_cast<bool>(event), event}; }
};

/// What a setting tells conditions about its own world.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  /// What `[venues]` may list as its `types`.
  [[nodiscard]] virtual std::vector<std::string> place_types() const = 0;
  /// What a condition may ask of `actor` or `target`, such as "at_home".
  [[nodiscard]] virtual std::vector<std::string> circumstances() const = 0;
  /// The circumstance at that position, for `person` in the company of `other`.
  [[nodiscard]] virtual Finding find(std::size_t circumstance, PersonId person, PersonId other, Entity place) const = 0;
};

}  // namespace hearsay::social
