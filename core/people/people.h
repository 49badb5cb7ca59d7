#pragma once

#include <cstdint>
#include <vector>

#include "core/log/fold.h"
#include "core/log/setting.h"
#include "core/people/person.h"
#include "core/people/ties.h"

namespace hearsay {
/// The tuning, sentences and tables of `core/people/content/`. A setting lays its own over those it wants.
std::vector<SourceFile> people_files();
}  // namespace hearsay

namespace hearsay::people {

/// Everyone who has ever been in a history. It is part of a setting's state, and `fold_people` keeps it.
struct People {
  Table<PersonId, Person> persons;
  Table<FamilyId, Symbol> families;  ///< Their surnames.
  Ties ties;
  std::uint32_t population = 0;
  HEARSAY_FIELDS(persons, families, ties, population)

  [[nodiscard]] const Person& operator[](PersonId person) const { return persons[person]; }
  [[nodiscard]] bool is_here(PersonId person) const { return person && persons[person].is_here(); }
};

/// Adds the entity types, the kinds of `events.h` but for `Appearance`, and the facts and attributes of people.
void declare_people(Catalog& catalog);
/// Adds `Appearance`, and an attribute for each feature. It goes with the file `appearance.toml`.
void declare_appearance(Catalog& catalog);
/// Adds an attribute to a type of entity.
FactId declare_attribute(Catalog& catalog, std::string_view name, Field owner, Field value,
                         FactShape shape = FactShape::attribute);
template <class Owner, class Held>
FactId declare_attribute(Catalog& catalog, std::string_view name) {
  return declare_attribute(catalog, name, parameter<Owner>("entity"), parameter<Held>("value"));
}

/// Adds the handlers that keep `people`, and report its facts.
void fold_people(Fold& fold, People& people, const FoldContext& context);

/// For `Setting::trace`: makes the spells of `charge` and `spark` fade as the state's do. Leaves other facts alone.
void add_fading(SpellTable& table, FactId fact, const Past& past);

}  // namespace hearsay::people
