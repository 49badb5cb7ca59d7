#pragma once

#include <cstdint>

#include "core/islands/ids.h"
#include "core/log/kinds.h"

// The events of speech. Each holds a way of speaking as the `features` in which it differs from one that is known.
namespace hearsay::islands {

/// It is recorded as it is for the ancient languages. `features` are against the parent's standard, if there is one.
struct LanguageBirth {
  static constexpr KindSpec kind{.name = "language_birth"};
  LanguageId language;
  LanguageId parent;
  IslandId island;
  std::uint64_t origin = 0;
  Symbol name;
  Symbol world_name;
  List<int> features;
  HEARSAY_FIELDS(language, parent, island, origin, name, world_name, features)
};

/// Everyone on the island who spoke the parent now speaks the daughter.
struct LanguageSplit : LanguageBirth {
  static constexpr KindSpec kind{
      .name = "language_split", .extends = "language_birth", .required_roles = "trigger", .parties = "parent, island"};
};

struct Pidgin : LanguageBirth {
  static constexpr KindSpec kind{
      .name = "pidgin", .extends = "language_birth", .required_roles = "enabler", .parties = "parent, other"};
  LanguageId other;
  SettlementId settlement;
  HEARSAY_FIELDS(language, parent, island, origin, name, world_name, features, other, settlement)
};

/// A pidgin gains its first native speaker, and fills out.
struct Creolization {
  static constexpr KindSpec kind{.name = "creolization", .required_roles = "trigger, enabler"};
  LanguageId language;
  PersonId person;
  Symbol name;
  List<int> features;
  HEARSAY_FIELDS(language, person, name, features)
};

struct LanguageDeath {
  static constexpr KindSpec kind{.name = "language_death", .required_roles = "trigger"};
  LanguageId language;
  PersonId speaker;  ///< The last.
  bool native = false;
  HEARSAY_FIELDS(language, speaker, native)
};

/// `features` are against the model's idiolect or, with no model, the language's standard.
struct Acquisition {
  static constexpr KindSpec kind{.name = "acquisition"};
  PersonId person;
  LanguageId language;
  PersonId model;
  List<int> features;
  int fluency = 0;
  bool native = false;
  HEARSAY_FIELDS(person, language, model, features, fluency, native)
};

/// Fluency grows with use, or fades without it. At 0 the language is lost.
struct FluencyChange {
  static constexpr KindSpec kind{.name = "fluency_change", .required_roles = "enabler"};
  PersonId person;
  LanguageId language;
  int fluency = 0;
  HEARSAY_FIELDS(person, language, fluency)
};

struct Innovation {
  static constexpr KindSpec kind{.name = "innovation"};
  PersonId person;
  LanguageId language;
  IslandId island;
  int feature = 0;
  std::optional<int> vogue_until;  ///< If it catches on: the year until which the young will take it up.
  HEARSAY_FIELDS(person, language, island, feature, vogue_until)
};

struct Adoption {
  static constexpr KindSpec kind{.name = "adoption", .required_roles = "trigger"};
  PersonId person;
  PersonId model;
  LanguageId language;
  List<int> features;
  HEARSAY_FIELDS(person, model, language, features)
};

/// Most of an island's speakers have come to differ from its dialect in these features.
struct DialectShift {
  static constexpr KindSpec kind{.name = "dialect_shift"};
  IslandId island;
  LanguageId language;
  List<int> features;
  HEARSAY_FIELDS(island, language, features)
};

}  // namespace hearsay::islands
