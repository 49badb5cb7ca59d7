#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/log/setting.h"
#include "store/history.h"
#include "store/writer.h"

namespace hearsay {

/// What a run may be told, whether it is new, resumed or forked.
struct RunOptions {
  /// A date, or a step for a setting that counts steps. By default, where the setting or the history stops.
  std::optional<std::string> until;
  std::optional<std::int64_t> last_step;  ///< In place of `until`, on any clock.
  WriterOptions writer;
};

/// What a new world is made from.
struct Recipe {
  std::uint64_t seed = 1;
  std::vector<SourceFile> overlays;  ///< Packs and settings, laid over the defaults in order.
  /// Adds the kinds that a game records itself. Overlays can then give them tags and sentences.
  std::function<void(Catalog&)> declare;
};

/// What a fork changes.
struct Divergence {
  /// The time to keep the past through, or an event whose decision is to be forbidden.
  std::variant<Time, EventId> point;
  std::vector<SourceFile> overlays;
};

/// A world that is being run into a history, one timestep at a time.
class Simulation {
 public:
  static Simulation start(const std::filesystem::path& folder, const Setting& setting, const Recipe& recipe,
                          const RunOptions& options = {});
  static Simulation resume(const std::filesystem::path& folder, const Setting& setting, const RunOptions& options = {});
  static Simulation fork(const History& parent, const std::filesystem::path& folder, const Setting& setting,
                         const Divergence& divergence, const RunOptions& options = {});
  Simulation(Simulation&&) noexcept;
  ~Simulation();

  /// Runs one timestep. False, with nothing run, once the end is reached.
  bool step();
  /// Steps to the end, or until `keep_going` gives false after some timestep, and then finishes.
  void run(const std::function<bool()>& keep_going = {});
  /// Commits what has run, and closes the history. Nothing may follow.
  void finish();

  [[nodiscard]] const Setting& setting() const;
  [[nodiscard]] const State& state() const;
  /// For a game to record events of its own, in the timestep that last ran.
  [[nodiscard]] Recorder& recorder();
  /// Commits what has run, and gives it to read.
  [[nodiscard]] History history();
  [[nodiscard]] const Head& head() const;
  /// How much of the way to the end this run has come, from 0 to 1.
  [[nodiscard]] double progress() const;

 private:
  struct Data;
  explicit Simulation(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace hearsay
