#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/recorder.h"
#include "core/people/affinity.h"
#include "core/people/appearance.h"
#include "core/people/choice.h"
#include "core/people/heredity.h"
#include "core/people/kinship.h"
#include "core/people/names.h"
#include "core/people/population_limit.h"
#include "core/town/life/graves.h"
#include "core/town/place/streets.h"
#include "core/town/town.h"
#include "core/town/tuning.h"
#include "core/town/work/trades.h"

namespace hearsay::minds {
class Minds;
}

namespace hearsay::town {

struct KnowledgeTuning;

using people::Choice;
using people::decides_to;
using people::Race;
using people::Weighing;

class Personalities;

/// The part of a year between two of someone's turns on the rota.
inline constexpr double turn_years = Town::LifeRota::period_days / 365.25;

/// All the content that the town's rules read, read once.
struct Rulebook : tuning::Tuning {
  Trades trades;
  Graves graves;
  people::Affinity affinity;
  people::Heredity heredity;
  people::Portraits portraits;
  people::Names names;
  people::PopulationLimit population_limit;

  Rulebook(const Content& content, const Town& town, Symbols& symbols);
};

/// What every rule is given: the state to read, and the recorder by which alone it can change it.
/// Recording may move the state's tables, so a rule holds ids, not references, across a birth, arrival or founding.
struct Stage {
  const Town& town;
  Recorder& log;
  const Rulebook& rules;
  Personalities& personalities;
  const Streets& streets;
  const minds::Minds& minds;
  const KnowledgeTuning& knowledge;
  Date today;
  int year = 0;

  [[nodiscard]] Dice dice(PersonId who, Purpose purpose) const { return log.dice(town[who].key, purpose); }
  [[nodiscard]] Dice dice(BusinessId who, Purpose purpose) const { return log.dice(town[who].key, purpose); }
  [[nodiscard]] Symbol word(std::string_view text) const { return log.symbols().intern(text); }
  [[nodiscard]] std::string_view text(Symbol symbol) const { return log.symbols()[symbol]; }

  [[nodiscard]] double age(PersonId person) const { return town[person].age(today); }
  [[nodiscard]] bool is_adult(PersonId person) const { return town[person].is_adult(today); }
  [[nodiscard]] bool is_here(PersonId person) const { return town.people.is_here(person); }
  [[nodiscard]] const BusinessType& type_of(BusinessId business) const {
    return rules.trades.type(town[business].type);
  }

  /// How many times today something happens that, in a year, happens `rate` times for each hundred of the target.
  [[nodiscard]] int times_today(double rate, Dice& dice) const {
    return static_cast<int>(rate * target_population() / 100 / 365 + dice.unit());
  }
  /// The residents that the town should have by now.
  [[nodiscard]] double target_population() const { return rules.population.target * rules.population.growth.at(year); }
  /// The population over its target. Births, arrivals and departures lean against it.
  [[nodiscard]] double crowding() const { return town.people.population / target_population(); }
};

/// Up to `most` of the ids, from `first` on and then round from the start. It keeps a choice short in a city.
template <class IdType>
std::vector<IdType> window_of(const std::set<IdType>& ids, IdType first, std::size_t most) {
  std::vector<IdType> window;
  for (auto next = ids.lower_bound(first); window.size() < std::min(most, ids.size()); ++next) {
    next = next == ids.end() ? ids.begin() : next;
    window.push_back(*next);
  }
  return window;
}

/// Points that multiply the odds of something by `factor`.
double points_for(double factor);

enum class Decision : std::uint8_t {
  hire,       ///< Hire the other, or hand a business to them.
  contract,   ///< Give them custom.
  courtship,  ///< Ask them, accept them, or agree to marry them.
  breakup,
  affair,
  divorce,
  departure,  ///< There is no other, in this or those below.
  conception,
  retirement,
};
constexpr auto names_of(Decision /*unused*/) {
  return std::to_array<std::string_view>(
      {"hire", "contract", "courtship", "breakup", "affair", "divorce", "departure", "conception", "retirement"});
}
/// The same, for reading content.
std::vector<std::string> decision_names();

/// Every life decision passes its weighing through here before it is taken, so that what `person`
/// believes, has heard or is like can join the reasons.
void consider(const Stage& stage, Decision decision, PersonId person, PersonId other, Weighing& weighing);

/// Adds what blood, marriage and feeling say for and against `person` favouring `other`.
void weigh_favour(const Stage& stage, PersonId person, PersonId other, Weighing& weighing);

/// Whom `client`, who may be none, gives a piece of work to. None if nobody in town has the vocation.
PersonId contract(const Stage& stage, PersonId client, Symbol vocation);

/// `person` resents `other`, as `Affinity::aggrieve` says. Past a slight, their immediate family may take their side.
EventId take_offence(const Stage& stage, PersonId person, PersonId other, std::string_view reason, int hurt,
                     const Causes& causes);

/// How much `other` is on `person`'s mind: `people::salience`, with work, neighbourhood and status.
double salience(const Stage& stage, PersonId person, PersonId other);

}  // namespace hearsay::town
