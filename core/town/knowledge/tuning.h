#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/log/content.h"
#include "core/minds/lore.h"

namespace hearsay::town {

enum class KnowledgeMode : std::uint8_t { always, final_week, off };
constexpr auto names_of(KnowledgeMode /*unused*/) {
  return std::to_array<std::string_view>({"always", "final-week", "off"});
}

/// What a belief about the other person adds to the case for a decision.
struct Prejudice {
  minds::Facet facet{};
  Value value;
  double points = 0;
};

/// The town's part of `[knowledge]`.
struct KnowledgeTuning {
  KnowledgeMode mode{};
  double first_age = 0;
  int people_noticed = 0;
  int passers_by = 0;
  double ring_noticed = 0;
  double graveyard_visit = 0;
  double secret_seen = 0;
  double tell_the_wronged = 0;
  double takes_up_quarrel = 0;
  /// What news of each kind of event says of its parties.
  std::map<KindId, minds::FacetSet> news;
  // Both are by `Decision`.
  std::vector<std::vector<Prejudice>> prejudices;
  std::vector<double> scandal;

  KnowledgeTuning(const Content& content, const Catalog& catalog, Symbols& symbols);
};

}  // namespace hearsay::town
