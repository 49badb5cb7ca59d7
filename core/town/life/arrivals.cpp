#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

constexpr double youngest_newcomer = 19;
constexpr double oldest_conception = 48;
constexpr int pregnancy_days = 3 * Town::LifeRota::period_days;

Date years_before(Date day, double years) { return day.plus_days(-static_cast<std::int32_t>(years * 365.25)); }

Sex childs_sex(const Stage& stage, Key child) {
  return stage.log.dice(child, "sex").chance(stage.rules.births.boy) ? Sex::male : Sex::female;
}

PersonId record_arrival(const Stage& stage, const people::Entrance& entrance, std::string_view reason,
                        const Causes& causes) {
  stage.log.record(people::Arrival{entrance, stage.word(reason)}, causes);
  stage.rules.portraits.describe(stage.log, entrance.person);
  return entrance.person;
}

people::Entrance stranger(const Stage& stage, Key key, Sex sex, double age) {
  people::Entrance entrance = stage.rules.heredity.conceive(stage.log, {key, years_before(stage.today, age), sex});
  stage.rules.names.name_stranger(stage.log, entrance);
  return entrance;
}

/// The children that a couple had before they came, of those who are still under age.
void bring_children(const Stage& stage, PersonId mother, PersonId father, const Causes& causes) {
  const Town& town = stage.town;
  Dice dice = stage.dice(mother, "earlier children");
  const double years_together = std::min(stage.age(mother), stage.age(father)) - youngest_newcomer - 2;
  for (int years_ago = std::min(16, static_cast<int>(years_together)); years_ago >= 1; --years_ago) {
    const double mothers_age = stage.age(mother) - years_ago;
    if (mothers_age < oldest_conception &&
        dice.chance(stage.rules.newcomers.child_a_year * stage.rules.births.by_age.at(mothers_age))) {
      const Key key = town[mother].key.derive(Key::named("earlier child")).derive(years_ago);
      const Date born = years_before(stage.today, years_ago - dice.unit() * 0.2);
      people::Entrance child =
          stage.rules.heredity.conceive(stage.log, {key, born, childs_sex(stage, key), mother, father});
      stage.rules.names.name_child(stage.log, child);
      record_arrival(stage, child, "family", causes);
    }
  }
}

void take_married_name(const Stage& stage, people::Entrance& wife, Symbol husbands) {
  wife.last_name = husbands;
  spell_name(wife, stage.log.symbols());
}

PersonId father_to_be(const Stage& stage, PersonId mother, Dice& dice, double chance) {
  const auto may_father = [&](PersonId man) {
    return stage.is_here(man) && stage.town[man].sex == Sex::male && stage.town[man].fertile &&
           stage.log.allows<people::Pregnancy>({mother, man}) && stage.log.allows<people::Birth>({mother, man});
  };
  const PersonId husband = stage.town[mother].spouse();
  const PersonId lover = stage.town.residents[mother].affair.with;
  if (dice.chance(chance) && may_father(husband)) {
    return husband;
  }
  return dice.chance(chance * stage.rules.births.by_a_lover) && may_father(lover) ? lover : PersonId{};
}

void give_birth(const Stage& stage, PersonId mother) {
  const Town& town = stage.town;
  const people::Union pregnancy = town[mother].pregnancy;
  if (!stage.log.allows<people::Birth>({mother, pregnancy.with}) ||
      stage.dice(mother, "stillbirth").chance(stage.rules.births.stillbirth.at(stage.year))) {
    stage.log.record(people::Stillbirth{mother, pregnancy.with}, {trigger(pregnancy.event)});
    return;
  }
  const Trades::Roles& roles = stage.rules.trades.roles;
  const Key key = town[mother].key.derive(static_cast<std::uint64_t>(stage.log.now().step));
  const HomeId home = town.residents[mother].home;
  const BusinessId hospital = nearest_of_type(stage, roles.hospital, town.lot_of(mother));
  people::Birth birth{
      stage.rules.heredity.conceive(stage.log, {key, stage.today, childs_sex(stage, key), mother, pregnancy.with})};
  birth.namesake = stage.rules.names.name_child(stage.log, birth);
  birth.place = hospital ? Entity{hospital} : Entity{home};
  birth.doctor = contract(stage, mother, roles.doctor);
  const EventId event = stage.log.record(birth, {trigger(pregnancy.event)});
  stage.rules.portraits.describe(stage.log, birth.person);
  think_of_staying_home(stage, mother, event);
}

}  // namespace

PersonId bring_newcomer(const Stage& stage, Key key, const Vocation& vocation, std::string_view reason,
                        const Causes& causes) {
  const tuning::Newcomers& newcomers = stage.rules.newcomers;
  Dice dice = stage.log.dice(key, "newcomer");
  const bool is_woman = stage.year < vocation.men_from || (stage.year >= vocation.women_from && dice.chance(0.5));
  const double youngest = std::max(youngest_newcomer, stage.rules.hiring.least_age.at(vocation.status) + 1);
  const double oldest = std::min<double>(youngest + 40, vocation.oldest);
  const double age = std::min(
      oldest, youngest + std::abs(dice.normal(newcomers.age.at(vocation.status) - youngest, newcomers.age_spread)));
  people::Entrance head = stranger(stage, key, is_woman ? Sex::female : Sex::male, age);

  const double married = newcomers.married.at(age) * (is_woman ? stage.rules.hiring.wife_works.at(stage.year) : 1);
  if (head.attraction != people::attraction_to(opposite(head.sex)) || !dice.chance(married) ||
      !stage.log.allows<people::Marriage>({head.person, head.person.next()})) {
    return record_arrival(stage, head, reason, causes);
  }
  const double spouses_age = std::max(youngest_newcomer, dice.normal(age + (is_woman ? 2 : -2), 3));
  const auto spouse_now = [&] {
    return stranger(stage, key.derive(Key::named("spouse")), opposite(head.sex), spouses_age);
  };
  if (is_woman) {
    take_married_name(stage, head, spouse_now().last_name);
  }
  record_arrival(stage, head, reason, causes);

  const Causes following{trigger(stage.town[head.person].entrance)};
  people::Entrance spouse = spouse_now();
  spouse.attraction = people::attraction_to(head.sex);
  if (!is_woman) {
    take_married_name(stage, spouse, head.last_name);
  }
  record_arrival(stage, spouse, "family", following);
  const EventId marriage =
      stage.log.record(people::Marriage{{head.person, spouse.person}, stage.word("elsewhere")}, following);
  exchange_rings(stage, head.person, spouse.person, marriage, false);
  if (head.fertile && spouse.fertile) {
    bring_children(stage, is_woman ? head.person : spouse.person, is_woman ? spouse.person : head.person, following);
  }
  return head.person;
}

void attract_settlers(const Stage& stage) {
  const Trades& trades = stage.rules.trades;
  const Symbol calling = trades.type(trades.roles.homestead).owner;
  Dice dice = stage.log.dice(stage.town.key, "settlers");
  for (int n = stage.times_today(stage.rules.population.settlers.at(stage.crowding()), dice); calling && n > 0; --n) {
    const Key key =
        stage.town.key.derive(static_cast<std::uint64_t>(stage.log.now().step)).derive(Key::named("settler")).derive(n);
    const PersonId settler = bring_newcomer(stage, key, trades.vocation(calling), "prospects", {});
    rehouse(stage, household(stage, settler), {trigger(stage.town[settler].entrance)});
  }
}

bool has_small_children(const Stage& stage, PersonId person) {
  const std::vector<PersonId>& children = stage.town[person].children;
  return !children.empty() && stage.age(children.back()) < stage.rules.careers.school_age &&
         stage.town.residents[children.back()].home == stage.town.residents[person].home;
}

void think_of_children(const Stage& stage, PersonId person) {
  const Person& woman = stage.town[person];
  if (woman.pregnancy) {
    if (days_between(woman.pregnancy.since, stage.today) >= pregnancy_days) {
      give_birth(stage, person);
    }
    return;
  }
  const people::Union affair = stage.town.residents[person].affair;
  const double age = stage.age(person);
  if (woman.sex != Sex::female || !woman.fertile || age > oldest_conception || !(woman.marriage || affair)) {
    return;
  }
  const tuning::Births& births = stage.rules.births;
  const double chance = turn_years * births.conception.at(stage.year) * births.by_age.at(age) *
                        births.by_children.at(static_cast<double>(woman.children.size())) *
                        stage.rules.population.births.at(stage.crowding());
  Weighing wish;
  consider(stage, Decision::conception, person, {}, wish);
  Dice dice = stage.dice(person, "conception");
  if (const PersonId father = father_to_be(stage, person, dice, chance * portable::exp(wish.score()))) {
    Causes causes{enabler(father == woman.spouse() ? woman.marriage.event : affair.event)};
    causes.add(wish.reasons());
    stage.log.record(people::Pregnancy{person, father}, causes);
  }
}

}  // namespace hearsay::town
