#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/content.h"
#include "core/log/date.h"
#include "core/log/fold.h"
#include "core/log/ledger.h"
#include "core/log/recorder.h"

namespace hearsay {

/// The decisions of one run. Whatever they keep between timesteps is a cache, rebuilt from the state
/// when a run resumes.
class Rules {
 public:
  virtual ~Rules() = default;

  /// The first timestep after `last` in which anything may happen, or the very first. Nothing, when
  /// the world has ended. It may be asked more than once, and never depends on when the run will stop.
  [[nodiscard]] virtual std::optional<Time> next_timestep(std::optional<Time> last) = 0;
  /// Runs the timestep that the recorder has started.
  virtual void run(Recorder& log) = 0;
  /// Where a run stops unless it is told otherwise.
  [[nodiscard]] virtual Time default_end() const = 0;
};

/// A stored log, as a setting sees it.
class Past {
 public:
  virtual ~Past() = default;

  [[nodiscard]] virtual const Catalog& catalog() const = 0;
  [[nodiscard]] virtual const Symbols& symbols() const = 0;
  /// Brings one part of a new state to just after `last`, from the nearest snapshot.
  virtual void restore(State& state, Part part, EventId last) const = 0;
  /// Folds the events that follow `after`, through `last`. Only the kinds that the fold reads are decoded.
  virtual void replay(const Fold& fold, EventId after, EventId last) const = 0;
  /// The first event on or after a date, if there is one.
  [[nodiscard]] virtual std::optional<Stamp> first_from(Date date) const = 0;
};

/// What a question needs of an on-demand fact. The answer may hold more than was asked for.
struct FactRequest {
  FactId fact;
  std::vector<Value> arguments;  ///< Empty, or one per parameter: absent for any.
  /// Only spells that hold after some event in this range matter. One that began before `first`
  /// may be given any start up to `first`, and one that outlasts `last` may be left open.
  EventId first;
  EventId last = end_of_time;
};

/// A kind of world: what can happen in it, what that changes, and who decides.
class Setting {
 public:
  virtual ~Setting() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  /// Raised by any release that changes which events a seed gives, or what a snapshot holds.
  [[nodiscard]] virtual std::uint32_t rules_version() const = 0;
  /// The TOML and stock patterns that are compiled in.
  [[nodiscard]] virtual std::vector<SourceFile> default_content() const = 0;

  /// Adds the clock, entity types, kinds and facts. A fork calls it again, on its parent's catalog.
  virtual void declare(Catalog& catalog, const Content& content) const = 0;
  /// The state before any event.
  [[nodiscard]] virtual std::unique_ptr<State> new_state(const FoldContext& context) const = 0;
  /// Rules over a state that this setting made, which has folded the log so far, through the timestep
  /// `last`. They read all the content that they will need now, so that a slip in it shows at once.
  [[nodiscard]] virtual std::unique_ptr<Rules> new_rules(const Content& content, const State& state, Recorder& log,
                                                         std::optional<Time> last) const = 0;

  /// The spells of an on-demand fact. By default they come from folding the world from its start.
  [[nodiscard]] virtual SpellTable trace(const FactRequest& request, const Past& past) const;
};

}  // namespace hearsay
