#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/log/recorder.h"
#include "core/people/choice.h"
#include "core/people/people.h"

namespace hearsay::people {

/// How people look, from `[features]` and `[ageing]`.
class Portraits {
 public:
  Portraits(const Content& content, const People& people);

  /// Records how someone who has just entered looks, at their age.
  void describe(Recorder& log, PersonId person) const;
  /// Records whatever the past year has changed.
  void age_a_year(Recorder& log, PersonId person) const;

 private:
  struct Trait {
    double heritability = 0;
    std::array<WordLottery, 2> by_sex;
    std::vector<std::string> scale;  // If given, a child falls midway between its parents.
  };
  struct Change {
    Feature feature{};
    std::optional<Sex> sex;
    std::vector<std::string> from;
    WordLottery to;
    Curve chance;  // A year, by age.
  };

  [[nodiscard]] std::string_view inherited(const Recorder& log, const Person& person, std::size_t feature) const;
  void change(Recorder& log, const Person& person, int age, Looks& looks) const;

  const People* people_;
  std::array<Trait, feature_count> traits_;
  std::vector<Change> changes_;
};

}  // namespace hearsay::people
