#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/log/date.h"
#include "core/log/dice.h"
#include "core/log/fields.h"
#include "core/people/ids.h"

namespace hearsay {
class SnapshotReader;
class SnapshotWriter;
}  // namespace hearsay

namespace hearsay::people {

/// Rounds without libm, whose results are not the same everywhere.
constexpr int nearest_whole(double number) { return static_cast<int>(number + (number < 0 ? -0.5 : 0.5)); }

enum class Sex : std::uint8_t { female, male };
constexpr auto names_of(Sex /*unused*/) { return std::to_array<std::string_view>({"female", "male"}); }
constexpr Sex opposite(Sex sex) { return sex == Sex::female ? Sex::male : Sex::female; }

enum class Attraction : std::uint8_t { women, men, both, neither };
constexpr auto names_of(Attraction /*unused*/) {
  return std::to_array<std::string_view>({"women", "men", "both", "neither"});
}
constexpr Attraction attraction_to(Sex sex) { return sex == Sex::female ? Attraction::women : Attraction::men; }

/// The Big Five.
enum class Factor : std::uint8_t { openness, conscientiousness, extroversion, agreeableness, neuroticism };
constexpr auto names_of(Factor /*unused*/) {
  return std::to_array<std::string_view>(
      {"openness", "conscientiousness", "extroversion", "agreeableness", "neuroticism"});
}
inline constexpr std::size_t factor_count = names_of(Factor{}).size();

struct Personality {
  std::array<std::int8_t, factor_count> hundredths{};

  /// From -1 to 1.
  [[nodiscard]] constexpr double operator[](Factor factor) const {
    return hundredths[static_cast<std::size_t>(factor)] * 0.01;
  }
};

// clang-format off
enum class Feature : std::uint8_t {
  skin_color, head_size, head_shape, hair_length, hair_color, eyebrow_size, eyebrow_color, eye_size, eye_shape,
  eye_color, eye_spacing, eye_height, ear_size, ear_angle, nose_size, nose_shape, mouth_size, facial_hair, freckles,
  birthmark, scar, tattoo, glasses, sunglasses
};
constexpr auto names_of(Feature /*unused*/) {
  return std::to_array<std::string_view>({
      "skin_color", "head_size", "head_shape", "hair_length", "hair_color", "eyebrow_size", "eyebrow_color",
      "eye_size", "eye_shape", "eye_color", "eye_spacing", "eye_height", "ear_size", "ear_angle", "nose_size",
      "nose_shape", "mouth_size", "facial_hair", "freckles", "birthmark", "scar", "tattoo", "glasses", "sunglasses"});
}
// clang-format on
inline constexpr std::size_t feature_count = names_of(Feature{}).size();

/// A value for each `Feature`.
using Looks = std::array<Symbol, feature_count>;

/// How someone looks. It takes no room for those who are never described, as no islander is.
class Likeness {
 public:
  [[nodiscard]] const Looks& now() const { return described_.empty() ? unseen : described_.front().now; }
  /// As first described, which is what children inherit.
  [[nodiscard]] const Looks& natural() const { return described_.empty() ? unseen : described_.front().natural; }
  void set(Feature feature, Symbol value);

  void save(SnapshotWriter& out) const;
  void load(SnapshotReader& in);

 private:
  struct Described {
    Looks now;
    Looks natural;
  };
  static constexpr Looks unseen{};

  std::vector<Described> described_;  // One, or none.
};

struct Name {
  Symbol full;  ///< As stories give it: "Elmer Topham Jr".
  Symbol first;
  Symbol middle;
  Symbol last;
  Symbol suffix;
};

/// A standing with someone else, and the event that began it.
struct Union {
  PersonId with;
  EventId event;
  Date since;

  explicit operator bool() const { return static_cast<bool>(with); }
};

enum class Presence : std::uint8_t { here, departed, dead };

/// Someone, then their mother and father, then their four grandparents. Any but the first may be none.
using Ancestry = std::array<PersonId, 7>;

struct Person {
  static constexpr double adult_age = 18;

  Key key;
  Date born;
  Sex sex = Sex::female;
  Attraction attraction = Attraction::neither;
  Presence presence = Presence::here;
  std::int8_t status = 0;  ///< From 0 to 5. The setting's fold keeps it.
  Personality personality;
  std::int8_t memory = 0;  ///< In hundredths, at its best.
  bool fertile = false;

  Union marriage;
  Union courtship;
  EventId engagement;   ///< Of that courtship.
  Union pregnancy;      ///< With the father.
  Union last_marriage;  ///< With the event that ended it, and when.

  EventId entrance;  ///< The birth or arrival.
  EventId exit;      ///< The death or departure.
  Date left;         ///< The date of the exit.
  Ancestry ancestry;
  std::vector<PersonId> children;
  FamilyId family;
  Name name;
  Symbol ethnicity;  ///< Of the surname at birth.
  Likeness looks;

  HEARSAY_FIELDS(key, born, sex, attraction, presence, status, personality, memory, fertile, marriage, courtship,
                 engagement, pregnancy, last_marriage, entrance, exit, left, ancestry, children, family, name,
                 ethnicity, looks)

  [[nodiscard]] bool is_here() const { return presence == Presence::here; }
  [[nodiscard]] PersonId id() const { return ancestry[0]; }
  [[nodiscard]] PersonId mother() const { return ancestry[1]; }
  [[nodiscard]] PersonId father() const { return ancestry[2]; }
  [[nodiscard]] PersonId spouse() const { return marriage.with; }
  /// Whether their death ended a marriage. The survivor is `last_marriage.with`.
  [[nodiscard]] bool died_married() const { return exit && last_marriage.event == exit; }
  [[nodiscard]] Symbol look(Feature feature) const { return looks.now()[static_cast<std::size_t>(feature)]; }

  /// In years, without the cost of a calendar. It may lag a birthday by a day or two, and never leads one.
  [[nodiscard]] double age(Date today) const { return (days_between(born, today) - 1) * (1 / 365.25); }
  [[nodiscard]] bool is_adult(Date today) const { return age(today) >= adult_age; }
  [[nodiscard]] bool is_attracted_to(Sex other) const {
    return attraction == Attraction::both || attraction == attraction_to(other);
  }
};

/// What one person is to another by blood, nearest first.
enum class Relation : std::uint8_t {
  parent,
  child,
  sibling,
  grandparent,
  grandchild,
  aunt_or_uncle,
  niece_or_nephew,
  cousin,
  none
};
constexpr bool is_immediate(Relation relation) { return relation <= Relation::sibling; }
constexpr bool is_kin(Relation relation) { return relation != Relation::none; }

}  // namespace hearsay::people
