#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/log/setting.h"
#include "store/history.h"
#include "store/simulation.h"

namespace hearsay::test {

/// A short run of some setting.
struct Trial {
  const Setting& setting;
  std::string until;
  std::vector<SourceFile> overlays;
  std::uint64_t seed = 1;
  std::uint32_t segment_events = WriterOptions{}.segment_events;
};

History simulate(const std::filesystem::path& folder, const Trial& trial);

/// Checks what every setting promises: a seed gives one log, on any number of threads; a shorter run is a
/// prefix; the state is the same live, folded and from a snapshot; and neither resuming nor forking at any
/// of `stops` changes anything. Give `segment_events` that make several segments.
void check_determinism(const Trial& trial, const std::vector<std::string>& stops);

}  // namespace hearsay::test
