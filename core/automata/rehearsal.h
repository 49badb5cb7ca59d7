#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/automata/rules.h"
#include "core/automata/state.h"
#include "core/log/content.h"
#include "core/log/recorder.h"

namespace hearsay::automata {

/// Runs a world in memory. It records and folds the events that a simulation would, and stores none.
class Rehearsal {
 public:
  /// `overlays` holds the `.world` file, and any settings. It starts after step 0. `watch` sees every event.
  explicit Rehearsal(const std::vector<SourceFile>& overlays, std::uint64_t seed = 1, Recorder::Sink watch = {});

  void run(std::int64_t steps);

  [[nodiscard]] Value value(std::string_view property) const;
  /// The value of "entity.property" as the log spells it, for anything but a list.
  [[nodiscard]] std::string text(std::string_view property) const;
  /// How many rules have been evaluated, in the world and in its agents' heads.
  [[nodiscard]] std::uint64_t evaluations() const { return rules_.evaluations(); }
  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  [[nodiscard]] const Symbols& symbols() const { return symbols_; }

 private:
  Content content_;
  Catalog catalog_;
  Symbols symbols_;
  Ledger ledger_;
  WorldState state_;
  Recorder log_;
  WorldRules rules_;
  std::int64_t next_step_ = 0;
};

}  // namespace hearsay::automata
