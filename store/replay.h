#pragma once

#include <memory>

#include "core/log/setting.h"
#include "store/history.h"

namespace hearsay {

/// A history as something to fold. It ignores a snapshot that is missing, damaged or made by other rules.
class StoredPast final : public Past {
 public:
  StoredPast(const History& history, std::uint32_t rules_version) : history_(&history), rules_version_(rules_version) {}

  [[nodiscard]] const Catalog& catalog() const override { return history_->catalog(); }
  [[nodiscard]] const Symbols& symbols() const override { return history_->symbols(); }
  void restore(State& state, Part part, EventId last) const override;
  void replay(const Fold& fold, EventId after, EventId last) const override;
  [[nodiscard]] std::optional<Stamp> first_from(Date date) const override;

 private:
  const History* history_;
  std::uint32_t rules_version_;
};

Bytes snapshot_of(const State& state, Part part);
Digest digest_of(const State& state, Part part);
/// The digest of one part of the state just after `last`.
Digest state_digest(const History& history, const Setting& setting, Part part, EventId last);

}  // namespace hearsay
