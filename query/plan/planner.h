#pragma once

#include <map>

#include "query/bind/wiring.h"
#include "query/plan/costs.h"
#include "query/plan/plan.h"

namespace hearsay::sift {

/// What the reader of a plan's matches wants.
struct Demand {
  Slots distinguishing;       ///< Matches that agree on these are as good as each other.
  bool exactly_once = false;  ///< Whether a repeat would be wrong.
  double calls = 1;           ///< Roughly how often the plan runs.
  std::size_t circle = 0;     ///< For a routine's body, its circle.
  bool stops_at_first = false;
};

/// Chooses the order of atoms (order.cpp), and then where a search may stop or merge early (shape.cpp).
class Planner {
 public:
  Planner(const Program& program, Tables& tables) : program_(&program), tables_(&tables), costs_(program, tables) {}

  Plan plan(const Body& body, const Slots& bound, const Demand& demand);
  /// The same plan each time that it is asked for one body.
  const Plan& kept_plan(const Body& body, const Slots& bound, const Demand& demand);
  /// For calls that give the parameters whose bits are set.
  const Plan& routine_plan(std::size_t routine, std::uint32_t given);
  /// Which of a call's arguments are known, as bits. For a chain, it is those known at each step.
  [[nodiscard]] std::uint32_t given_to(const Stage& call) const;

  [[nodiscard]] bool is_known(Slot slot, const Slots& bound) const {
    return bound.has(slot) || program_->is_constant(slot);
  }

 private:
  /// One event lies before another.
  struct Edge {
    Slot earlier = Slot::none;
    Slot later = Slot::none;
    bool is_strict = true;
    std::optional<Window> window;
    const Atom* atom = nullptr;
  };
  /// A plan that is partly made.
  struct Draft {
    Slots bound;
    std::vector<const Atom*> waiting;
    std::vector<Edge> edges;
    Plan stages;
    double rows = 1;
    double cost = 0;
  };
  struct Option {
    Stage stage;
    Estimate estimate;
    double score = 0;
  };

  Draft start(const Body& body, const Slots& bound, double rows);
  Draft best_order(Draft draft);
  void complete(Draft& draft);
  void settle(Draft& draft);
  void raise_barriers(Draft& draft);
  std::vector<Option> options(Draft& draft);
  Option option(const Atom& atom, const Draft& draft);
  Estimate estimate_choice(const Stage& stage);
  [[nodiscard]] std::vector<Limit> limits_on(Slot event, const Draft& draft);
  [[nodiscard]] std::vector<Limit> limits_on_side(Slot event, bool is_upper, const Draft& draft);
  [[nodiscard]] std::vector<Limit> limits_on_spell(Slot spell, const Draft& draft);
  void place(Option option, Draft& draft) const;

  Plan shape(Plan stages, const Demand& demand);
  void plan_groups(Stage& stage, const Slots& live, const Demand& demand);
  [[nodiscard]] std::optional<Slots> choices_of(const Stage& stage) const;
  [[nodiscard]] bool waits_for_answers(const Atom& atom, std::size_t circle) const;

  const Program* program_;
  Tables* tables_;
  Costs costs_;
  Effort effort_;
  std::map<std::pair<const Atom*, Slots>, Estimate> choices_;
  std::map<Slot, IdRange> extents_;  // Where each event variable may lie.
  std::map<std::pair<const Body*, Slots>, Plan> kept_;
};

}  // namespace hearsay::sift
