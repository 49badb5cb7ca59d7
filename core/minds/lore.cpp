#include "core/minds/lore.h"

#include <algorithm>

namespace hearsay::minds {
namespace {

constexpr int longest_days = 36'500;

TalkTuning read_talk(const Node& node) {
  return {.topics = node["topics"].number(0, 20),
          .about_self = node["about_self"].probability(),
          .about_the_rest = node["about_the_rest"].probability(),
          .overheard = node["overheard"].probability(),
          .lie = node["lie"].probability(),
          .shaky = static_cast<Strength>(node["shaky"].whole(0, certain)),
          .lie_remembered_days = node["lie_remembered_days"].whole(0, longest_days),
          .exposure_trust = node["exposure_trust"].whole(-100, 0)};
}

MemoryTuning read_memory(const Node& node) {
  MemoryTuning memory{.models = static_cast<std::size_t>(node["models"].whole(8, 2000)),
                      .days_between_lapses = node["days_between_lapses"].number(1)};
  for (std::size_t number = 0; number < evidence_kind_count; ++number) {
    if (const auto kind = static_cast<EvidenceKind>(number); is_lapse(kind)) {
      memory.lapse_weights[number] = node["lapses"][name_of(kind)].number(0, 1000);
    }
  }
  return memory;
}

GossipTuning read_gossip(const Node& node) {
  return {.newsworthy = node["newsworthy"].probability(),
          .fresh_days = node["fresh_days"].whole(0, longest_days),
          .secret_days = node["secret_days"].whole(0, longest_days),
          .urge = node["urge"].probability(),
          .least_interest = node["least_interest"].number(0, 100),
          .confide = node["confide"].probability(),
          .betray = node["betray"].probability(),
          .whisper = node["whisper"].probability(),
          .partial = node["partial"].probability(),
          .twisted = node["twisted"].probability(),
          .trust = node["trust"].number(0, 100),
          .affection = node["affection"].number(0, 100)};
}

}  // namespace

Lore::Lore(const Content& content, std::span<const std::string> facets, Symbols& symbols)
    : talk(read_talk(content["knowledge"]["talk"])),
      memory(read_memory(content["knowledge"]["memory"])),
      gossip(read_gossip(content["gossip"])) {
  invariant(!facets.empty() && facets.size() <= most_facets, "a set of facets fits in one word");
  const Node knowledge = content["knowledge"];
  laws.half_life_days = knowledge["memory"]["half_life_days"].whole(days_per_tick, longest_days);
  claims_ = static_cast<std::size_t>(knowledge["claims"].number(1, most_facets) * 256);
  for (std::size_t number = 0; number < evidence_kind_count; ++number) {
    const std::string_view kind = name_of(static_cast<EvidenceKind>(number));
    strengths_[number] = static_cast<Strength>(knowledge["strength"][kind].whole(0, certain));
  }
  for (const std::string& name : facets) {
    read_facet(knowledge["facets"][name], symbols);
  }
  fill_urn();

  for (const Node& reason : knowledge.entries("lies")) {
    for (const Node& facet : reason.entries()) {
      for (const Node& value : facet.items()) {
        falsehoods.push_back({.reason = symbols.intern(reason.key()),
                              .facet = static_cast<Facet>(facet.key_among("facet", facets)),
                              .value = symbols.intern(value.text())});
      }
    }
  }
}

void Lore::read_facet(const Node& node, Symbols& symbols) {
  const auto facet = static_cast<Facet>(facets_.size());
  FacetLore& lore = facets_.emplace_back();
  lore.name = symbols.intern(node.key());
  lore.salience = node["salience"].number(0.01, 1);
  lore.frailty = node["frailty"].probability();
  if (lore.frailty > 0) {
    frail |= facet;
  }
  for (const Node& from : node.entries("drifts")) {
    for (const Node& to : from.entries()) {
      lore.drifts.push_back({symbols.intern(from.key()), symbols.intern(to.key()), to.number(0, 1000)});
    }
  }

  laws.facets.push_back(lore.name);
  if (const auto flag = node.find("fleeting"); flag && flag->truth()) {
    fleeting |= facet;
    laws.fleeting.push_back(lore.name);
  }
  if (const auto flag = node.find("goes_without_saying"); flag && flag->truth()) {
    unsaid |= facet;
  }
  if (const auto inverse = node.find("inverse")) {
    laws.link.push_back(lore.name);
    laws.inverse.push_back(symbols.intern(inverse->text()));
  }
}

void Lore::fill_urn() {
  // Each facet has one place, and each other place goes to the facet that is furthest below its share.
  std::vector<double> places(facets_.size(), 0);
  for (std::size_t slot = 0; slot < urn_.size(); ++slot) {
    std::size_t next = slot < facets_.size() ? slot : 0;
    for (std::size_t facet = 0; slot >= facets_.size() && facet < facets_.size(); ++facet) {
      next = facets_[facet].salience * places[next] > facets_[next].salience * places[facet] ? facet : next;
    }
    urn_[slot] = static_cast<Facet>(next);
    ++places[next];
  }
}

std::vector<Symbol> Lore::facet_names() const {
  std::vector<Symbol> names(facets_.size());
  std::ranges::transform(facets_, names.begin(), &FacetLore::name);
  return names;
}

inline FacetSet Lore::all_drawn_by(std::uint64_t roll) const {
  FacetSet drawn;
#pragma GCC unroll 8
  for (unsigned byte = 0; byte < sizeof(roll); ++byte) {
    drawn |= urn_[roll >> (8 * byte) & 0xFFU];
  }
  return drawn;
}

FacetSet Lore::salient_among(FacetSet facets, Dice& dice) const {
  const std::uint64_t first_roll = dice.bits();
  const std::size_t wanted = (claims_ + (first_roll & 0xFFU)) / 256;
  if (facets.size() <= wanted) {
    return facets;
  }
  // Each byte of a roll is one draw from the urn. Every facet is in it, so this ends. Nobody could predict which
  // draw is the last that counts, so a roll is used up without a branch.
  FacetSet left = facets;
  std::size_t lacking = wanted;
  const auto draw_in_turn = [&](std::uint64_t roll, unsigned first_byte) {
#pragma GCC unroll 8
    for (unsigned byte = first_byte; byte < sizeof(roll); ++byte) {
      const FacetSet drawn = FacetSet{urn_[roll >> (8 * byte) & 0xFFU]}.only_if(lacking != 0) & left;
      lacking -= drawn.empty() ? 0 : 1;
      left = left - drawn;
    }
  };
  draw_in_turn(first_roll, 1);
  while (lacking != 0) {
    const std::uint64_t roll = dice.bits();
    // A few dull facets take many rolls to come up, and then the order within a roll seldom matters.
    if (const FacetSet drawn = all_drawn_by(roll) & left; drawn.size() <= lacking) {
      lacking -= drawn.size();
      left = left - drawn;
    } else {
      draw_in_turn(roll, 0);
    }
  }
  return facets - left;
}

Value Lore::drift(Facet facet, Value value, Dice& dice) const {
  const std::vector<Drift>& edges = (*this)[facet].drifts;
  const std::size_t edge =
      draw_by_weight(edges.size(), dice, [&](std::size_t n) { return edges[n].from == value ? edges[n].weight : 0; });
  return edge < edges.size() ? edges[edge].to : Value{};
}

}  // namespace hearsay::minds
