#include "core/people/mortality.h"

#include <algorithm>

#include "core/people/names.h"

namespace hearsay::people {

LifeTables::LifeTables(const Content& content) {
  for (const Sex sex : {Sex::female, Sex::male}) {
    std::vector<Cohort>& cohorts = by_sex_[static_cast<std::size_t>(sex)];
    for (const auto& [year, node] : entries_by_year(content["mortality"][name_of(sex)])) {
      cohorts.push_back({year, {}});
      for (const Node& chance : node.items()) {
        cohorts.back().chances.push_back(chance.probability());
      }
    }
  }
}

const std::vector<double>& LifeTables::chances(Sex sex, int birth_year) const {
  return in_force(by_sex_[static_cast<std::size_t>(sex)], birth_year).chances;
}

Date LifeTables::death_date(const Recorder& log, const Person& person, Date after) const {
  const std::vector<double>& by_age = chances(person.sex, person.born.year());
  for (int age = std::max(0, whole_years_between(person.born, after));; ++age) {
    Dice dice = log.dice_at(age, person.key, "death");
    if (dice.chance(static_cast<std::size_t>(age) < by_age.size() ? by_age[age] : 1)) {
      const Date day = person.born.plus_years(age).plus_days(dice.between(1, 364));
      if (day > after) {
        return day;
      }
    }
  }
}

PersonId DeathSchedule::next_due(const Recorder& log, Date previous) {
  while (people_->persons.has(last_scheduled_.next())) {
    last_scheduled_ = last_scheduled_.next();
    if (people_->is_here(last_scheduled_)) {
      queue_.emplace(tables_.death_date(log, (*people_)[last_scheduled_], previous), last_scheduled_);
    }
  }
  while (!queue_.empty() && queue_.top().first <= log.today()) {
    const PersonId person = queue_.top().second;
    queue_.pop();
    if (people_->is_here(person) && log.allows<Death>({person})) {
      return person;
    }
  }
  return {};
}

}  // namespace hearsay::people
