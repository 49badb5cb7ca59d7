#include <algorithm>

#include "core/islands/events/language.h"
#include "core/islands/fold/folder.h"

namespace hearsay::islands {
namespace {

/// Idiolects, dialects and languages.
class SpeechFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const LanguageBirth& birth, const Event& event) {
    const Speech inherited = birth.parent ? world[birth.parent].standard : Speech{};
    world.languages.add({.key = Key{birth.origin},
                         .standard = inherited.flipped(birth.features),
                         .name = birth.name,
                         .world_name = birth.world_name,
                         .birth = event.id});
    world.names.insert(birth.name);
    show_identity(birth.language, birth.name, Key{birth.origin});
    show(birth.language, "world_name", birth.world_name);
    show(birth.language, birth.island ? Look::language : Look::ancient_language);
    if (birth.parent) {
      ledger.begin(gave_rise_to_, {birth.parent, birth.language});
    }
    if (birth.island) {
      world.languages[birth.language].home = birth.island;
      world.living_languages.push_back(birth.language);
      show(birth.language, "founded", mark(event).year);
      ledger.begin(catalog.find_fact("native_to"), {birth.language, birth.island});
    }
  }

  void apply(const LanguageSplit& split, const Event& event) {
    dialect(split.island, split.parent).language = split.language;
    for (const Site site : world.peopled_sites(split.island)) {
      for (const PersonId person : world.company(site).people) {
        if (world[person].tongue(split.parent) != nullptr) {
          Tongue& changed = tongue(person, split.parent);
          count_speaker(person, changed, -1, event);
          changed.language = split.language;
          count_speaker(person, changed, 1, event);
        }
      }
    }
  }

  void apply(const Pidgin& pidgin, const Event& /*event*/) {
    world.languages[pidgin.language].is_pidgin = true;
    show(pidgin.language, Look::pidgin);
    ledger.begin(gave_rise_to_, {pidgin.other, pidgin.language});
  }

  void apply(const Creolization& creolization, const Event& /*event*/) {
    Language& language = world.languages[creolization.language];
    language.is_pidgin = false;
    language.name = creolization.name;
    world.names.insert(creolization.name);
    Speech& idiolect = tongue(creolization.person, creolization.language).idiolect;
    idiolect = idiolect.flipped(creolization.features);
    language.standard = language.standard.flipped(creolization.features);
    dialect(language.home, creolization.language).speech = language.standard;
    show(creolization.language, "name", creolization.name);
    show(creolization.language, Look::creole);
  }

  void apply(const LanguageDeath& death, const Event& /*event*/) {
    std::erase(world.living_languages, death.language);
    for (Island& island : world.islands) {
      std::erase_if(island.dialects, [&](const Dialect& one) { return one.language == death.language; });
    }
    show(death.language, Look::dead_language);
  }

  void apply(const Acquisition& acquisition, const Event& event) {
    const Speech& base = acquisition.model ? tongue(acquisition.model, acquisition.language).idiolect
                                           : world[acquisition.language].standard;
    const Tongue learned{base.flipped(acquisition.features), acquisition.language, event.id, acquisition.fluency,
                         acquisition.native};
    world.islanders[acquisition.person].tongues.push_back(learned);
    count_speaker(acquisition.person, learned, 1, event);
  }

  void apply(const FluencyChange& change, const Event& event) {
    Tongue& changed = tongue(change.person, change.language);
    const Tongue before = changed;
    changed.fluency = change.fluency;
    if (changed.is_spoken() != before.is_spoken()) {
      count_speaker(change.person, before, -1, event);
      count_speaker(change.person, changed, 1, event);
    }
    std::erase_if(world.islanders[change.person].tongues, [](const Tongue& one) { return one.fluency == 0; });
  }

  void apply(const Innovation& innovation, const Event& event) {
    tongue(innovation.person, innovation.language).idiolect.flip(innovation.feature);
    if (innovation.vogue_until) {
      std::vector<Vogue>& vogues = dialect(innovation.island, innovation.language).vogues;
      std::erase_if(vogues, [year = mark(event).year](Vogue vogue) { return vogue.until_year < year; });
      vogues.push_back({innovation.feature, *innovation.vogue_until, event.id});
    }
  }

  void apply(const Adoption& adoption, const Event& /*event*/) {
    Speech& idiolect = tongue(adoption.person, adoption.language).idiolect;
    idiolect = idiolect.flipped(adoption.features);
  }

  void apply(const DialectShift& shift, const Event& event) {
    Dialect& shifted = dialect(shift.island, shift.language);
    const Speech before = std::exchange(shifted.speech, shifted.speech.flipped(shift.features));
    shifted.last_shift = event.id;
    std::erase_if(shifted.vogues,
                  [&](Vogue vogue) { return before.has(vogue.feature) != shifted.speech.has(vogue.feature); });
    if (world[shift.language].home == shift.island) {
      world.languages[shift.language].standard = shifted.speech;
    }
  }

 private:
  Tongue& tongue(PersonId person, LanguageId language) {
    return *std::ranges::find(world.islanders[person].tongues, language, &Tongue::language);
  }

  Dialect& dialect(IslandId island, LanguageId language) {
    std::vector<Dialect>& dialects = world.islands[island].dialects;
    const auto found = std::ranges::find(dialects, language, &Dialect::language);
    return found != dialects.end() ? *found : dialects.emplace_back(Dialect{world[language].standard, language});
  }

  FactId gave_rise_to_ = catalog.find_fact("gave_rise_to");
};

}  // namespace

void fold_speech(Fold& fold, World& world, const FoldContext& context) {
  people::route<LanguageBirth, LanguageSplit, Pidgin, Creolization, LanguageDeath, Acquisition, FluencyChange,
                Innovation, Adoption, DialectShift>(fold, std::make_shared<SpeechFolder>(world, context));
}

}  // namespace hearsay::islands
