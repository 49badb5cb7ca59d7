#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/automata/lookahead.h"
#include "core/automata/state.h"
#include "core/automata/world.h"
#include "core/log/content.h"
#include "core/log/setting.h"

namespace hearsay::automata {

/// The `.world` file among the content. Throws if there is none.
SourceFile world_file_in(const Content& content);

// The names of the kinds that a property adds.
std::string change_kind_of(const std::string& property);
std::string decision_kind_of(const std::string& property);

/// Runs a world. Step 0 sets the scene, and each later step runs every rule once, in order.
class WorldRules final : public Rules {
 public:
  WorldRules(const Content& content, const WorldState& state, Recorder& log);
  ~WorldRules() override;

  [[nodiscard]] std::optional<Time> next_timestep(std::optional<Time> last) override;
  void run(Recorder& log) override;
  [[nodiscard]] Time default_end() const override;

  [[nodiscard]] const World& world() const { return *world_; }
  /// As the last step left them.
  [[nodiscard]] const Values& values() const { return values_; }
  /// How many rules it has evaluated, in the world and in its agents' heads.
  [[nodiscard]] std::uint64_t evaluations() const;

 private:
  class Reality;

  /// What the log calls a property, and its last change there.
  struct Entry {
    ThingId owner;
    Symbol name;
    KindId change;
    KindId decision;
    std::vector<Value> imposed;   ///< By each `--set` so far. Each is one intervention.
    std::size_t last_writer = 0;  ///< The position of the last rule that sets it.
    EventId event;
    std::int64_t step = 0;
  };

  void catch_up(Recorder& log);
  void introduce_beings(Recorder& log);
  void introduce(PropertyId property, Recorder& log);
  void follow(std::size_t position, Recorder& log);
  void decide(std::size_t position, Recorder& log);
  void record(KindId kind, PropertyId property, Value value, Recorder& log, std::optional<double> gain = {});
  [[nodiscard]] bool is_news(PropertyId property, std::size_t position, std::int64_t step) const;
  [[nodiscard]] Change change_to(PropertyId property, Value value) const;
  [[nodiscard]] Value as_logged(PropertyId property, Value value) const;
  void note(PropertyId property, Value value, EventId event, std::int64_t step);

  const WorldState* state_;
  std::unique_ptr<World> world_;
  Lookahead lookahead_;
  Values values_;
  std::unique_ptr<Reality> reality_;
  Table<PropertyId, Entry> entries_;
  std::vector<Cause> causes_;
  Cells cells_;
  Symbol up_;
  Symbol down_;
  /// The event that `values_` and `entries_`, which are a cache of the state, stand after.
  std::optional<EventId> cached_after_;
};

}  // namespace hearsay::automata
