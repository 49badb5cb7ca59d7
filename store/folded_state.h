#pragma once

#include <memory>

#include "core/log/setting.h"

namespace hearsay {

/// A setting's state before any event, with the ledger that its folds report to.
struct FoldedState {
  FoldedState(const Setting& setting, const Catalog& catalog, const Symbols& symbols)
      : ledger(catalog), state(setting.new_state({catalog, symbols, ledger})) {}

  void apply(const Event& event) const {
    for (const Part part : all_parts) {
      state->fold(part).apply(event);
    }
  }

  Ledger ledger;
  const std::unique_ptr<State> state;
};

}  // namespace hearsay
