#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/log/content.h"
#include "core/log/dice.h"
#include "core/minds/evidence.h"

namespace hearsay::minds {

/// An edge of a facet's mutation graph.
struct Drift {
  Value from;
  Value to;
  double weight = 0;
};

struct FacetLore {
  Symbol name;
  double salience = 0;  ///< How readily it is noticed and talked about.
  double frailty = 0;   ///< How readily it is misremembered.
  std::vector<Drift> drifts;
};

/// Something that a liar might say.
struct Falsehood {
  Symbol reason;
  Facet facet{};
  Value value;
};

struct TalkTuning {
  double topics = 0;  ///< For each speaker in a conversation, on average.
  double about_self = 0;
  double about_the_rest = 0;
  double overheard = 0;
  double lie = 0;
  Strength shaky = 0;  ///< Saying a belief this weak aloud makes it firmer.
  int lie_remembered_days = 0;
  int exposure_trust = 0;
};

struct MemoryTuning {
  std::size_t models = 0;
  double days_between_lapses = 0;
  std::array<double, evidence_kind_count> lapse_weights{};
};

struct GossipTuning {
  double newsworthy = 0;
  int fresh_days = 0;
  int secret_days = 0;
  double urge = 0;
  double least_interest = 0;
  double confide = 0;
  double betray = 0;
  double whisper = 0;
  double partial = 0;
  double twisted = 0;
  double trust = 0;
  double affection = 0;
};

/// The content of minds: `[knowledge]` and `[gossip]`.
class Lore {
 public:
  /// Each of the setting's `facets` has a table under `[knowledge.facets]`. A facet's position here is its `Facet`.
  Lore(const Content& content, std::span<const std::string> facets, Symbols& symbols);

  [[nodiscard]] const FacetLore& operator[](Facet facet) const { return facets_[index_of(facet)]; }
  [[nodiscard]] std::vector<Symbol> facet_names() const;
  [[nodiscard]] Strength strength(EvidenceKind kind) const { return strengths_[static_cast<std::size_t>(kind)]; }

  /// Enough of these facets for the claims of one piece of evidence. The salient are the likelier.
  [[nodiscard]] FacetSet salient_among(FacetSet facets, Dice& dice) const;
  /// A step along the mutation graph. Absent if no edge leaves this value.
  [[nodiscard]] Value drift(Facet facet, Value value, Dice& dice) const;

  Awakening laws;
  FacetSet fleeting;
  FacetSet unsaid;  ///< Those that nobody troubles to say of themselves.
  FacetSet frail;   ///< Those that can be misremembered at all.
  std::vector<Falsehood> falsehoods;
  TalkTuning talk;
  MemoryTuning memory;
  GossipTuning gossip;

 private:
  void read_facet(const Node& node, Symbols& symbols);
  void fill_urn();
  [[nodiscard]] FacetSet all_drawn_by(std::uint64_t roll) const;

  std::vector<FacetLore> facets_;
  std::array<Strength, evidence_kind_count> strengths_{};
  std::size_t claims_ = 0;        // In 256ths.
  std::array<Facet, 256> urn_{};  // Each facet, as many times as its salience deserves.
};

/// Two of some things, for the price of one roll. They may be the same.
template <class Thing>
std::pair<const Thing&, const Thing&> two_of(std::span<const Thing> things, Dice& dice) {
  const std::uint64_t bits = dice.bits();
  return {things[(bits >> 32U) * things.size() >> 32U], things[(bits & UINT32_MAX) * things.size() >> 32U]};
}

/// One of the positions below `count`, in proportion to `weight_of` it. `count` if all weigh nothing.
template <class WeightOf>
std::size_t draw_by_weight(std::size_t count, Dice& dice, WeightOf weight_of) {
  double total = 0;
  for (std::size_t position = 0; position < count; ++position) {
    total += weight_of(position);
  }
  double rest = dice.unit() * total;
  std::size_t position = 0;
  while (position < count && (rest -= weight_of(position)) >= 0) {
    ++position;
  }
  return position;
}

}  // namespace hearsay::minds
