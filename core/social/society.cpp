#include "core/social/society.h"

#include <fmt/format.h>

#include <algorithm>

namespace hearsay::social {
namespace {

/// The held trait that rules this one out, by being it or by conflicting with it. Null if none does.
const Trait* obstacle_to(const Customs& customs, const Trait& trait, const Traits& held) {
  for (const TraitId other : trait.conflicts) {
    if (has_trait(held, customs.traits[other].symbol)) {
      return &customs.traits[other];
    }
  }
  return has_trait(held, trait.symbol) ? &trait : nullptr;
}

Symbol draw_trait(const Customs& customs, const people::Person& person, const Traits& held, bool grown, Dice dice) {
  people::Race<Symbol> race{dice};
  for (const Trait& trait : customs.traits) {
    if ((grown || !trait.adults_only) && obstacle_to(customs, trait, held) == nullptr) {
      double fit = 0;
      for (std::size_t factor = 0; factor < people::factor_count; ++factor) {
        fit += trait.factors[factor] * person.personality[people::Factor(factor)];
      }
      race.offer(trait.symbol, Key::named(trait.name), trait.commonness * portable::exp(fit));
    }
  }
  return race.winner();
}

}  // namespace

Society::Society(const Content& content, const World& its_world, Recorder& log)
    : world(its_world), customs(read_customs(content, log.catalog(), log.symbols(), its_world.surroundings)) {}

void Society::publish_rates(Recorder& log) const {
  if (world.characters.cooling.half_life_days != customs.tuning.cooling.half_life_days) {
    log.record(customs.tuning.cooling);
  }
}

void Society::form_character(Recorder& log, PersonId person) const {
  const Character& character = world.characters[person];
  if (character.grown) {
    return;
  }
  const people::Person& self = world.people[person];
  const AgeGroup group = customs.tuning.age_group(self.age(log.today()));
  const bool grown = group == AgeGroup::adult;
  if (group == AgeGroup::infant || (character.formed && !grown)) {
    return;
  }
  // The dice are of no timestep, so that someone has one nature whenever it comes to show.
  Dice dice = log.dice_at(0, self.key, "traits");
  Traits traits = character.traits;
  const auto count =
      static_cast<std::size_t>(grown ? dice.between(customs.tuning.fewest_traits, static_cast<int>(traits.size()))
                                     : customs.tuning.childhood_traits);
  Nature nature{.person = person, .grown = grown};
  for (std::size_t slot = 0; slot < traits.size(); ++slot) {
    if (!traits[slot] && slot < count) {
      traits[slot] = draw_trait(customs, self, traits, grown, log.dice_at(0, self.key.derive(slot), "trait"));
    }
    if (traits[slot]) {
      nature.traits.push_back(traits[slot]);
    }
  }
  if (!nature.traits.empty()) {
    log.record(nature, {enabler(self.entrance), enabler(character.formed)});
  }
}

double Society::appeal(PersonId person, VenueId venue) const {
  double appeal = 1;
  for (const Symbol name : world.characters[person].traits) {
    if (const Trait* trait = customs.trait(name); trait != nullptr && venue) {
      appeal *= trait->haunts[venue];
    }
  }
  return appeal;
}

void Society::watch(Inspection& inspection) {
  watched = &inspection;
  imagined_traits = {};
  const std::vector<std::string> names = inspection.other_traits.value_or(std::vector<std::string>{});
  if (names.size() > imagined_traits.size()) {
    throw Error{fmt::format("nobody has more than {} traits", imagined_traits.size()), "list fewer"};
  }
  std::size_t slot = 0;
  for (const std::string& name : names) {
    const auto trait = std::ranges::find(customs.traits, name, &Trait::name);
    if (trait == customs.traits.end()) {
      throw unknown_name("trait", name, names_in(customs.traits));
    }
    const Trait* obstacle = obstacle_to(customs, *trait, imagined_traits);
    if (obstacle == nullptr) {
      imagined_traits[slot++] = trait->symbol;
    } else if (obstacle != &*trait) {
      throw Error{fmt::format("nobody is both {} and {}", obstacle->name, name), "leave one of them out"};
    }
  }
}

}  // namespace hearsay::social
