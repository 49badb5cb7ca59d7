#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/log/fold.h"
#include "core/log/recorder.h"

namespace hearsay {

/// One character's life, lived between the timesteps of a run. It reads the live state, and its only
/// effect is to record choices, which the setting's rules act on in the next timestep.
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual bool is_over() const = 0;
  /// Sentences that say where the character is, and what is on their mind.
  [[nodiscard]] virtual std::vector<std::string> situation() const = 0;
  /// What they can do now, each as the words to type.
  [[nodiscard]] virtual std::vector<std::string> options() const = 0;
  /// Takes a position among the `options`.
  virtual void choose(std::size_t option) = 0;
  /// Whether the character would know of an event of the last timestep that mentions them.
  [[nodiscard]] virtual bool perceives(const Event& event) const = 0;
};

/// What a `Setting` also is, if its characters can be played.
class Playable {
 public:
  virtual ~Playable() = default;

  /// For a living character in a state that this setting made.
  [[nodiscard]] virtual std::unique_ptr<Game> new_game(const State& state, Recorder& log, Entity character) const = 0;
};

}  // namespace hearsay
