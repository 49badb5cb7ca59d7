#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/automata/world.h"
#include "core/log/dice.h"

namespace hearsay::automata {

struct Prospect {
  Value option;
  /// What the objective is expected to gain, with each step worth the discount times the one before.
  double gain = 0;
};

struct Deliberation {
  /// In the order of the options. Empty when there were fewer than two, and so nothing to weigh.
  std::vector<Prospect> prospects;
  Value choice;  ///< The first of the best. With no option, what the property already holds.
  std::optional<double> gain;
  std::vector<PropertyId> consulted;  ///< The real properties that the search read.
};

/// Chooses for agents by expectimax: it tries every option against every way that chance can fall, to the
/// plan's depth, and values each state that it meets only once.
class Lookahead {
 public:
  using Permit = std::function<bool(Value option)>;

  /// `budget` is the most rules that one choice may evaluate.
  Lookahead(World& world, std::uint64_t budget);
  ~Lookahead();

  /// Only an agent that samples chance uses the dice. Throws past the budget.
  Deliberation choose(const Rule& choice, const Values& real, const Dice& dice, const Permit& permit = {});

  /// How many rules all of its searches have evaluated.
  [[nodiscard]] std::uint64_t evaluations() const;

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace hearsay::automata
