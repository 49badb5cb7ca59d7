#include "core/minds/model.h"

#include <algorithm>
#include <utility>

namespace hearsay::minds {

bool Model::contest(const Belief& claim, const Fading& fading) {
  const auto strength_now = [&](const Belief& belief) { return fading.strength(belief, claim.weighed); };
  const std::span<Belief> rivals = std::span{beliefs_}.subspan(held_.size());
  auto place = std::ranges::find_if(
      rivals, [&](const Belief& rival) { return rival.facet == claim.facet && rival.value == claim.value; });

  Belief challenger = claim;
  if (place != rivals.end()) {
    challenger.strength = sum_of(strength_now(*place), claim.strength);
  } else if (rivals.size() == most_rivals) {
    place = std::ranges::min_element(rivals, {}, strength_now);
  }

  Belief& held = beliefs_[held_.rank(claim.facet)];
  const bool wins = challenger.strength >= strength_now(held);
  const Belief loser = wins ? std::exchange(held, challenger) : challenger;
  if (place != rivals.end()) {
    *place = loser;
  } else {
    insert(beliefs_.size(), loser);
  }
  return wins;
}

bool Model::overwrite(const Belief& belief) {
  if (held_.has(belief.facet)) {
    return std::exchange(beliefs_[held_.rank(belief.facet)], belief).value != belief.value;
  }
  insert(held_.rank(belief.facet), belief);
  held_ |= belief.facet;
  return true;
}

void Model::forget(Facet facet) {
  std::erase_if(beliefs_, [&](const Belief& belief) { return belief.facet == facet; });
  held_ = held_ - facet;
}

void Model::add_credit(int change) { credit_ = static_cast<std::int8_t>(std::clamp(credit_ + change, -100, 100)); }

void Model::insert(std::size_t position, const Belief& belief) {
  // A model soon stops growing, so doubling would leave a quarter of all minds empty.
  constexpr std::size_t growth = 8;
  if (beliefs_.size() == beliefs_.capacity()) {
    beliefs_.reserve(beliefs_.size() + (beliefs_.empty() ? growth / 2 : growth));
  }
  beliefs_.insert(beliefs_.begin() + static_cast<std::ptrdiff_t>(position), belief);
}

}  // namespace hearsay::minds
