#include "core/minds/minds.h"

#include <algorithm>

namespace hearsay::minds {

void on_ending(Fold& fold, const Catalog& catalog, Endings endings, const std::function<void(Entity, EventId)>& apply) {
  for (const std::string_view name : endings) {
    if (const KindId kind = catalog.find_kind(name)) {
      fold.on(kind, [apply, person = catalog[kind].find_field("person").value()](const Event& event) {
        apply(event.cells[person].entity(), event.id);
      });
    }
  }
}

void Minds::fold_into(Fold& fold, const Catalog& catalog, Endings endings) {
  fold.on<Awakening>([this](const Awakening& laws, const Event&) { apply(laws); });
  on_evidence(fold, catalog, [this](const EvidenceView& evidence) { apply(evidence); });
  fold.on<LieExposed>([this](const LieExposed& exposed, const Event&) {
    mind_of(exposed.dupe).see_through(exposed.lie);
    add_credit(exposed.dupe, exposed.liar, exposed.trust);
  });
  fold.on<Witnessing>([this](const Witnessing& witnessing, const Event& event) { news_.apply(witnessing, event); });
  fold.on<Gossip>([this](const Gossip& gossip, const Event& event) {
    news_.apply(gossip, event);
    add_credit(gossip.listener, gossip.speaker, gossip.trust);
  });
  on_ending(fold, catalog, endings, [this](Entity person, EventId) {
    if (person.number < minds_.size()) {
      minds_[person.number] = Mind{};
    }
    news_.close_mind(person);
  });
}

void Minds::apply(const Awakening& laws) {
  half_life_days_ = laws.half_life_days;
  facets_.clear();
  for (const Symbol name : laws.facets.members()) {
    facets_.push_back(name);
  }
  index_facets();
  fleeting_ = {};
  for (const Symbol name : laws.fleeting.members()) {
    fleeting_ |= facet_named(name);
  }
  inverses_ = {};
  for (std::size_t n = 0; n < laws.link.size(); ++n) {
    inverses_[index_of(facet_named(laws.link[n]))] = laws.inverse[n];
  }
}

bool Minds::follows(const Awakening& laws) const {
  Minds other;
  other.apply(laws);
  return std::tie(half_life_days_, facets_, fleeting_, inverses_) ==
         std::tie(other.half_life_days_, other.facets_, other.fleeting_, other.inverses_);
}

void Minds::index_facets() {
  fading_ = Fading{half_life_days_};
  for (std::size_t position = 0; position < facets_.size(); ++position) {
    const std::size_t symbol = facets_[position].number;
    facets_by_symbol_.resize(std::max(facets_by_symbol_.size(), symbol + 1));
    facets_by_symbol_[symbol] = static_cast<Facet>(position);
  }
}

void Minds::apply(const EvidenceView& evidence) {
  latest_ = evidence.stamp();
  latest_changes_ = {};
  if (only_ && evidence.owner() != only_) {
    return;
  }
  Mind& mind = mind_of(evidence.owner());
  const EvidenceKind kind = evidence.kind();
  if (is_lapse(kind) || mind.models().empty()) {
    mind.set_last_lapse(latest_.time.date);
  }
  if (kind == EvidenceKind::forgetting) {
    forget(mind, evidence);
    return;
  }

  Model& model = mind.model_of(evidence.subject());
  const std::span<const Value> facets = evidence.facets();
  const std::span<const Value> values = evidence.values();
  Belief claim{.evidence = latest_.id, .weighed = tick_of(latest_.time.date), .strength = evidence.strength()};
  const FacetSet overwritten = is_lapse(kind) ? FacetSet::all() : fleeting_;
  const bool first_hand = is_first_hand(kind);
  FacetSet changes;
  for (std::size_t n = 0; n < facets.size(); ++n) {
    claim.facet = facet_named(facets[n].text());
    claim.value = values[n];
    if (overwritten.has(claim.facet) ? model.overwrite(claim) : model.weigh(claim, first_hand, fading_)) {
      changes |= claim.facet;
      if (kind == EvidenceKind::lie) [[unlikely]] {
        mind.fall_for(
            {evidence.subject(), evidence.speaker(), claim.value, latest_.id, latest_.time.date, claim.facet});
      }
    }
  }
  latest_changes_ = changes;
}

void Minds::forget(Mind& mind, const EvidenceView& evidence) {
  Model& model = mind.model_of(evidence.subject());
  for (const Value name : evidence.facets()) {
    model.forget(facet_named(name.text()));
    latest_changes_ |= facet_named(name.text());
  }
  if (model.facets().empty()) {
    mind.drop_model(evidence.subject());
  }
}

void Minds::add_credit(Entity owner, Entity subject, int change) {
  if ((*this)[owner].find(subject) != nullptr) {
    mind_of(owner).model_of(subject).add_credit(change);
  }
}

inline Mind& Minds::mind_of(Entity owner) {
  if (owner.number >= minds_.size()) [[unlikely]] {
    minds_.resize(owner.number + 1);
    people_ = owner.type;
  }
  return minds_[owner.number];
}

std::vector<Entity> Minds::owners() const {
  std::vector<Entity> owners;
  for (std::uint32_t number = 1; number < minds_.size(); ++number) {
    if (!minds_[number].models().empty()) {
      owners.emplace_back(people_, number);
    }
  }
  return owners;
}

void Minds::save(SnapshotWriter& out) const {
  out(half_life_days_, facets_, inverses_, fleeting_, people_, latest_.id, latest_.time.date, news_, minds_);
}

void Minds::load(SnapshotReader& in) {
  in(half_life_days_, facets_, inverses_, fleeting_, people_, latest_.id, latest_.time.date, news_, minds_);
  if (awake()) {
    index_facets();
  }
}

}  // namespace hearsay::minds
