#pragma once

#include "core/log/content.h"
#include "core/log/recorder.h"
#include "core/people/people.h"

namespace hearsay::people {

/// Where a new person comes from. Either parent may be none.
struct Origin {
  Key key;
  Date born;
  Sex sex = Sex::female;
  PersonId mother;
  PersonId father;
};

/// What people are born with, from `[heredity]`.
class Heredity {
 public:
  Heredity(const Content& content, const People& people);

  /// The entrance of the next person, with all but their names. They join their father's family, or else
  /// their mother's, or else start one.
  [[nodiscard]] Entrance conceive(const Recorder& log, const Origin& origin) const;

 private:
  [[nodiscard]] int inherit(Dice dice, const Origin& origin, std::size_t factor) const;
  [[nodiscard]] Attraction attraction(Dice dice, Sex sex) const;

  const People* people_;
  double spread_;
  double heritability_;
  double mutation_;
  double infertile_;
  double same_sex_;
  double both_sexes_;
  double neither_sex_;
  double memory_;
  double memory_spread_;
};

}  // namespace hearsay::people
