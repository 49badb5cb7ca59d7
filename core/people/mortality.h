#pragma once

#include <array>
#include <cstdint>
#include <queue>
#include <utility>
#include <vector>

#include "core/log/content.h"
#include "core/log/recorder.h"
#include "core/people/people.h"

namespace hearsay::people {

/// The chance of dying at each age, from `[mortality]`. Someone born outside its cohorts takes the nearest.
class LifeTables {
 public:
  explicit LifeTables(const Content& content);

  /// By age. Nobody outlives the table.
  [[nodiscard]] const std::vector<double>& chances(Sex sex, int birth_year) const;

  /// The first day after `after` on which someone would die. Each year of a life has dice of its own,
  /// so asking again on a later day gives the same answer.
  [[nodiscard]] Date death_date(const Recorder& log, const Person& person, Date after) const;

 private:
  struct Cohort {
    int year = 0;
    std::vector<double> chances;
  };
  std::array<std::vector<Cohort>, 2> by_sex_;
};

/// Who dies next. It is a cache: one that is made when a run resumes agrees with one that ran all along.
class DeathSchedule {
 public:
  DeathSchedule(const Content& content, const People& people) : tables_(content), people_(&people) {}

  /// Takes someone whose day has come, or gives none. `previous` is the date of the last timestep that asked.
  /// Call it at the start of a timestep, until it gives none. It passes over a death that a fork forbids.
  PersonId next_due(const Recorder& log, Date previous);

 private:
  using Entry = std::pair<Date, PersonId>;

  LifeTables tables_;
  const People* people_;
  PersonId last_scheduled_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace hearsay::people
