#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/date.h"
#include "core/log/recorder.h"

namespace hearsay {

/// The layout of keys and values that this release writes. See docs/format.md.
inline constexpr std::uint32_t format_version = 1;

/// A running hash of events or state, whatever their blocking or compression.
enum class Digest : std::uint64_t {};
std::string to_string(Digest digest);

/// Where a history came from.
struct Manifest {
  std::string setting;  ///< "import" for another program's log.
  std::uint32_t rules_version = 0;
  std::uint64_t seed = 0;
};

/// What a history was started with, or what a fork changed. Later layers lie over earlier ones.
struct ContentLayer {
  std::optional<Time> after;  ///< It applies to the timesteps after this, or to all.
  std::vector<SourceFile> files;
  std::vector<Ban> bans;
};

/// How far a history has got. Each commit replaces it.
struct Head {
  std::uint32_t segment_count = 0;
  EventId last_event;
  Digest digest{};
  std::optional<Time> first_timestep;
  std::optional<Time> last_timestep;
  Time until;             ///< Where the run was told to stop.
  bool complete = false;  ///< Whether it got there.
};

}  // namespace hearsay
