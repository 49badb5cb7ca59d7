#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/log/setting.h"
#include "core/town/day/day.h"

namespace hearsay::minds {
class Scene;
}

// What the townspeople notice, say, hear of and misremember, and what they do about it.
namespace hearsay::town {

/// The rules of minds, for one run of the town.
class Knowledge {
 public:
  /// `scene` is kept by the fold of the minds that the stage will hold.
  Knowledge(const Content& content, const Town& town, const minds::Minds& minds, const minds::Scene& scene,
            Recorder& log);
  ~Knowledge();

  [[nodiscard]] const KnowledgeTuning& tuning() const;
  /// Comes before anything in the timestep that could be witnessed.
  void begin_timestep(const Stage& stage);
  /// Comes last. A timestep that is not lived in full has no occasion, and no gatherings.
  void end_timestep(const Stage& stage, std::optional<Occasion> occasion, std::span<const Gathering> gatherings);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

/// Adds what `person` believes of `other`, and has heard of them, to the case for a decision.
void weigh_beliefs(const Stage& stage, Decision decision, PersonId person, PersonId other, Weighing& weighing);

/// Adds the world's share of the events of minds: whoever is told news likes the teller the more.
void fold_gossip(Fold& fold, Town& town, const FoldContext& context);

/// The spells of `truth` and of the facts of minds. Nothing for any other fact.
std::optional<SpellTable> trace_knowledge(const FactRequest& request, const Past& past);

}  // namespace hearsay::town
