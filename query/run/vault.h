#pragma once

#include <span>
#include <vector>

#include "query/bind/atoms.h"
#include "query/sift.h"
#include "query/tables/key_set.h"

namespace hearsay::sift {

/// Holds what spells, chains and bundles of witnesses stand for, so that each fits in a slot.
class Vault {
 public:
  explicit Vault(Budget& budget) : spells_(1, budget), links_(3, budget), pairs_(&budget) {}

  Value keep(Spell spell);
  [[nodiscard]] Spell spell(Value kept) const;

  /// A chain with one more stop. It starts from an absent one.
  Value extend(Value chain, Value stop);
  [[nodiscard]] Chain stops(Value chain) const;
  [[nodiscard]] Value length(Value chain) const { return links_[chain.payload()][2]; }

  /// Each may be an event, a bundle or absent.
  Value bundle(Value one, Value other);
  /// In log order, once each.
  [[nodiscard]] std::vector<EventId> events_in(std::vector<Value> witnesses) const;

 private:
  KeySet spells_;
  KeySet links_;  // The chain so far, its last stop, and its length.
  Buffer<std::pair<Value, Value>> pairs_;
};

}  // namespace hearsay::sift
