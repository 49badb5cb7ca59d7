#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/islands/events/life.h"
#include "core/islands/geometry.h"
#include "core/islands/ids.h"
#include "core/islands/speech.h"
#include "core/log/snapshot.h"

// What the islands know of a person, beyond what any setting does.
namespace hearsay::islands {

/// An event that set some piece of state, and its year.
struct Mark {
  EventId event;
  int year = 0;

  explicit operator bool() const { return static_cast<bool>(event); }
};

/// One person's command of one language.
struct Tongue {
  static constexpr int proficient = 60;
  static constexpr int fluent = 100;

  Speech idiolect;
  LanguageId language;
  EventId learned;
  int fluency = 0;
  bool native = false;
  HEARSAY_FIELDS(idiolect, language, learned, fluency, native)

  [[nodiscard]] bool is_spoken() const { return fluency >= proficient; }
};

/// Someone dear who is elsewhere. The one who misses them does not know whether they still live.
struct Absence {
  PersonId other;
  Mark parted;
  Bond bond{};
  HEARSAY_FIELDS(other, parted, bond)
};

/// Somewhere that a person used to be.
struct Stay {
  Site site;
  EventId began;
  int left_year = 0;
};

/// Something between a person and another: a vow of revenge, or a killing that nobody saw.
struct Burden {
  PersonId other;
  EventId event;

  explicit operator bool() const { return static_cast<bool>(other); }
};

/// All that outlasts a death.
struct Vitals {
  Site site;
  int birth_year = 0;
  EventId first_captaincy;
  ArtifactId grave;
};

struct Islander {
  static constexpr std::size_t most_stays = 4;

  Mark came;
  Point camp;  ///< In the wilds.
  HouseId house;
  int vigor = 0;
  bool violent = false;
  bool depressive = false;
  Mark trauma;
  Mark illness;
  Symbol disease;
  Mark recovery;
  Mark rejection;
  Mark banishment;
  Burden vow;
  Burden secret;
  int captaincies = 0;
  EventId last_captaincy;
  int ships_built = 0;
  EventId last_launch;
  std::vector<Tongue> tongues;
  std::vector<Absence> absences;
  std::vector<Stay> stays;
  std::vector<PersonId> hunters;  ///< Those who have vowed revenge on them.

  // Each is null if there is none.
  [[nodiscard]] const Tongue* tongue(LanguageId language) const;
  [[nodiscard]] const Absence* absence(PersonId other) const;
  [[nodiscard]] const Absence* absent_spouse() const;

  [[nodiscard]] bool speaks(LanguageId language) const;
};

/// Everyone who has ever lived. The dead soon outnumber the living many times over, so they keep only their `Vitals`.
class Islanders {
 public:
  /// Blank for the dead, but for any who still hunt them.
  [[nodiscard]] const Islander& operator[](PersonId person) const {
    return rows_[person].islander ? *rows_[person].islander : blank;
  }
  [[nodiscard]] const Vitals& vitals(PersonId person) const { return rows_[person].vitals; }
  /// Those who have an absence of the person, in no fixed order.
  [[nodiscard]] std::span<const PersonId> who_miss(PersonId person) const { return missed_by_[person]; }

  // For the fold.
  [[nodiscard]] Islander& operator[](PersonId person);
  [[nodiscard]] Vitals& vitals(PersonId person) { return rows_[person].vitals; }
  void add(int birth_year);
  void let_go(PersonId dead);
  void add_absence(PersonId person, const Absence& absence);
  /// Whether they had one.
  bool end_absence(PersonId person, PersonId other);

  void save(SnapshotWriter& out) const { out(rows_); }
  void load(SnapshotReader& in);

 private:
  struct Row {
    Vitals vitals;
    std::unique_ptr<Islander> islander;

    void save(SnapshotWriter& out) const;
    void load(SnapshotReader& in);
  };
  static inline const Islander blank{};

  void unlist(PersonId person, PersonId missed);

  Table<PersonId, Row> rows_;
  Table<PersonId, std::vector<PersonId>> missed_by_;  // An index of the absences, which no snapshot holds.
};

}  // namespace hearsay::islands
