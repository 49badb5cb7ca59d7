#include <algorithm>

#include "core/town/day/day.h"
#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/social/personalities.h"

namespace hearsay::town {
namespace {

constexpr int district_size = 12 * Box::block_size;

double nearness(const Stage& stage, LotId from, LotId to) {
  const double far = stage.streets.distance(from, to) / stage.rules.routine.blocks_to_halve;
  return 1 / (1 + far * far);
}

Entity childs_whereabouts(const Stage& stage, Shift shift, PersonId child) {
  const Trades::Roles& roles = stage.rules.trades.roles;
  const Symbol type = stage.age(child) >= stage.rules.careers.school_age ? roles.school : roles.day_care;
  const BusinessId minder = shift == Shift::day ? nearest_of_type(stage, type, stage.town.lot_of(child)) : BusinessId{};
  return minder ? Entity{minder} : Entity{stage.town.residents[child].home};
}

/// Both of a couple draw the same dice, and so agree on where to meet.
HomeId rendezvous(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  const PersonId partner = town[person].courtship ? town[person].courtship.with : town.residents[person].affair.with;
  if (!partner) {
    return {};
  }
  const auto [first, second] = std::minmax({person, partner});
  Dice dice = stage.dice(first, "rendezvous");
  if (!dice.chance(stage.rules.routine.rendezvous)) {
    return {};
  }
  const bool at_firsts = town[first].marriage || town[second].marriage ? !town[first].marriage : dice.chance(0.5);
  return town.residents[at_firsts ? first : second].home;
}

double chance_of_going_out(const Stage& stage, Shift shift, PersonId person) {
  const tuning::Routine& routine = stage.rules.routine;
  const Person& self = stage.town[person];
  const double by_night = self.marriage || self.courtship ? routine.out_by_night : routine.single_out_by_night;
  const double outgoing = 1 + 0.6 * self.personality[Factor::extroversion] + 0.3 * self.personality[Factor::openness];
  return (shift == Shift::day ? routine.out_by_day : by_night) * outgoing *
         (has_small_children(stage, person) ? routine.with_small_children : 1.0);
}

HomeId home_to_visit(const Stage& stage, PersonId person) {
  constexpr std::uint32_t well_known = 6;  // The meetings after which a mere neighbour may be called on.
  const Town& town = stage.town;
  const tuning::Routine& routine = stage.rules.routine;
  const HomeId own = town.residents[person].home;
  Race<HomeId> race{stage.dice(person, "visit")};
  for (const Tie& tie : town.people.ties.of(person)) {
    const bool is_close = tie.is_friend() || tie.love || is_immediate(tie.relation) || tie.meetings >= well_known;
    const HomeId home = is_close && !tie.is_enemy() ? town.residents[tie.other].home : own;
    if (home == own) {
      continue;
    }
    const double draw = (is_immediate(tie.relation) ? routine.visit_family : 0) +
                        (tie.is_friend() ? routine.visit_friend : 0) + (tie.love ? routine.visit_love : 0) +
                        (stage.streets.distance(town[own].lot, town[home].lot) == 0 ? routine.visit_neighbour : 0);
    if (draw > 0) {
      race.offer(home, town[tie.other].key, draw * nearness(stage, town[own].lot, town[home].lot));
    }
  }
  return race.winner();
}

/// A few errands come to mind, and someone's traits draw them to one sort of place more than another.
std::span<const BusinessId> choose_errand(const Stage& stage, Shift shift, const Directory& directory, PersonId person,
                                          Dice& dice) {
  constexpr std::uint64_t notions = 4;
  Race<std::span<const BusinessId>> race{stage.dice(person, "errand")};
  for (std::uint64_t notion = 0; notion < notions; ++notion) {
    const ServiceId service = stage.rules.trades.wanted_service(shift, dice);
    const auto providers =
        service ? directory.offering(service, stage.town.lot_of(person)) : std::span<const BusinessId>{};
    if (!providers.empty()) {
      race.offer(providers, Key{notion}, stage.personalities.appeal(person, providers.front()));
    }
  }
  return race.winner();
}

BusinessId errand(const Stage& stage, Shift shift, const Directory& directory, PersonId person, Dice& dice) {
  constexpr double at_an_enemys = 0.1;
  const Town& town = stage.town;
  const LotId home = town.lot_of(person);
  Race<BusinessId> race{dice};
  for (const BusinessId id : choose_errand(stage, shift, directory, person, dice)) {
    const Business& business = town[id];
    const Tie* tie = business.owner ? town.tie(person, business.owner) : nullptr;
    const double welcome = tie != nullptr && tie->is_enemy() ? at_an_enemys : 1;
    race.offer(id, business.key,
               welcome * nearness(stage, home, business.lot) / static_cast<double>(1 + business.setbacks.size()));
  }
  return race.winner();
}

}  // namespace

Directory::Directory(const Stage& stage, Shift shift)
    : stage_(&stage),
      districts_across_(static_cast<std::size_t>(stage.town.blocks * Box::block_size / district_size) + 1) {
  const std::size_t services = stage.rules.trades.services().size();
  const std::size_t whole_town = districts_across_ * districts_across_;
  providers_.resize((whole_town + 1) * services);
  stage.town.trading.for_each([&](BusinessId business) {
    const BusinessType& type = stage.type_of(business);
    for (const ServiceId service : type.services) {
      if (type.open_in[static_cast<std::size_t>(shift)]) {
        providers_[district_of(stage.town[business].lot) * services + service.index()].push_back(business);
        providers_[whole_town * services + service.index()].push_back(business);
      }
    }
  });
}

std::size_t Directory::district_of(LotId lot) const {
  const Box box = stage_->town[lot].box;
  return static_cast<std::size_t>(box.y / district_size) * districts_across_ +
         static_cast<std::size_t>(box.x / district_size);
}

std::span<const BusinessId> Directory::offering(ServiceId service, LotId near) const {
  const std::size_t services = stage_->rules.trades.services().size();
  const std::vector<BusinessId>& local = providers_[district_of(near) * services + service.index()];
  return local.empty() ? providers_[providers_.size() - services + service.index()] : local;
}

Entity whereabouts(const Stage& stage, const Occasion& occasion, const Directory& directory, PersonId person) {
  const Resident& resident = stage.town.residents[person];
  Dice dice = stage.dice(person, "routine");
  if (dice.chance(stage.rules.routine.sick)) {
    return resident.home;
  }
  if (resident.job && resident.job.shift == occasion.shift) {
    return resident.job.business;
  }
  if (!stage.is_adult(person)) {
    return childs_whereabouts(stage, occasion.shift, person);
  }
  if (const HomeId meeting_place = occasion.shift == Shift::night ? rendezvous(stage, person) : HomeId{}) {
    return meeting_place;
  }
  if (!dice.chance(chance_of_going_out(stage, occasion.shift, person))) {
    return resident.home;
  }
  if (!dice.chance(stage.rules.routine.visiting)) {
    if (const BusinessId business = errand(stage, occasion.shift, directory, person, dice)) {
      return business;
    }
  }
  const HomeId host = home_to_visit(stage, person);
  return host ? host : resident.home;
}

Scene::Scene(const Stage& stage, const Occasion& occasion) {
  constexpr double mingling = 0.3;  // How far, as a part of their age, someone strays from their own age group.
  struct Spot {
    std::uint64_t place = 0;
    std::int32_t rank = 0;
    PersonId person;

    auto operator<=>(const Spot&) const = default;
  };
  const Directory directory{stage, occasion.shift};
  std::vector<Spot> spots;
  spots.reserve(stage.town.people.population);
  stage.town.living.for_each([&](PersonId person) {
    const double stray = 1 + mingling * (2 * stage.dice(person, "mingling").unit() - 1);
    spots.push_back({Value{whereabouts(stage, occasion, directory, person)}.bits(),
                     static_cast<std::int32_t>(days_between(stage.today, stage.town[person].born) * stray), person});
  });
  std::ranges::sort(spots);

  people_.reserve(spots.size());  // So that the gatherings' spans stay put.
  for (const Spot& spot : spots) {
    const Entity place = Value::from_bits(spot.place).entity();
    people_.push_back(spot.person);
    if (gatherings_.empty() || gatherings_.back().place != place) {
      gatherings_.push_back({place, {&people_.back(), 0}});
    }
    std::span<const PersonId>& present = gatherings_.back().present;
    present = {present.data(), present.size() + 1};
  }
}

}  // namespace hearsay::town
