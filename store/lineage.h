#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/log/setting.h"
#include "store/history.h"
#include "store/simulation.h"

// What a run takes over from the history before it: its rules, its content and, for a fork, its past.
namespace hearsay {

/// Throws unless this setting, as it is now, is what made the history.
void require_same_rules(const History& history, const Setting& setting);

/// The files of these layers, merged.
Content content_of(std::span<const ContentLayer> layers);

/// Where a fork leaves its parent.
struct Parting {
  EventId last_shared;
  std::optional<Time> last_timestep;  ///< The one that holds `last_shared`.
  std::vector<ContentLayer> content;  ///< The parent's, with the fork's own among them, in order of time.
};

Parting parting_from(const History& parent, const Divergence& divergence);

}  // namespace hearsay
