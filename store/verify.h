#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/log/setting.h"
#include "store/history.h"

namespace hearsay {

struct Verdict {
  EventId sound_through;  ///< The log is whole and unaltered as far as this event.
  std::size_t snapshots_checked = 0;
  std::vector<std::string> damage;      ///< To the log itself. Checking stops at the first.
  std::vector<std::string> bad_caches;  ///< Snapshots and facts, which the log can make again.
  std::size_t caches_rebuilt = 0;
};

struct VerifyOptions {
  bool rebuild = false;
  std::function<void(double fraction)> on_progress;
};

/// Reads everything, checking checksums, order, causes and the digest. With the history's setting, it
/// also folds the log afresh and compares each snapshot and stored fact.
Verdict verify(const History& history, const Setting* setting, const VerifyOptions& options = {});

}  // namespace hearsay
