#include <algorithm>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

/// A child takes each language of the home with some chance, and always the one that is commonest outside it.
void learn_first_words(const Year& year, PersonId child, LanguageId common) {
  const World& world = year.world;
  for (const PersonId parent : {year.person(child).mother(), year.person(child).father()}) {
    for (std::size_t n = 0; world.is_with(child, parent) && n < world[parent].tongues.size(); ++n) {
      const Tongue model = world[parent].tongues[n];
      const bool takes =
          model.language == common ||
          year.dice(child, "home language").of(world[model.language].key).chance(year.tuning.language.home_language);
      if (takes && model.is_spoken() && world[child].tongue(model.language) == nullptr) {
        const EventId acquisition = year.log.record(Acquisition{.person = child,
                                                                .language = model.language,
                                                                .model = parent,
                                                                .fluency = Tongue::fluent,
                                                                .native = true},
                                                    {enabler(model.learned)});
        creolize(year, child, model.language, acquisition);
      }
    }
  }
}

void study(const Year& year, PersonId person, LanguageId language) {
  const int gain = people::nearest_whole(year.tuning.language.learning_by_age.at(year.age(person)));
  const Islander& islander = year.world[person];
  if (gain == 0) {
    return;
  }
  if (const Tongue* tongue = islander.tongue(language)) {
    year.log.record(FluencyChange{person, language, std::min(Tongue::fluent, tongue->fluency + gain)},
                    {enabler(tongue->learned)});
  } else {
    acquire(year, person, language, gain, {enabler(islander.came.event)});
  }
}

/// A language that was learned late fades where nobody else speaks it.
void lose_practice(const Year& year, PersonId person) {
  const Company& company = year.world.company(year.site(person));
  for (const Tongue& tongue : year.world[person].tongues) {
    if (!tongue.native && company.speakers_of(tongue.language) <= (tongue.is_spoken() ? 1 : 0)) {
      year.log.record(
          FluencyChange{person, tongue.language, std::max(0, tongue.fluency - year.tuning.language.attrition)},
          {enabler(tongue.learned)});
      return;
    }
  }
}

const Vogue* vogue_for(const Year& year, const Dialect* dialect, int feature) {
  if (dialect == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find(dialect->vogues, feature, &Vogue::feature);
  return found != dialect->vogues.end() && found->until_year >= year.number ? &*found : nullptr;
}

/// The young, the outgoing and the female lead change, and an island has room for only a few changes at a time.
void innovate(const Year& year, PersonId person, LanguageId language) {
  const LanguageTuning& tuning = year.tuning.language;
  Dice dice = year.dice(person, "innovation");
  const double flair =
      (1 + year.trait(person, Factor::extroversion)) * (year.person(person).sex == Sex::male ? tuning.if_male : 1);
  if (!dice.chance(tuning.innovation_by_age.at(year.age(person)) * flair)) {
    return;
  }
  Innovation innovation{person, language, year.world.island_of(year.site(person)),
                        dice.between(0, Speech::feature_count - 1)};
  if (innovation.island && dice.chance(tuning.catching_on)) {
    const Dialect* dialect = year.world[innovation.island].dialect(language);
    const auto is_current = [&](const Vogue& vogue) { return vogue.until_year >= year.number; };
    if (dialect == nullptr || std::ranges::count_if(dialect->vogues, is_current) < tuning.vogues) {
      innovation.vogue_until = year.number + tuning.vogue_years;
    }
  }
  year.log.record(innovation);
}

}  // namespace

bool can_converse(const Year& year, PersonId one, PersonId other) {
  for (const Tongue& mine : year.world[one].tongues) {
    for (const Tongue& theirs : year.world[other].tongues) {
      if (mine.is_spoken() && theirs.is_spoken() &&
          (mine.language == theirs.language ||
           mine.idiolect.distance(theirs.idiolect) <= year.tuning.language.intelligible)) {
        return true;
      }
    }
  }
  return false;
}

void acquire(const Year& year, PersonId person, LanguageId language, int fluency, const Causes& causes) {
  const Islander& learner = year.world[person];
  const bool native = year.age(person) < year.tuning.language.critical_age;
  const Speech& local = year.world.local_speech(year.world.island_of(year.site(person)), language);
  Speech idiolect = local;
  if (!native && !learner.tongues.empty()) {
    const Dice dice = year.dice(person, "accent");
    local.for_each_difference(learner.tongues.front().idiolect, [&](int feature) {
      if (dice.of(year.world[language].key.derive(feature)).chance(year.tuning.language.accent)) {
        idiolect.flip(feature);
      }
    });
  }
  const List<int> features = idiolect.differences(year.world[language].standard);
  const EventId acquisition = year.log.record(Acquisition{person, language, {}, features, fluency, native}, causes);
  if (native) {
    creolize(year, person, language, acquisition);
  }
}

void practise_speech(const Year& year, PersonId person) {
  const Islander& islander = year.world[person];
  const LanguageId common = year.world.company(year.site(person)).commonest_language();
  if (year.age(person) < year.tuning.language.first_words) {
    return;
  }
  if (year.age(person) == year.tuning.language.first_words) {
    learn_first_words(year, person, common);
  }
  if (islander.speaks(common)) {
    innovate(year, person, common);
  } else if (common) {
    study(year, person, common);
  }
  lose_practice(year, person);
}

void adopt_speech(const Year& year, PersonId person, PersonId model, EventId meeting) {
  const LanguageTuning& tuning = year.tuning.language;
  const World& world = year.world;
  const IslandId island = world.island_of(world.site_of(person));
  for (std::size_t n = 0; year.age(person) < tuning.settled_age && n < world[person].tongues.size(); ++n) {
    const Tongue& mine = world[person].tongues[n];
    if (!world[model].speaks(mine.language)) {
      continue;
    }
    const Speech& theirs = world[model].tongue(mine.language)->idiolect;
    const Speech& usual = world.local_speech(island, mine.language);
    const Dialect* dialect = island ? world[island].dialect(mine.language) : nullptr;
    const Dice dice = year.dice(person, "adoption");
    Adoption adoption{person, model, mine.language};
    Causes causes{trigger(meeting)};
    mine.idiolect.for_each_difference(theirs, [&](int feature) {
      const bool is_usual = theirs.has(feature) == usual.has(feature);
      const Vogue* vogue = vogue_for(year, dialect, feature);
      const double if_in_vogue = is_usual ? 0 : tuning.adopting_a_vogue;
      const double otherwise = is_usual ? tuning.conforming : tuning.straying;
      if (dice.of(year.key(model).derive(feature)).chance(vogue != nullptr ? if_in_vogue : otherwise)) {
        adoption.features.push_back(feature);
        causes.add(enabler(vogue != nullptr ? vogue->innovation : EventId{}));
      }
    });
    if (!adoption.features.empty()) {
      year.log.record(adoption, causes);
    }
  }
}

}  // namespace hearsay::islands
