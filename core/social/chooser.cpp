#include "core/social/chooser.h"

#include <algorithm>
#include <bit>

#include "core/people/kinship.h"

namespace hearsay::social {
namespace {

/// After this many draws of what cannot be done, someone gives up.
constexpr int most_draws = 24;

std::size_t band_of(int mood) {
  return static_cast<std::size_t>(mood + Character::mood_limit) * mood_band_count / (2 * Character::mood_limit + 1);
}

std::size_t menu_for(const Encounter& encounter) {
  const auto group = [&](Side side) {
    return encounter.society.customs.tuning.age_group(encounter[side].person->age(encounter.log.today()));
  };
  return Motive::menu_index(group(Side::actor), group(Side::target));
}

}  // namespace

Chooser::Chooser(Encounter& encounter, Latitude latitude)
    : encounter_(encounter),
      customs_(encounter.society.customs),
      actor_(encounter[Side::actor]),
      latitude_(latitude),
      mood_(encounter.mood(Side::actor)),
      band_(band_of(mood_)),
      menu_(menu_for(encounter)),
      dice_(encounter.dice("action")) {
  if (actor_.footing.role) {
    for (const Symbol name : actor_.traits) {
      const Trait* trait = customs_.trait(name);
      manners_ *= trait != nullptr ? trait->manners : 1;
    }
  }
  for (std::size_t n = 0; n < actor_.character->sated.size(); ++n) {
    const Sating sating = actor_.character->sated[n];
    const Motive* motive = customs_.motive(sating.motive);
    recovered_[n] = motive == nullptr ? 1 : motive->recovered_after(encounter.log.now().step - sating.step);
  }
  recovered_.back() = 1;
  if (latitude.only) {
    desire(latitude.only, 1);
  } else {
    weigh_motives();
  }
}

void Chooser::weigh_motives() {
  // Each need takes its own byte of one draw, which lasts the timestep.
  std::uint64_t luck = encounter_.log.dice(actor_.person->key, "needs").bits();
  for (const Need& need : customs_.needs) {
    const double usual = encounter_.occasion.is_night ? need.by_night : need.by_day;
    desire(need.motive, std::clamp(usual + need.spread * (static_cast<int>(luck & 0xFFU) / 127.5 - 1), 0.0, 1.0));
    luck = std::rotr(luck, 9);
  }
  for (const Symbol name : actor_.traits) {
    if (const Trait* trait = customs_.trait(name)) {
      desire(trait->motive, 1);
    }
  }
  for (const MotiveId feeling : customs_.feelings) {
    if (encounter_.holds(customs_.motives[feeling].condition)) {
      desire(feeling, 1);
    }
  }
  if (const VenueId venue = encounter_.occasion.venue; venue && customs_.venues[venue].lends) {
    desire(customs_.venues[venue].lends, 1);
  }
  if (actor_.footing.lent && manners_ > 0) {
    desire(actor_.footing.lent, manners_);
  }
}

inline double Chooser::recovered(const Motive& motive) const {
  const auto& sated = actor_.character->sated;
  // A bit for each sating that matches, and one for none, so that the latest is found without a branch.
  unsigned matches = 1U << sated.size();
#pragma GCC unroll 4
  for (std::size_t n = 0; n < sated.size(); ++n) {
    matches |= static_cast<unsigned>(sated[n].motive == motive.symbol) << n;
  }
  return recovered_[std::countr_zero(matches)];
}

[[gnu::always_inline]] inline void Chooser::desire(MotiveId id, double pressure) {
  const Motive& motive = customs_.motives[id];
  if ((motive.offered >> menu_ & 1U) != 0) {
    const double want = pressure * recovered(motive);
    const int score = std::min(static_cast<int>(motive.strength * want), highest_score);
    total_odds_ += odds(score);
    desires_.emplace_back(id, score, total_odds_);
  }
}

bool Chooser::is_possible(ActionId id) {
  const ActionType& action = customs_.actions[id];
  const people::Person& target = *encounter_[Side::target].person;
  encounter_.attempted = action.kind;
  // No content can make romance of anything but two adults who are not kin.
  return (action.is_routine || latitude_.leaves_mark) && encounter_.holds(action.condition) &&
         (!action.is_romance || people::may_pair(*actor_.person, target, encounter_.log.today())) &&
         encounter_.log.allows(action.kind, std::array<Value, 2>{actor_.person->id(), target.id()});
}

int Chooser::impropriety(ActionId id) const {
  const bool is_improper = actor_.footing.discouraged != nullptr && (*actor_.footing.discouraged)[id] != 0;
  return is_improper ? std::min(static_cast<int>(customs_.tuning.impropriety * manners_), highest_score) : 0;
}

Intent Chooser::choose() {
  for (int draw = 0; draw < most_draws && !desires_.empty(); ++draw) {
    const double point = dice_.unit() * total_odds_;
    std::size_t drawn = 0;
    for (std::size_t n = 0; n + 1 < desires_.size(); ++n) {
      drawn += desires_[n].odds_so_far <= point ? 1 : 0;
    }
    const Menu& menu = customs_.motives[desires_[drawn].motive].menus[menu_];
    const ActionId action = menu.actions[menu.lotteries[band_].draw(dice_)];
    const int penalty = impropriety(action);
    if (is_possible(action) && (penalty == 0 || dice_.chance(1 / odds(penalty)))) {
      return {action, desires_[drawn].motive};
    }
  }
  return {};
}

std::vector<Prospect> Chooser::prospects(Intent taken) {
  std::vector<Prospect> prospects;
  double total = 0;
  for (const Desire& desire : desires_) {
    const Motive& motive = customs_.motives[desire.motive];
    const Menu& menu = motive.menus[menu_];
    for (std::size_t n = 0; n < menu.actions.size(); ++n) {
      const ActionId action = menu.actions[n];
      if (is_possible(action)) {
        const double share = odds(menu.scores[n]) / menu.lotteries[band_].total();
        const double weight = odds(desire.score) * share / odds(impropriety(action));
        prospects.push_back({customs_.actions[action].name, motive.name, temperature() * portable::log(weight), weight,
                             action == taken.action && desire.motive == taken.motive});
        total += weight;
      }
    }
  }
  for (Prospect& prospect : prospects) {
    prospect.chance /= total;
  }
  std::ranges::stable_sort(prospects, std::greater{}, &Prospect::chance);
  return prospects;
}

ResponseId respond(Encounter& encounter, ActionId action) {
  const Customs& customs = encounter.society.customs;
  encounter.attempted = customs.actions[action].kind;
  for (const ResponseId response : customs.actions[action].responses) {
    if (encounter.holds(customs.responses[response].condition)) {
      return response;
    }
  }
  encounter.holds({});
  return {};
}

Deliberation deliberate(Encounter& encounter, Latitude latitude, ActionId called_for) {
  const Customs& customs = encounter.society.customs;
  Chooser chooser{encounter, latitude};
  const Intent intent = called_for ? Intent{called_for} : chooser.choose();
  Deliberation deliberation{.mood = chooser.mood(), .temperature = chooser.temperature()};
  deliberation.prospects =
      called_for ? std::vector<Prospect>{{.action = customs.actions[called_for].name, .chance = 1, .taken = true}}
                 : chooser.prospects(intent);
  for (const Symbol trait : encounter[Side::actor].traits) {
    if (trait) {
      deliberation.traits.emplace_back(encounter.log.symbols()[trait]);
    }
  }
  if (intent.action) {
    const ResponseId fired = respond(encounter, intent.action);
    for (const ResponseId id : customs.actions[intent.action].responses) {
      const Response& rule = customs.responses[id];
      deliberation.rules.push_back({rule.name, rule.condition.text, customs.outcomes[rule.outcome].name,
                                    encounter.holds(rule.condition), id == fired});
    }
  }
  return deliberation;
}

}  // namespace hearsay::social
