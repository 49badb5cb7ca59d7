#include <algorithm>

#include "core/islands/rules/rules.h"
#include "core/log/prefetch.h"
#include "core/people/kinship.h"

namespace hearsay::islands {
namespace {

/// Each mind takes a turn of reflection once in this many years.
constexpr int reflection_years = 5;

/// Only of someone last known to be over the sea.
void worry(const Year& year, PersonId person) {
  const IslandId here = year.world.island_of(year.site(person));
  Race<Absence> race{year.dice(person, "worry for")};
  for (const Absence& absence : year.world[person].absences) {
    const LastWord word = year.last_word(person, absence.other).value();
    if (year.number - word.year > 1 && (!here || year.world.island_of(word.site) != here)) {
      race.offer(absence, year.key(absence.other), is_family(absence.bond) ? 4 : 1);
    }
  }
  if (race) {
    const Absence absence = race.winner();
    const LastWord word = year.last_word(person, absence.other).value();
    year.log.record(Worry{person, absence.other, absence.bond, word.site, year.number - word.year},
                    {evidence(word.evidence), enabler(absence.parted.event)});
  }
}

void consider_giving_up(const Year& year, PersonId person, Absence spouse) {
  const int years = year.number - spouse.parted.year;
  if (year.dice(person, "giving up").chance(year.tuning.mind.giving_up_by_years.at(years)) && !year.is_played(person) &&
      year.log.allows<GivingUp>({person, spouse.other})) {
    divorce_the_absent(
        year, person, spouse.other,
        year.log.record(GivingUp{person, spouse.other, spouse.bond, years}, {motive(spouse.parted.event)}));
  }
}

std::optional<Lack> lack_of(const Year& year, PersonId person) {
  const std::vector<PersonId>& company = year.world.company(year.site(person)).people;
  if (company.size() == 1) {
    return Lack::company;
  }
  if (std::ranges::none_of(company,
                           [&](PersonId other) { return other != person && can_converse(year, person, other); })) {
    return Lack::language;
  }
  const auto is_prospect = [&](PersonId other) {
    return year.person(person).is_attracted_to(year.person(other).sex) && year.world.is_unattached(other) &&
           may_pair(year.person(person), year.person(other), year.log.today());
  };
  const bool is_lonely = year.world.is_unattached(person) && !year.site(person).ship() &&
                         year.person(person).attraction != people::Attraction::neither;
  return is_lonely && std::ranges::none_of(company, is_prospect) ? std::optional{Lack::partner} : std::nullopt;
}

void regret(const Year& year, PersonId person) {
  const Islander& islander = year.world[person];
  const auto home = std::find_if(islander.stays.rbegin(), islander.stays.rend(), [&](const Stay& stay) {
    return stay.site.settlement() && year.world.successor_of(stay.site) != year.site(person);
  });
  if (home == islander.stays.rend()) {
    return;
  }
  if (const std::optional<Lack> lack = lack_of(year, person)) {
    year.log.record(Regret{person, home->site, *lack}, {motive(islander.came.event)});
  }
}

void reminisce(const Year& year, PersonId person) {
  constexpr int long_ago = 5;
  const Islander& islander = year.world[person];
  Race<Stay> race{year.dice(person, "reminisce of")};
  for (const Stay& stay : islander.stays) {
    if (year.number - stay.left_year >= long_ago &&
        stay.left_year - year.world.vitals(person).birth_year > year.tuning.mind.first_memories &&
        year.world.successor_of(stay.site) != year.site(person)) {
      race.offer(stay, year.world.key_of(stay.site), stay.site.ship() ? 3 : 1);
    }
  }
  if (race) {
    year.log.record(Reminiscence{person, race.winner().site, year.number - race.winner().left_year},
                    {enabler(race.winner().began)});
  }
}

/// The faintest memories go first. Nobody forgets the spouse whom they wait for.
void forget_someone(const Year& year, PersonId person) {
  const Absence* spouse = year.world[person].absent_spouse();
  Race<const minds::Model*> race{year.dice(person, "forget whom")};
  for (const minds::Model& model : year.minds[person].models()) {
    prefetch(model.beliefs());
  }
  for (const minds::Model& model : year.minds[person].models()) {
    const PersonId subject = model.subject().as<people::PersonTag>();
    if (spouse == nullptr || spouse->other != subject) {
      race.offer(&model, year.key(subject),
                 minds::certain - year.minds.strength(model[facets::status], year.log.today()));
    }
  }
  if (const minds::Model* model = race.winner()) {
    for (const minds::Belief& belief : model->beliefs()) {
      year.claims.claim(belief);
    }
    year.claims.record({.kind = minds::EvidenceKind::forgetting, .owner = person, .subject = model->subject()},
                       {enabler((*model)[facets::status].evidence)});
  }
}

}  // namespace

void live_inwardly(const Year& year, PersonId person) {
  const MindTuning& mind = year.tuning.mind;
  const Islander& islander = year.world[person];
  if ((year.key(person).bits + year.number) % reflection_years == 0) {
    year.affinity.reflect(year.log, person, reflection_years);
  }
  const double anxiety = 1 + year.trait(person, Factor::neuroticism);
  if (!islander.absences.empty() && year.dice(person, "worry").chance(mind.worry * anxiety)) {
    worry(year, person);
  }
  if (const Absence* spouse = islander.absent_spouse();
      spouse != nullptr && !year.world.is_with(person, spouse->other)) {
    consider_giving_up(year, person, *spouse);
  }
  if (!islander.stays.empty() && year.is_adult(person)) {
    if (year.within(islander.came, mind.regret_years) && year.dice(person, "regret").chance(mind.regret * anxiety)) {
      regret(year, person);
    } else if (year.dice(person, "reminiscence").chance(mind.reminiscence)) {
      reminisce(year, person);
    }
  }
  const double frailty = 2 - year.person(person).memory * 0.01;
  if (year.dice(person, "forgetting").chance(mind.forgetting_by_age.at(year.age(person)) * frailty)) {
    forget_someone(year, person);
  }
}

void divorce_the_absent(const Year& year, PersonId person, PersonId spouse, EventId reason) {
  if (year.person(person).spouse() == spouse && year.log.allows<people::Divorce>({person, spouse})) {
    year.log.record(people::Divorce{{person, spouse}}, {motive(reason), enabler(year.person(person).marriage.event)});
  }
}

}  // namespace hearsay::islands
