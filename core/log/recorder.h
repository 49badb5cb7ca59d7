#pragma once

#include <array>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/dice.h"
#include "core/log/event.h"
#include "core/log/kinds.h"
#include "core/log/symbols.h"

namespace hearsay {

/// The causes of one event, as a rule gathers them. Citing "none", or a cause twice, adds nothing.
class Causes {
 public:
  Causes() = default;
  Causes(std::initializer_list<Cause> causes) {
    for (const Cause cause : causes) {
      add(cause);
    }
  }

  void add(Cause cause);
  void add(const Causes& more);
  [[nodiscard]] bool empty() const { return causes_.empty(); }
  [[nodiscard]] std::span<const Cause> view() const { return {causes_.data(), causes_.size()}; }

 private:
  boost::container::small_vector<Cause, 6> causes_;
};

/// A decision that a fork forbids for good.
struct Ban {
  KindId kind;
  std::vector<Value> parties;  ///< In any order.
};

/// The decision behind an event. Its `parties` are empty if it cannot be prevented.
Ban ban_of(const Catalog& catalog, const Event& event);

/// A rule's only way to change the world, and its only source of chance.
class Recorder {
 public:
  /// Takes each event, to store it and fold it.
  using Sink = std::function<void(const Event&)>;

  Recorder(const Catalog& catalog, Symbols& symbols, std::uint64_t seed, Sink sink);

  /// Goes on from an existing log.
  void resume_after(EventId last) { last_ = last; }
  void start_timestep(Time time) { now_ = time; }
  void forbid(Ban ban) { bans_.push_back(std::move(ban)); }

  [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
  [[nodiscard]] Symbols& symbols() const { return *symbols_; }
  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] Date today() const { return now_.date; }
  [[nodiscard]] EventId last() const { return last_; }

  [[nodiscard]] Dice dice(Key who, Purpose purpose) const { return dice_at(now_.step, who, purpose); }
  /// The dice of another timestep. A schedule that is drawn this way can be rebuilt on resuming.
  [[nodiscard]] Dice dice_at(std::int64_t step, Key who, Purpose purpose) const { return {seed_, step, who, purpose}; }

  /// A rule asks this, with the values of the kind's `parties`, before it records any part of a life decision.
  template <EventStruct Struct>
  [[nodiscard]] bool allows(std::initializer_list<Value> parties) const {
    return bans_.empty() || allows(catalog_->find_kind(Struct::kind.name), parties);
  }
  [[nodiscard]] bool allows(KindId kind, std::span<const Value> parties) const;

  /// Appends the event and applies it at once, so a reference into the state may not outlive the call.
  template <EventStruct Struct>
  EventId record(const Struct& event, const Causes& causes = {}) {
    return record_as(kind_of<Struct>(), event, causes);
  }
  /// Records the struct as a kind that extends its own.
  template <EventStruct Struct>
  EventId record_as(KindId kind, const Struct& event, const Causes& causes = {}) {
    cells_.reset((*catalog_)[kind].fields.size());
    encode(event, cells_, *symbols_);
    return record(kind, cells_.view(), causes.view());
  }
  EventId record(KindId kind, std::span<const Value> cells, std::span<const Cause> causes);

 private:
  struct KnownKind {
    std::uint64_t name = 0;
    KindId kind;
  };

  template <EventStruct Struct>
  KindId kind_of() {
    constexpr std::uint64_t name = name_hash(Struct::kind.name);
    KnownKind& known = known_kinds_[name % known_kinds_.size()];
    if (known.name != name) [[unlikely]] {
      known = {name, catalog_->find_kind(Struct::kind.name)};
      invariant(static_cast<bool>(known.kind), "a kind is declared before it is recorded");
    }
    return known.kind;
  }

  const Catalog* catalog_;
  Symbols* symbols_;
  std::uint64_t seed_;
  Sink sink_;
  Time now_;
  EventId last_;
  std::vector<Ban> bans_;
  Cells cells_;
  std::array<KnownKind, 509> known_kinds_{};
};

}  // namespace hearsay
