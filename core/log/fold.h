#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/event.h"
#include "core/log/kinds.h"
#include "core/log/ledger.h"
#include "core/log/snapshot.h"
#include "core/log/symbols.h"

namespace hearsay {

/// All that a fold may depend on besides the events: no content, and no dice.
struct FoldContext {
  const Catalog& catalog;
  const Symbols& symbols;
  Ledger& ledger;
};

/// What each kind of event does to some state. A live run and a replay both go through it.
class Fold {
 public:
  using Handler = std::function<void(const Event&)>;

  explicit Fold(const FoldContext& context) : context_(context) {}

  /// Calls `apply(const Struct&, const Event&)` for the struct's kind and all that extend it.
  /// Several handlers of one kind run in the order that they were added.
  template <EventStruct Struct, class Apply>
  void on(Apply apply) {
    on(context_.catalog.find_kind(Struct::kind.name),
       [apply = std::move(apply), &symbols = context_.symbols](const Event& event) {
         apply(decode<Struct>(event, symbols), event);
       });
  }
  /// Does nothing for "none", which is what an older history's catalog gives for a newer kind.
  void on(KindId kind, const Handler& handler);

  /// Promises that no handler looks at an event's causes, which spares a replay from decoding them.
  void forgo_causes() { reads_causes_ = false; }

  [[nodiscard]] bool reads_causes() const { return reads_causes_; }
  [[nodiscard]] bool reads(KindId kind) const { return handlers_.has(kind) && !handlers_[kind].empty(); }

  void apply(const Event& event) const {
    if (handlers_.has(event.kind)) {
      context_.ledger.turn_to(event.id);
      for (const Handler& handler : handlers_[event.kind]) {
        handler(event);
      }
    }
  }

 private:
  FoldContext context_;
  Table<KindId, std::vector<Handler>> handlers_;
  bool reads_causes_ = true;
};

/// Minds are far larger than the rest, so they are folded and snapshotted apart. Neither part's fold
/// may read the other's state. Only the world's reports facts that are stored.
enum class Part : std::uint8_t { world, minds };
inline constexpr std::array<Part, 2> all_parts{Part::world, Part::minds};

/// The state of one setting. Only its folds change it.
class State {
 public:
  explicit State(const FoldContext& context) : folds_{Fold{context}, Fold{context}} {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State() = default;

  [[nodiscard]] const Fold& fold(Part part) const { return folds_[static_cast<std::size_t>(part)]; }
  virtual void save(Part part, SnapshotWriter& out) const = 0;
  /// Only ever called on a part that has folded nothing.
  virtual void load(Part part, SnapshotReader& in) = 0;

 protected:
  /// For a constructor to add its handlers to.
  [[nodiscard]] Fold& handlers(Part part) { return folds_[static_cast<std::size_t>(part)]; }

 private:
  std::array<Fold, all_parts.size()> folds_;
};

}  // namespace hearsay
