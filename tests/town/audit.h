#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/history.h"

namespace hearsay::test {

/// What a reader of the log alone, with none of the town's state, can find wrong with it or count in it.
struct Audit {
  std::vector<std::string> faults;
  int population = 0;  ///< At the end.
  std::map<int, int> deaths_by_age;
  std::map<std::string, int> kinds;  ///< Events of exactly each kind.
  double person_years = 0;
  double friend_years = 0;
  double interactions_per_resident = 0;  ///< In a timestep that has any.
  int weddings = 0;                      ///< Those held in town.
  /// Newcomers who came for a job that a death had opened, and married here.
  int deaths_that_brought_a_spouse = 0;
};

Audit audit(const History& history);

}  // namespace hearsay::test
