#pragma once

#include "core/islands/world.h"
#include "core/log/fold.h"
#include "core/minds/minds.h"

namespace hearsay::islands {

class IslandsState final : public State {
 public:
  explicit IslandsState(const FoldContext& context);

  void save(Part part, SnapshotWriter& out) const override;
  void load(Part part, SnapshotReader& in) override;

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const minds::Minds& minds() const { return minds_; }

 private:
  World world_;
  minds::Minds minds_;
};

/// Adds the entity types, kinds, facts and attributes of the islands.
void declare_islands(Catalog& catalog);
/// The fold can only look text up, so the rules make sure that the history has the words which it reports.
void intern_reported_words(Symbols& symbols);

}  // namespace hearsay::islands
