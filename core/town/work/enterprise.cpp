#include <fmt/format.h>

#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

/// A business that is about to be founded.
struct Venture {
  const BusinessType& type;
  Key key;
};

const std::set<LotId>& land_for(const Stage& stage, const BusinessType& type) {
  return type.on_tract ? stage.town.vacant_tracts : stage.town.vacant_lots;
}

bool is_in_season(const Stage& stage, const BusinessType& type) {
  return type.weight > 0 && stage.year >= type.from &&
         stage.year < type.until - std::max(0.0, stage.rules.fortunes.waning_years) && !land_for(stage, type).empty();
}

/// A type is wanted in proportion to the customers that the town has left for it.
const BusinessType* wanted_type(const Stage& stage, Dice dice) {
  const double population = stage.town.people.population;
  Race<const BusinessType*> race{dice};
  for (const BusinessType& type : stage.rules.trades.types()) {
    const double room = 1 + population / type.serves - static_cast<double>(stage.town.open_of_type(type.name).size());
    if (is_in_season(stage, type) && population >= type.least_population && room >= 1) {
      race.offer(&type, type.key, type.weight * room);
    }
  }
  return race.winner();
}

/// Businesses draw together, and so make a downtown.
LotId choose_premises(const Stage& stage, const Venture& venture) {
  constexpr std::size_t considered = 10;
  const Town& town = stage.town;
  const std::vector<BusinessId> others = town.trading.next(stage.today, considered);
  Choice<LotId> choice{stage.log.dice(venture.key, "premises")};
  for (const LotId lot : window_of(land_for(stage, venture.type), LotId{1}, considered)) {
    Weighing weighing;
    for (const BusinessId other : others) {
      weighing.add(stage.rules.enterprise.per_block_to_others * stage.streets.distance(lot, town[other].lot) /
                   static_cast<double>(others.size()));
    }
    choice.offer(lot, town[lot].key, weighing);
  }
  return choice.winner();
}

Symbol name_business(const Stage& stage, const Venture& venture, PersonId founder, LotId lot) {
  const Town& town = stage.town;
  const BusinessType& type = venture.type;
  const std::vector<std::string>& signs = stage.rules.trades.signs;
  const std::string_view street = stage.text(town.streets[town[lot].street].name);
  const std::string_view before = town[lot].last_business ? stage.text(town[town[lot].last_business].name) : street;
  Dice dice = stage.log.dice(venture.key, "business name");
  const NameParts parts{.type = type.title,
                        .owner = stage.text(founder ? town[founder].name.last : town.name),
                        .street = street,
                        .town = stage.text(town.name),
                        .former = before,
                        .sign = signs[dice.below(signs.size())]};
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(town.open_of_type(type.name),
                               [&](BusinessId one) { return stage.text(town[one].name) == name; });
  };
  const std::size_t first = dice.below(type.names.size());
  for (std::size_t n = 0; n < type.names.size(); ++n) {
    if (const std::string name = fill_name(type.names[(first + n) % type.names.size()], parts); !is_taken(name)) {
      return stage.word(name);
    }
  }
  return stage.word(fmt::format("{} on {}", fill_name(type.names[first], parts), street));
}

void found(const Stage& stage, const Venture& venture, PersonId founder, const Causes& causes) {
  const Town& town = stage.town;
  const BusinessType& type = venture.type;
  const Trades& trades = stage.rules.trades;
  const BusinessId business = town.businesses.next_id();
  const LotId lot = choose_premises(stage, venture);
  const Job former = founder ? town.residents[founder].job : Job{};
  const EventId founding =
      stage.log.record(Founding{.business = business,
                                .founder = founder,
                                .type = type.name,
                                .name = name_business(stage, venture, founder, lot),
                                .trade = type.trade() ? trades.services()[type.trade()].name : Symbol{},
                                .lot = lot,
                                .origin = venture.key.bits,
                                .vocation = type.owner,
                                .status = founder ? trades.vocation(type.owner).status : 0,
                                .architect = contract(stage, founder, trades.roles.architect)},
                       causes);
  for (int unit = 1; unit <= type.apartments; ++unit) {
    stage.log.record(Construction{.home = town.homes.next_id(),
                                  .lot = lot,
                                  .address = stage.word(fmt::format("{} #{}", stage.text(town[lot].address), unit)),
                                  .type = stage.word("apartment"),
                                  .complex = business},
                     {trigger(founding)});
  }
  post_vacancies(stage, business, founding);
  see_to_job(stage, former, founder, founding);
}

void found_by_newcomer(const Stage& stage, const Venture& venture, std::string_view reason, const Causes& causes) {
  if (venture.type.is_public()) {
    found(stage, venture, {}, causes);
  } else if (stage.log.allows<Founding>({stage.town.people.persons.next_id()})) {
    const PersonId founder = bring_newcomer(stage, venture.key.derive(Key::named("founder")),
                                            stage.rules.trades.vocation(venture.type.owner), reason, causes);
    const EventId arrival = stage.town[founder].entrance;
    found(stage, venture, founder, {trigger(arrival)});
    rehouse(stage, household(stage, founder), {trigger(arrival)});
  }
}

Weighing weigh_founder(const Stage& stage, PersonId person, const BusinessType& type,
                       std::span<const BusinessId> rivals) {
  const tuning::Enterprise& enterprise = stage.rules.enterprise;
  const people::Personality& nature = stage.town[person].personality;
  const Resident& resident = stage.town.residents[person];
  const Job& latest = resident.job ? resident.job : resident.last_job;
  Weighing weighing;
  weighing.add(enterprise.ambition *
               (nature[Factor::openness] + nature[Factor::conscientiousness] + nature[Factor::extroversion]));
  weigh_record(stage, person, stage.rules.trades.vocation(type.owner), weighing);
  if (latest && type.trade() && stage.type_of(latest.business).trade() == type.trade()) {
    weighing.add(enterprise.experience, enabler(latest.began.event));
  }
  weighing.add_if(enterprise.lost_job, motive(resident.job_loss.event));
  for (const BusinessId rival : rivals) {
    const Tie* tie = stage.town[rival].owner ? stage.town.tie(person, stage.town[rival].owner) : nullptr;
    if (tie != nullptr && tie->is_enemy()) {
      weighing.add(enterprise.spite, motive(tie->regarded));
    }
  }
  return weighing;
}

void find_founder(const Stage& stage, const Venture& venture) {
  constexpr std::size_t rivals_known = 4;
  const Town& town = stage.town;
  std::vector<BusinessId> rivals = competitors(stage, venture.type);
  rivals.erase(rivals.begin(), rivals.end() - std::min(rivals.size(), rivals_known));
  std::vector<PersonId> candidates = passers_by(stage);
  for (const BusinessId rival : rivals) {
    candidates.insert(candidates.end(), town[rival].staff.begin(), town[rival].staff.end());
  }
  const Vocation& vocation = stage.rules.trades.vocation(venture.type.owner);
  Choice<PersonId> choice{stage.log.dice(venture.key, "founder")};
  for (const PersonId person : candidates) {
    if (!town.residents[person].job.as_owner && stage.is_adult(person) && town[person].status <= vocation.status &&
        is_qualified(stage, person, vocation) && seeks_work(stage, person) && stage.log.allows<Founding>({person})) {
      choice.offer(person, town[person].key, weigh_founder(stage, person, venture.type, rivals));
    }
  }
  Weighing newcomer;
  newcomer.add(stage.rules.enterprise.newcomer + points_for(stage.rules.population.newcomers.at(stage.crowding())));
  choice.offer({}, Key::named("newcomer"), newcomer);
  if (choice.winner()) {
    found(stage, venture, choice.winner(), choice.reasons());
  } else {
    found_by_newcomer(stage, venture, "enterprise", {});
  }
}

}  // namespace

std::vector<BusinessId> competitors(const Stage& stage, const BusinessType& type) {
  std::vector<BusinessId> all;
  if (type.trade()) {
    for (const Symbol alike : stage.rules.trades.services()[type.trade()].trade) {
      const std::span<const BusinessId> open = stage.town.open_of_type(alike);
      all.insert(all.end(), open.begin(), open.end());
    }
  }
  return all;
}

void found_first_businesses(const Stage& stage) {
  const Town& town = stage.town;
  const Trades& trades = stage.rules.trades;
  std::uint64_t count = 0;
  const auto settle = [&](Symbol name) {
    if (const BusinessType& type = trades.type(name); is_in_season(stage, type)) {
      found_by_newcomer(stage, {type, town.key.derive(Key::named("settler")).derive(++count)}, "settling",
                        {trigger(town.settlement.event)});
    }
  };
  settle(trades.roles.cemetery);
  Dice dice = stage.log.dice(town.key, "company town");
  if (!trades.roles.industries.empty() && dice.chance(stage.rules.enterprise.company_town)) {
    settle(trades.roles.industries[dice.below(trades.roles.industries.size())]);
  }
  // A farm brings about ten people with its hands, which leaves some room for other trades.
  constexpr double residents_to_a_farm = 14;
  for (int farms = 0; farms == 0 || farms < stage.target_population() / residents_to_a_farm; ++farms) {
    settle(trades.roles.homestead);
  }
}

void found_businesses(const Stage& stage) {
  const Town& town = stage.town;
  const double wanted = std::max(1.0, stage.target_population() * stage.rules.population.working);
  const double supply = static_cast<double>(town.jobs + town.openings.size()) / wanted;
  Dice dice = stage.log.dice(town.key, "enterprise");
  const int foundings = stage.times_today(stage.rules.enterprise.foundings.at(supply), dice);
  for (int n = 0; n < foundings; ++n) {
    const Key key = town.key.derive(static_cast<std::uint64_t>(stage.log.now().step)).derive(n);
    if (const BusinessType* type = wanted_type(stage, dice.of(key))) {
      const Venture venture{*type, key.derive(type->key)};
      if (type->is_public()) {
        found(stage, venture, {}, {});
      } else {
        find_founder(stage, venture);
      }
    }
  }
}

}  // namespace hearsay::town
