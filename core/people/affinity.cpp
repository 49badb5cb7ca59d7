#include "core/people/affinity.h"

#include <algorithm>
#include <cstdlib>

#include "core/people/kinship.h"

namespace hearsay::people {
namespace {

std::array<double, factor_count> read_factor_weights(const Node& table) {
  const auto factors = names_of(Factor{});
  const std::vector<std::string> names(factors.begin(), factors.end());
  std::array<double, factor_count> weights{};
  for (const Node& entry : table.entries()) {
    weights[entry.key_among("personality factor", names)] = entry.number(-1000, 1000) / 100;
  }
  return weights;
}

int half_life_days(const Node& feeling) { return nearest_whole(feeling["half_life_years"].number(0.01, 1000) * 365); }

int within_limit(double feeling) {
  return nearest_whole(std::clamp<double>(feeling, -Feelings::limit, Feelings::limit));
}

/// The fixed luck of a pair, as numbers from -1 to 1: some that they share, and some that are each one's own.
class Chemistry {
 public:
  Chemistry(Key person, Key other)
      : bits_(scramble(1, std::min(person, other).bits, std::max(person, other).bits)), side_(person < other ? 1 : 2) {}

  [[nodiscard]] double shared(unsigned feeling) const { return byte(feeling * 3); }
  [[nodiscard]] double own(unsigned feeling) const { return byte(feeling * 3 + side_); }

 private:
  [[nodiscard]] double byte(unsigned place) const { return static_cast<int>(bits_ >> (8 * place) & 0xFFU) / 127.5 - 1; }

  std::uint64_t bits_;
  unsigned side_;
};

}  // namespace

Affinity::Recipe::Recipe(const Node& node)
    : base(node["base"].number()),
      own(read_factor_weights(node["own"])),
      others(read_factor_weights(node["others"])),
      difference(read_factor_weights(node["difference"])),
      other_sex(node["other_sex"].number()),
      age_gap(node["age_gap"].number()),
      status_gap(node["status_gap"].number()),
      others_status(node["others_status"].number()),
      family(node["family"].number()),
      wed_elsewhere(node["wed_elsewhere"].number()),
      others_wed_elsewhere(node["others_wed_elsewhere"].number()),
      grudge(node["grudge"].number()),
      shared_luck(node["shared_luck"].number()),
      own_luck(node["own_luck"].number()),
      pull(node["pull"].probability()) {}

Affinity::Threshold::Threshold(const Node& node)
    : begins(node["begins"].whole(1, Feelings::limit)), ends(node["ends"].whole(0, begins)) {}

Affinity::Affinity(const Content& content, const People& people)
    : people_(&people),
      charge_(content["affinity"]["charge"]),
      spark_(content["affinity"]["spark"]),
      fading_{half_life_days(content["affinity"]["charge"]), half_life_days(content["affinity"]["spark"])},
      friendship_(content["affinity"]["friendship"]),
      enmity_(content["affinity"]["enmity"]),
      love_(content["affinity"]["love"]),
      least_age_(content["affinity"]["least_age"].number(0, 100)),
      hurt_to_spark_(content["affinity"]["hurt_to_spark"].probability()),
      forgiving_(content["affinity"]["forgiving"].probability()) {}

void Affinity::publish_rates(Recorder& log) const {
  if (!people_->ties.has_fading() || people_->ties.fading() != fading_) {
    log.record(fading_);
  }
}

Feelings Affinity::leaning(const Person& person, const Person& other, const Tie* tie, Date today) const {
  constexpr double youngest = 6;  // Or a year between two infants would be a generation.
  constexpr double widest_gap = 1.5;
  const Relation kinship = tie != nullptr ? tie->relation : relation(person, other);
  const double age = person.age(today);
  const double others_age = other.age(today);
  const double age_gap =
      std::min(std::abs(age - others_age) / std::max(youngest, std::min(age, others_age)), widest_gap);
  const bool is_family = is_immediate(kinship) || person.spouse() == other.id();
  const bool is_wed_elsewhere = person.marriage && person.spouse() != other.id();
  const bool other_is_wed_elsewhere = other.marriage && other.spouse() != person.id();
  const Chemistry chemistry{person.key, other.key};

  const auto total = [&](const Recipe& recipe, unsigned feeling) {
    double points = recipe.base + recipe.age_gap * age_gap + recipe.others_status * other.status +
                    recipe.status_gap * std::abs(person.status - other.status) +
                    recipe.shared_luck * chemistry.shared(feeling) + recipe.own_luck * chemistry.own(feeling);
    for (std::size_t factor = 0; factor < factor_count; ++factor) {
      const int mine = person.personality.hundredths[factor];   // NOLINT(bugprone-signed-char-misuse): a number
      const int theirs = other.personality.hundredths[factor];  // NOLINT(bugprone-signed-char-misuse): a number
      points += recipe.own[factor] * mine + recipe.others[factor] * theirs +
                recipe.difference[factor] * std::abs(mine - theirs);
    }
    points += person.sex != other.sex ? recipe.other_sex : 0;
    points += is_family ? recipe.family : 0;
    points += is_wed_elsewhere ? recipe.wed_elsewhere : 0;
    points += other_is_wed_elsewhere ? recipe.others_wed_elsewhere : 0;
    return within_limit(points + (tie != nullptr && tie->grudge ? recipe.grudge : 0));
  };
  const bool may_spark =
      !is_kin(kinship) && std::min(age, others_age) >= Person::adult_age && person.is_attracted_to(other.sex);
  return {total(charge_, 0), may_spark ? total(spark_, 1) : 0};
}

Feelings Affinity::moved(const Person& person, const Person& other, Date today, double strength) const {
  const Tie* tie = people_->ties.find(person.id(), other.id());
  const Feelings now = tie != nullptr ? people_->ties.feelings(*tie, today) : Feelings{};
  const Feelings goal = leaning(person, other, tie, today);
  const auto step = [&](int from, int to, double pull) {
    return nearest_whole(from + (to - from) * std::min(1.0, pull * strength));
  };
  return {step(now.charge, goal.charge, charge_.pull), step(now.spark, goal.spark, spark_.pull)};
}

Interaction Affinity::meeting(PersonId actor, PersonId target, Entity place, Date today, double strength) const {
  const Feelings actors = moved((*people_)[actor], (*people_)[target], today, strength);
  const Feelings targets = moved((*people_)[target], (*people_)[actor], today, strength);
  return {actor, target, place, actors.charge, targets.charge, actors.spark, targets.spark};
}

bool Affinity::is_settled(const Tie& tie, Feelings now) const {
  // The charges within which each regard lasts, and the sparks within which love, or the lack of it, does.
  const std::array<int, 3> least{1 - enmity_.begins, friendship_.ends, INT32_MIN};
  const std::array<int, 3> most{friendship_.begins - 1, INT32_MAX, -enmity_.ends};
  const auto regard = static_cast<std::size_t>(tie.regard);
  return now.charge >= least[regard] && now.charge <= most[regard] &&
         (now.spark >= (tie.love ? love_.ends : love_.begins)) == static_cast<bool>(tie.love);
}

void Affinity::settle(Recorder& log, PersonId person, PersonId other, EventId occasion) const {
  if (const Tie* found = people_->ties.find(person, other)) {
    const Feelings now = people_->ties.feelings(*found, log.today());
    if (is_settled(*found, now)) {
      return;
    }
    const Tie tie = *found;
    settle_regard(log, person, tie, now.charge, occasion);
    settle_love(log, person, tie, now.spark, occasion);
  }
}

void Affinity::settle_regard(Recorder& log, PersonId person, Tie tie, int charge, EventId occasion) const {
  const BondChange pair{person, tie.other};
  const EventId grudge = tie.grudge == occasion ? EventId{} : tie.grudge;
  EventId rupture;
  if (tie.is_friend() && charge < friendship_.ends) {
    rupture = tie.grudge ? log.record(FallingOut{pair}, {trigger(occasion), motive(grudge), enabler(tie.regarded)})
                         : log.record(DriftingApart{pair}, {trigger(occasion), enabler(tie.regarded)});
  } else if (tie.is_enemy() && -charge < enmity_.ends) {
    rupture = log.record(EnmityEnd{pair}, {trigger(occasion), enabler(tie.regarded)});
  }
  const auto is_too_young = [&](PersonId one) { return (*people_)[one].age(log.today()) < least_age_; };
  if ((tie.regarded && !rupture) || is_too_young(person) || is_too_young(tie.other)) {
    return;
  }
  const bool is_lineal = tie.relation == Relation::parent || tie.relation == Relation::child;
  if (charge >= friendship_.begins && !is_lineal && log.allows<Friendship>({person, tie.other})) {
    log.record(Friendship{pair}, {trigger(occasion), enabler(rupture)});
  } else if (-charge >= enmity_.begins && log.allows<Enmity>({person, tie.other})) {
    log.record(Enmity{pair}, {trigger(occasion), motive(grudge), enabler(rupture)});
  }
}

void Affinity::settle_love(Recorder& log, PersonId person, const Tie& tie, int spark, EventId occasion) const {
  const BondChange pair{person, tie.other};
  if (tie.love && spark < love_.ends) {
    const EventId grudge = tie.grudge == occasion ? EventId{} : tie.grudge;
    log.record(LoveEnd{pair}, {trigger(occasion), motive(grudge), enabler(tie.love)});
  } else if (!tie.love && spark >= love_.begins && log.allows<Love>({person, tie.other}) &&
             may_pair((*people_)[person], (*people_)[tie.other], log.today())) {
    log.record(Love{pair}, {trigger(occasion)});
  }
}

EventId Affinity::aggrieve(Recorder& log, PersonId person, PersonId other, std::string_view reason, int hurt,
                           const Causes& causes) const {
  if (person == other || !people_->is_here(person) || !people_->is_here(other) ||
      !log.allows<Grievance>({person, other})) {
    return {};
  }
  const Feelings now = people_->ties.feelings(person, other, log.today());
  const double felt = hurt * (1 + (*people_)[person].personality[Factor::neuroticism] / 2);
  const int spark = now.spark > 0 ? std::max(0, nearest_whole(now.spark - felt * hurt_to_spark_)) : now.spark;
  const EventId grievance = log.record(
      Grievance{person, other, log.symbols().intern(reason), within_limit(now.charge - felt), spark}, causes);
  settle(log, person, other, grievance);
  return grievance;
}

void Affinity::reflect(Recorder& log, PersonId person, double years) const {
  const Person& self = (*people_)[person];
  const Dice dice = log.dice(self.key, "forgiveness");
  const double forgiving = years * forgiving_ * (1 + self.personality[Factor::agreeableness]);
  // Nothing here adds or removes a tie, so the span lasts.
  for (const Tie& tie : people_->ties.of(person)) {
    if (tie.grudge && dice.of((*people_)[tie.other].key).chance(forgiving) &&
        log.allows<Forgiveness>({person, tie.other})) {
      log.record(Forgiveness{{person, tie.other}}, {enabler(tie.grudge)});
    }
    if (tie.regarded || tie.love) {
      settle(log, person, tie.other, {});
    }
  }
}

double salience(const Person& person, const Tie& tie) {
  constexpr std::uint32_t familiar = 20;
  // The bonds are added up in halves, as whole numbers, which takes no branch on what a random tie holds.
  const auto halves = [](bool holds, int worth) { return worth * static_cast<int>(holds); };
  const int closeness =
      std::max({halves(tie.other == person.spouse(), 6), halves(tie.other == person.courtship.with, 6),
                halves(is_immediate(tie.relation), 6), halves(is_kin(tie.relation), 2)});
  const int bonds =
      halves(tie.regarded.number != 0, 3) + halves(tie.love.number != 0, 6) + halves(tie.grudge.number != 0, 2);
  return (closeness + bonds) * 0.5 + std::abs(tie.charge) * 0.01 + std::min(tie.meetings, familiar) * (1.0 / familiar);
}

}  // namespace hearsay::people
