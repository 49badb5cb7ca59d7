#include "core/minds/memory.h"

#include <algorithm>
#include <boost/container/static_vector.hpp>

namespace hearsay::minds {
namespace {

/// The best by `score` of a few models that come to mind, other than the owner's own. It may be null.
template <class Score>
const Model* best_of_a_few(const Mind& mind, Entity owner, int few, Dice& dice, Score score) {
  const Model* best = nullptr;
  double best_score = 0;
  for (int n = 0; n < few; ++n) {
    const Model& model = mind.models()[dice.below(mind.models().size())];
    const double its_score = model.subject() == owner ? 0 : score(model);
    if (its_score > best_score) {
      best = &model;
      best_score = its_score;
    }
  }
  return best;
}

/// One thing going wrong with one model.
class Lapse {
 public:
  Lapse(Wits& wits, Entity owner, const Model& model, Dice& dice)
      : wits_(wits), owner_(owner), model_(model), dice_(dice) {}

  void mutate() {
    if (const Belief* belief = frailest(model_.facets() & wits_.lore.frail)) {
      const Value value = bend(*belief);
      if (value.present() && value != belief->value) {
        wits_.evidence.claim(belief->facet, value, belief->evidence);
        record(EvidenceKind::mutation, belief->evidence);
      }
    }
  }

  void forget() {
    if (const Belief* belief = frailest(model_.facets() & wits_.lore.frail)) {
      wits_.evidence.claim(*belief);
      record(EvidenceKind::forgetting, belief->evidence);
    }
  }

  /// Fills a gap with what is usual here, by taking it from whoever comes along.
  void confabulate() {
    const FacetSet gaps = (wits_.world.portrait(model_.subject()).facets() & wits_.lore.frail) - model_.facets();
    const Entity anyone = wits_.world.anyone(dice_);
    if (anyone.type != model_.subject().type || anyone == model_.subject()) {
      return;
    }
    const Portrait& usual = wits_.world.portrait(anyone);
    if (const auto facet = draw_facet(gaps & usual.facets(), [&](Facet gap) { return wits_.lore[gap].frailty; })) {
      wits_.evidence.claim(*facet, usual[*facet]);
      record(EvidenceKind::confabulation, {});
    }
  }

  /// Takes a belief over from the model that this one most resembles.
  void transfer() {
    constexpr int reminders = 8;
    const Model* other = best_of_a_few(wits_.minds[owner_], owner_, reminders, dice_, [&](const Model& candidate) {
      return &candidate == &model_ ? 0.0 : static_cast<double>(agreement(candidate).size());
    });
    if (other == nullptr || other->subject().type != model_.subject().type) {
      return;
    }
    const FacetSet differing = (other->facets() & wits_.lore.frail) - agreement(*other);
    if (const auto facet = draw_facet(differing, [&](Facet one) { return wits_.lore[one].salience; })) {
      wits_.evidence.claim((*other)[*facet]);
      record(EvidenceKind::transference, (*other)[*facet].evidence, other->subject());
    }
  }

 private:
  template <class WeightOf>
  std::optional<Facet> draw_facet(FacetSet facets, WeightOf weight_of) {
    boost::container::static_vector<std::pair<Facet, double>, most_facets> weights;
    for (const Facet facet : facets) {
      weights.emplace_back(facet, weight_of(facet));
    }
    const std::size_t drawn = draw_by_weight(weights.size(), dice_, [&](std::size_t n) { return weights[n].second; });
    return drawn < weights.size() ? std::optional{weights[drawn].first} : std::nullopt;
  }

  const Belief* frailest(FacetSet facets) {
    const double usual = wits_.lore.strength(EvidenceKind::observation) + 1;
    const auto facet = draw_facet(facets, [&](Facet one) {
      return wits_.lore[one].frailty / (usual + wits_.minds.strength(model_[one], wits_.log.today()));
    });
    return facet ? &model_[*facet] : nullptr;
  }

  [[nodiscard]] FacetSet agreement(const Model& other) const {
    FacetSet shared;
    for (const Facet facet : model_.facets() & other.facets()) {
      shared |= FacetSet{facet}.only_if(model_[facet].value == other[facet].value);
    }
    return shared;
  }

  Value bend(const Belief& belief) {
    if (belief.value.type() == Type::entity) {  // One place is mixed up with another that they know.
      const Model* other = best_of_a_few(wits_.minds[owner_], owner_, 4, dice_, [&](const Model& candidate) {
        return candidate.facets().has(belief.facet) && candidate[belief.facet].value != belief.value ? 1.0 : 0.0;
      });
      return other == nullptr ? Value{} : other->value(belief.facet);
    }
    const Value drifted = wits_.lore.drift(belief.facet, belief.value, dice_);
    return drifted.present() ? drifted : wits_.world.lookalike(belief.facet, belief.value, dice_);
  }

  void record(EvidenceKind kind, EventId source, Entity confused_with = {}) {
    wits_.evidence.record({kind, owner_, model_.subject(), wits_.lore.strength(kind), {}, confused_with},
                          {enabler(source)});
  }

  Wits& wits_;
  Entity owner_;
  const Model& model_;
  Dice& dice_;
};

/// The wait is drawn by the day of the last lapse, so the schedule needs nothing kept between timesteps.
bool lapse_is_due(const Wits& wits, Entity owner) {
  const Date last = wits.minds[owner].last_lapse();
  const double mean = wits.lore.memory.days_between_lapses * (0.1 + 1.8 * wits.world.temperament(owner).memory);
  const double wait = wits.log.dice_at(last.days_since_1970, wits.world.key(owner), "next lapse").exponential(mean);
  return days_between(last, wits.log.today()) > wait;
}

const Model* least_salient(const Wits& wits, Entity owner, int among, Dice& dice) {
  return best_of_a_few(wits.minds[owner], owner, among, dice,
                       [&](const Model& model) { return 2 - wits.world.salience(owner, model.subject()); });
}

void have_lapse(Wits& wits, Entity owner, Dice& dice) {
  const Model* model = least_salient(wits, owner, 2, dice);
  if (model == nullptr) {
    return;
  }
  Lapse lapse{wits, owner, *model, dice};
  const auto& weights = wits.lore.memory.lapse_weights;
  switch (static_cast<EvidenceKind>(draw_by_weight(weights.size(), dice, [&](std::size_t n) { return weights[n]; }))) {
    case EvidenceKind::mutation:
      lapse.mutate();
      break;
    case EvidenceKind::confabulation:
      lapse.confabulate();
      break;
    case EvidenceKind::transference:
      lapse.transfer();
      break;
    case EvidenceKind::forgetting:
      lapse.forget();
      break;
    default:
      break;
  }
}

/// Forgets the subject that matters least and of which least is known.
void make_room(Wits& wits, Entity owner, Dice& dice) {
  constexpr int candidates = 4;
  const Model* model = best_of_a_few(wits.minds[owner], owner, candidates, dice, [&](const Model& candidate) {
    return (1.01 - wits.world.salience(owner, candidate.subject())) / static_cast<double>(candidate.facets().size());
  });
  if (model != nullptr) {
    for (const Belief& belief : model->beliefs()) {
      wits.evidence.claim(belief);
    }
    wits.evidence.record({EvidenceKind::forgetting, owner, model->subject()});
  }
}

}  // namespace

void tend_memory(Wits& wits, Entity owner) {
  const Mind& mind = wits.minds[owner];
  Dice dice = wits.log.dice(wits.world.key(owner), "lapse");
  if (!mind.models().empty() && lapse_is_due(wits, owner)) {
    have_lapse(wits, owner, dice);
  }
  for (std::size_t held = mind.models().size(); held > wits.lore.memory.models; --held) {
    make_room(wits, owner, dice);
  }
}

}  // namespace hearsay::minds
