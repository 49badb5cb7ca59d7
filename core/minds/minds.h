#pragma once

#include <array>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/log/fold.h"
#include "core/minds/evidence.h"
#include "core/minds/mind.h"
#include "core/minds/news.h"

namespace hearsay::minds {

/// The kinds of event that end the mind of their `person`, such as "death".
using Endings = std::span<const std::string_view>;

/// Everything that everyone believes and has heard. It is the whole of a setting's `Part::minds`:
///
///     minds.fold_into(handlers(Part::minds), context.catalog, endings);
///     void save(Part part, SnapshotWriter& out) const { part == Part::minds ? minds.save(out) : out(...); }
class Minds {
 public:
  /// Adds the handlers that keep it up to date. It may not move afterwards.
  void fold_into(Fold& fold, const Catalog& catalog, Endings endings);
  void save(SnapshotWriter& out) const;
  void load(SnapshotReader& in);

  /// Whether there has been an `Awakening`.
  [[nodiscard]] bool awake() const { return half_life_days_ != 0; }
  /// Empty for anyone who has no beliefs.
  [[nodiscard]] const Mind& operator[](Entity owner) const {
    return owner.number < minds_.size() ? minds_[owner.number] : minds_.front();
  }
  /// Everyone who has a belief, in order.
  [[nodiscard]] std::vector<Entity> owners() const;
  [[nodiscard]] const News& news() const { return news_; }

  [[nodiscard]] Strength strength(const Belief& belief, Date today) const {
    return fading_.strength(belief, tick_of(today));
  }
  [[nodiscard]] int half_life_days() const { return half_life_days_; }
  [[nodiscard]] Symbol name_of(Facet facet) const { return facets_[index_of(facet)]; }
  [[nodiscard]] Facet facet_named(Symbol name) const { return facets_by_symbol_[name.number]; }
  /// None for a facet that has no inverse.
  [[nodiscard]] Symbol inverse_of(Facet facet) const { return inverses_[index_of(facet)]; }
  /// Whether the latest `Awakening` said the same.
  [[nodiscard]] bool follows(const Awakening& laws) const;
  /// The latest piece of evidence.
  [[nodiscard]] const Stamp& latest() const { return latest_; }
  /// The facets whose values it changed.
  [[nodiscard]] FacetSet latest_changes() const { return latest_changes_; }

  /// From now on, leaves all minds but one as they are. No mind's fold reads another.
  void attend_only_to(Entity owner) { only_ = owner; }

 private:
  void apply(const Awakening& laws);
  void apply(const EvidenceView& evidence);
  void forget(Mind& mind, const EvidenceView& evidence);
  void add_credit(Entity owner, Entity subject, int change);
  void index_facets();
  Mind& mind_of(Entity owner);

  int half_life_days_ = 0;
  std::vector<Symbol> facets_;
  std::array<Symbol, most_facets> inverses_{};
  FacetSet fleeting_;
  EntityType people_{};
  Stamp latest_;
  std::vector<Mind> minds_{1};  // By the number of the owner. The first is nobody's, and stays empty.
  News news_;

  Fading fading_;
  std::vector<Facet> facets_by_symbol_;
  FacetSet latest_changes_;
  Entity only_;
};

/// Calls `apply` for each event of the twelve kinds.
template <class Apply>
void on_evidence(Fold& fold, const Catalog& catalog, Apply apply) {
  for (std::size_t number = 0; number < evidence_kind_count; ++number) {
    const auto kind = static_cast<EvidenceKind>(number);
    fold.on(catalog.find_kind(name_of(kind)), [=](const Event& event) { apply(EvidenceView{kind, event}); });
  }
}

/// Calls `apply` for each mind that ends.
void on_ending(Fold& fold, const Catalog& catalog, Endings endings, const std::function<void(Entity, EventId)>& apply);

}  // namespace hearsay::minds
