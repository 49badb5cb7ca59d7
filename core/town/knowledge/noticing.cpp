#include "core/town/knowledge/noticing.h"

#include <algorithm>

#include "core/minds/memory.h"
#include "core/minds/perception.h"
#include "core/town/place/place.h"

namespace hearsay::town {
namespace {

constexpr minds::FacetSet plain_to_see = [] {
  minds::FacetSet facets = facets_of(Aspect::condition, Aspect::approximate_age, Aspect::whereabouts);
  for (std::size_t feature = 0; feature < people::feature_count; ++feature) {
    facets |= facet_of(static_cast<people::Feature>(feature));
  }
  return facets;
}();
constexpr minds::FacetSet seen_at_work =
    facets_of(Aspect::workplace, Aspect::vocation, Aspect::shift, Aspect::job_status);
constexpr minds::FacetSet seen_of_a_place =
    facets_of(Aspect::address, Aspect::block, Aspect::apartment, Aspect::business_type);
constexpr minds::FacetSet carved_in_stone = facets_of(
    Aspect::condition, Aspect::birth_year, Aspect::death_year, Aspect::approximate_age, Aspect::first_name,
    Aspect::middle_name, Aspect::last_name, Aspect::suffix, Aspect::surname_ethnicity, Aspect::surname_hyphenated);

using Views = boost::container::small_vector<minds::InView, 24>;

/// A mind starts with what would be ingrained in it: its own places, its kin, and whoever else matters most.
void implant_a_life(const Stage& stage, minds::Wits& wits, PersonId person, Dice& dice) {
  const Town& town = stage.town;
  std::vector<std::pair<double, Entity>> subjects;
  const auto add = [&](Entity subject) {
    if (subject && subject != person) {
      subjects.emplace_back(wits.world.salience(person, subject), subject);
    }
  };
  const Resident& resident = town.residents[person];
  add(resident.home);
  add(resident.job.business);
  for (const people::Relative relative : relatives(town.people, person)) {
    add(relative.person);
  }
  for (const Tie& tie : town.people.ties.of(person)) {
    add(tie.other);
  }
  std::ranges::sort(subjects, std::greater{});
  subjects.erase(std::ranges::unique(subjects).begin(), subjects.end());
  subjects.resize(std::min(subjects.size(), wits.lore.memory.models * 3 / 4));
  for (const auto& [salience, subject] : subjects) {
    implant(wits, person, subject, dice);
  }
}

/// Whoever matters most, of a few acquaintances, is whom they will have seen most of.
void implant_the_gap(const Stage& stage, minds::Wits& wits, PersonId person, Dice& dice) {
  constexpr int few = 6;
  const std::span<const Tie> ties = stage.town.people.ties.of(person);
  const Tie* closest = nullptr;
  double most = 0;
  for (int n = 0; n < few && !ties.empty(); ++n) {
    const Tie& tie = ties[dice.below(ties.size())];
    if (const double salience = people::salience(stage.town[person], tie); salience > most) {
      closest = &tie;
      most = salience;
    }
  }
  if (closest != nullptr) {
    implant(wits, person, closest->other, dice);
  }
}

minds::InView view_of(const Stage& stage, const Occasion& occasion, PersonId subject, Entity place) {
  const Resident& resident = stage.town.residents[subject];
  if (place == resident.job.business && resident.job.shift == occasion.shift) {
    return {subject, plain_to_see | seen_at_work};
  }
  return {subject, place == resident.home ? plain_to_see | facet_of(Aspect::home) : plain_to_see};
}

/// On the way there, they pass a few of their acquaintances in the street.
void notice_passers_by(const Stage& stage, minds::Wits& wits, PersonId person, Dice& dice) {
  const std::span<const Tie> ties = stage.town.people.ties.of(person);
  const LotId lot = stage.town.lot_of(person);
  if (ties.empty() || !lot) {
    return;
  }
  Views views;
  const std::size_t start = dice.below(ties.size());
  for (std::size_t n = 0; n < std::min(ties.size(), static_cast<std::size_t>(stage.knowledge.passers_by)); ++n) {
    views.push_back({ties[(start + n) % ties.size()].other, plain_to_see - facet_of(Aspect::whereabouts)});
  }
  observe(wits, person, stage.town[lot].street, {views.data(), views.size()}, dice);
}

/// Of two stones, they stop at that of whoever meant more to them.
void read_a_gravestone(const Stage& stage, minds::Wits& wits, PersonId person, Dice& dice) {
  const Town& town = stage.town;
  const BusinessId cemetery = nearest_of_type(stage, stage.rules.trades.roles.cemetery, town.lot_of(person));
  const auto graves = town.graves_by_cemetery.find(cemetery);
  if (graves == town.graves_by_cemetery.end()) {
    return;
  }
  const ArtifactId first = graves->second[dice.below(graves->second.size())];
  const ArtifactId second = graves->second[dice.below(graves->second.size())];
  const auto meaning = [&](ArtifactId stone) {
    return wits.world.salience(person, town[stone].subject) +
           (wits.minds[person].find(town[stone].subject) != nullptr ? 1 : 0);
  };
  const ArtifactId stone = meaning(second) > meaning(first) ? second : first;
  examine(wits, {person, town[stone].subject, cemetery}, stone,
          town[stone].vocation ? carved_in_stone | facet_of(Aspect::vocation) : carved_in_stone);
}

}  // namespace

void wake(const Stage& stage, minds::Wits& wits, const Occasion& occasion, PersonId person) {
  const bool is_new = wits.minds[person].models().empty();
  if (!is_new && occasion.shift == Shift::night) {
    tend_memory(wits, person);
    return;
  }
  Dice dice = stage.dice(person, "implants");
  reflect(wits, person);
  if (is_new) {
    implant_a_life(stage, wits, person, dice);
  } else if (occasion.days > 1) {
    implant_the_gap(stage, wits, person, dice);
  }
}

void look_around(const Stage& stage, minds::Wits& wits, const Occasion& occasion, const Gathering& gathering,
                 std::size_t position) {
  const KnowledgeTuning& tuning = stage.knowledge;
  const std::span<const PersonId> present = gathering.present;
  const PersonId person = present[position];
  Dice dice = stage.dice(person, "noticing");
  notice_passers_by(stage, wits, person, dice);
  Views views{{gathering.place, seen_of_a_place}};

  // A gathering is in order of age, and people mix with their own. Who matters is noticed; of the rest, most are.
  constexpr double unremarkable = 0.75;
  const std::size_t size = std::min(present.size(), static_cast<std::size_t>(tuning.people_noticed) + 1);
  const std::size_t first = std::min(position - std::min(position, dice.below(size)), present.size() - size);
  for (const PersonId other : present.subspan(first, size)) {
    const double luck = dice.unit();
    if (other != person && (luck < unremarkable || luck < unremarkable + wits.world.salience(person, other))) {
      views.push_back(view_of(stage, occasion, other, gathering.place));
    }
  }
  observe(wits, person, gathering.place, {views.data(), views.size()}, dice);

  const PersonId nearest = views[dice.below(views.size())].subject.as<people::PersonTag>();
  if (nearest && stage.town[nearest].marriage && dice.chance(tuning.ring_noticed)) {
    examine(wits, {person, nearest, gathering.place}, stage.town.residents[nearest].ring,
            facet_of(Aspect::marital_status));
  }
  if (occasion.shift == Shift::day && dice.chance(tuning.graveyard_visit)) {
    read_a_gravestone(stage, wits, person, dice);
  }
}

}  // namespace hearsay::town
