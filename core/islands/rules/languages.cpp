#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/islands/rules/rules.h"

namespace hearsay::islands {
namespace {

List<int> random_features(Dice dice, double share) {
  List<int> features;
  for (int feature = 0; feature < Speech::feature_count; ++feature) {
    if (dice.chance(share)) {
      features.push_back(feature);
    }
  }
  return features;
}

/// How an island's speakers of one language differ from its dialect.
struct Survey {
  LanguageId language;
  int speakers = 0;
  std::array<int, Speech::feature_count> dissenters{};
};

std::vector<Survey> take_surveys(const World& world, IslandId island) {
  std::vector<Survey> surveys;
  const auto count = [&](const Tongue& tongue) {
    auto survey = std::ranges::find(surveys, tongue.language, &Survey::language);
    if (survey == surveys.end()) {
      survey = surveys.insert(survey, {tongue.language});
    }
    ++survey->speakers;
    tongue.idiolect.for_each_difference(world.local_speech(island, tongue.language),
                                        [&](int feature) { ++survey->dissenters[feature]; });
  };
  for (const Site site : world.peopled_sites(island)) {
    for (const PersonId person : world.company(site).people) {
      for (const Tongue& tongue : world[person].tongues) {
        if (tongue.is_spoken()) {
          count(tongue);
        }
      }
    }
  }
  return surveys;
}

void shift_dialect(const Year& year, IslandId island, const Survey& survey) {
  DialectShift shift{island, survey.language};
  for (int feature = 0; feature < Speech::feature_count; ++feature) {
    if (2 * survey.dissenters[feature] > survey.speakers) {
      shift.features.push_back(feature);
    }
  }
  Causes causes;
  if (const Dialect* dialect = year.world[island].dialect(survey.language)) {
    for (const Vogue& vogue : dialect->vogues) {
      causes.add(trigger(2 * survey.dissenters[vogue.feature] > survey.speakers ? vogue.innovation : EventId{}));
    }
  }
  if (!shift.features.empty()) {
    year.log.record(shift, causes);
  }
}

LanguageBirth daughter_of(const Year& year, LanguageId parent, IslandId island, Key origin, const Speech& speech) {
  return {.language = year.world.languages.next_id(),
          .parent = parent,
          .island = island,
          .origin = origin.bits,
          .name = coin_language_name(year, island, year.log.dice(origin, "language name")),
          .world_name = inherit_world_name(year, parent, year.log.dice(origin, "world name")),
          .features = speech.differences(year.world[parent].standard)};
}

/// The main dialect of an island becomes a language once it is too far from the standard to be understood.
void consider_split(const Year& year, IslandId island, const Survey& survey) {
  const World& world = year.world;
  const Dialect* dialect = world[island].dialect(survey.language);
  if (dialect != nullptr && dialect->last_shift && 2 * survey.speakers > world[island].population &&
      dialect->speech.distance(world[survey.language].standard) > year.tuning.language.intelligible &&
      year.log.allows<LanguageSplit>({survey.language, island})) {
    const Key origin = year.offspring(world[island].key.derive(world[survey.language].key), "language");
    year.log.record(LanguageSplit{daughter_of(year, survey.language, island, origin, dialect->speech)},
                    {trigger(dialect->last_shift), enabler(world[survey.language].birth)});
  }
}

/// Takes each feature from one of the two, and loses some.
Speech blend(const Year& year, const Speech& one, const Speech& other, Dice dice) {
  Speech mixed;
  for (int feature = 0; feature < Speech::feature_count; ++feature) {
    const bool has = (dice.chance(0.5) ? one : other).has(feature);
    if (!dice.chance(year.tuning.language.pidgin_loss) && has) {
      mixed.flip(feature);
    }
  }
  return mixed;
}

}  // namespace

LanguageId create_languages(const Year& year, IslandId home) {
  const Key key = Key::named("first language");
  const auto dice = [&](std::uint64_t n) { return year.log.dice(key.derive(n), "language"); };
  const auto add = [&](Symbol name, Symbol world_name, IslandId island) {
    const LanguageId id = year.world.languages.next_id();
    const LanguageId parent = id.previous();
    year.log.record(LanguageBirth{id, parent, island, key.derive(id.number).bits, name, world_name,
                                  random_features(dice(id.number), year.tuning.language.density)},
                    {enabler(parent ? year.world[parent].birth : EventId{})});
    return id;
  };
  add(coin_language_name(year, home, dice(10)), {}, {});
  const Symbol name = coin_language_name(year, home, dice(11));
  add(year.word(fmt::format("Proto-{}", year.text(name))), {}, {});
  return add(name, coin_word(year, dice(12)), home);
}

void survey_dialects(const Year& year, IslandId island) {
  if ((year.world[island].key.bits + year.number) % year.tuning.language.survey_years != 0) {
    return;
  }
  for (const Survey& survey : take_surveys(year.world, island)) {
    if (survey.speakers >= year.tuning.language.fewest_speakers) {
      shift_dialect(year, island, survey);
      consider_split(year, island, survey);
    }
  }
}

void consider_pidgin(const Year& year, SettlementId settlement) {
  const World& world = year.world;
  const LanguageTuning& tuning = year.tuning.language;
  const Company& company = world[settlement].company;
  const IslandId island = world[settlement].island;
  const LanguageId first = company.commonest_language();
  const LanguageId second = company.commonest_language(first);
  const auto is_pidgin = [&](SpeakerCount one) { return world[one.language].is_pidgin; };
  if (!second || !year.dice(settlement, "pidgin").chance(tuning.pidgin) ||
      std::ranges::any_of(company.speakers, is_pidgin)) {
    return;
  }
  const Speech& hosts = world.local_speech(island, first);
  const Speech& guests = world.local_speech(island, second);
  const auto shut_out = std::ranges::count_if(
      company.people, [&](PersonId person) { return world[person].speaks(second) && !world[person].speaks(first); });
  if (shut_out < tuning.fewest_speakers || static_cast<double>(shut_out) < tuning.pidgin_share * company.size() ||
      hosts.distance(guests) <= tuning.intelligible || !year.log.allows<Pidgin>({first, second})) {
    return;
  }
  const Key origin = year.offspring(world[settlement].key, "pidgin");
  Pidgin pidgin{daughter_of(year, first, island, origin, blend(year, hosts, guests, year.log.dice(origin, "blend"))),
                second, settlement};
  pidgin.name = year.word(fmt::format("{} Pidgin", year.text(world[settlement].name)));
  std::vector<PersonId> speakers = year.adults_at(settlement);
  std::erase_if(speakers, [&](PersonId person) { return !year.dice(person, "pidgin").chance(tuning.pidgin_speakers); });
  if (speakers.empty() || world.names.contains(pidgin.name)) {
    return;
  }
  const EventId birth = year.log.record(pidgin, {enabler(world[first].birth), enabler(world[second].birth)});
  for (const PersonId person : speakers) {
    acquire(year, person, pidgin.language, (Tongue::proficient + Tongue::fluent) / 2, {trigger(birth)});
  }
}

void creolize(const Year& year, PersonId child, LanguageId pidgin, EventId acquisition) {
  const Language& language = year.world[pidgin];
  if (language.is_pidgin) {
    const double share = static_cast<double>(year.tuning.language.creole_features) / Speech::feature_count;
    year.log.record(
        Creolization{pidgin, child, coin_language_name(year, language.home, year.dice(pidgin, "creole name")),
                     random_features(year.dice(pidgin, "creole"), share)},
        {trigger(acquisition), enabler(language.birth)});
  }
}

void bury_languages(const Year& year) {
  for (const LanguageId id : std::vector{year.world.living_languages}) {
    if (const Language& language = year.world[id]; language.speakers == 0) {
      year.log.record(LanguageDeath{id, language.last_speaker, language.last_was_native},
                      {trigger(language.last_loss)});
    }
  }
}

}  // namespace hearsay::islands
