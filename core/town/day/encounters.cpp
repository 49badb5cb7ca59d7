#include <algorithm>

#include "core/town/day/day.h"
#include "core/town/social/personalities.h"

namespace hearsay::town {
namespace {

double chance_of_approach(const Stage& stage, const Person& actor, PersonId target) {
  const tuning::Encounters& weights = stage.rules.encounters;
  const double chance = weights.base + weights.extroversion * actor.personality[Factor::extroversion];
  const Tie* tie = stage.town.tie(actor.id(), target);
  if (tie == nullptr) {
    return chance;
  }
  // What they felt when they last met is what draws them.
  return chance + weights.salience * people::salience(actor, *tie) +
         (weights.charge * tie->charge + weights.spark * std::max<int>(tie->spark, 0)) / people::Feelings::limit;
}

/// Someone considers those on either side of them, and seeks out a partner who is further off.
void mingle(const Stage& stage, const Occasion& occasion, const Gathering& gathering, social::Gathering& company,
            std::size_t position) {
  const std::span<const PersonId> present = gathering.present;
  const Person& actor = stage.town[present[position]];
  // With more detailed days, fewer meetings move anyone, so that a year holds as many that matter at any level of
  // detail.
  const double meetings_worth = occasion.days * stage.rules.time.moving_days_per_year / 365;
  const Dice actors_dice = stage.log.dice(actor.key, "approach");
  const auto approach = [&](PersonId target) {
    Dice dice = actors_dice.of(stage.town[target].key);
    if (dice.chance(chance_of_approach(stage, actor, target))) {
      const bool moves_them = meetings_worth >= 1 || dice.chance(meetings_worth);
      company.meet(moves_them ? stage.rules.affinity.meeting(actor.id(), target, gathering.place, stage.today,
                                                             std::max(1.0, meetings_worth))
                              : people::Interaction{actor.id(), target, gathering.place});
    }
  };

  const std::size_t size = std::min(present.size(), static_cast<std::size_t>(stage.rules.encounters.circle) + 1);
  const std::size_t first = std::min(position - std::min(position, size / 2), present.size() - size);
  const std::span<const PersonId> circle = present.subspan(first, size);
  for (const PersonId target : circle) {
    if (target != actor.id()) {
      approach(target);
    }
  }
  const PersonId partner = actor.marriage ? actor.spouse() : actor.courtship.with;
  if (partner && size < present.size() && std::ranges::find(circle, partner) == circle.end() &&
      std::ranges::find(present, partner) != present.end()) {
    approach(partner);
  }
}

}  // namespace

std::optional<Occasion> occasion_of(const tuning::Calendar& calendar, Time time) {
  const Shift shift = time.step % 2 == 0 ? Shift::day : Shift::night;
  const bool is_final_week = calendar.final_week_from <= time.date && time.date <= calendar.final_week_to;
  // The detailed days are evenly spaced, from a first that differs by year.
  const int year = time.date.year();
  const int day = days_between(Date::of(year), time.date);
  const auto phase = static_cast<int>(Key{}.derive(static_cast<std::uint64_t>(year)).bits % 365);
  const bool is_regular =
      day < 365 ? (day + phase) * calendar.days_per_year % 365 < calendar.days_per_year : calendar.days_per_year == 365;
  if (!is_regular && !is_final_week) {
    return std::nullopt;
  }
  return Occasion{shift, is_regular ? 365.0 / calendar.days_per_year : 1, is_final_week};
}

void live_through(const Stage& stage, const Occasion& occasion, const Scene& scene) {
  for (const Gathering& gathering : scene.gatherings()) {
    if (gathering.present.size() == 1) {
      continue;
    }
    social::Gathering company = stage.personalities.gather(stage, occasion.shift, gathering.place, gathering.present);
    for (std::size_t position = 0; position < gathering.present.size(); ++position) {
      mingle(stage, occasion, gathering, company, position);
    }
  }
}

}  // namespace hearsay::town
