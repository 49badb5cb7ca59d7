#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "query/sift.h"
#include "store/simulation.h"

namespace hearsay::sift {

/// Tells a game when a query has a row that it did not have before.
class Watch {
 public:
  using OnMatch = std::function<void(const Query& query, const Row& row)>;

  static Watch of_pattern(std::string name, OnMatch on_match);
  static Watch of_program(std::string text, OnMatch on_match);

  /// Commits what has run, and reports each row whose columns are new. It costs one run of the query,
  /// so a game checks when it has time to, not on every timestep.
  void check(Simulation& simulation);

 private:
  using Prepare = std::function<Query(const Library&)>;
  Watch(Prepare prepare, OnMatch on_match) : prepare_(std::move(prepare)), on_match_(std::move(on_match)) {}

  Prepare prepare_;
  OnMatch on_match_;
  std::set<std::vector<std::string>> reported_;
};

}  // namespace hearsay::sift
