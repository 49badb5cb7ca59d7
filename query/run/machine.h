#pragma once

#include <map>
#include <memory>
#include <stop_token>
#include <vector>

#include "query/plan/planner.h"
#include "query/run/vault.h"

namespace hearsay::sift {

class Answers;
class Pipeline;
class SpellShelf;

/// The state of one run of a query, on one thread.
class Machine {
 public:
  Machine(const Program& its_program, Tables& its_tables, Planner& its_planner);
  /// For a helper thread, which starts from the same slots, and runs only steps that are settled.
  Machine(const Machine& original, Calendar& its_calendar);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  [[nodiscard]] Value& operator[](Slot slot) { return slots_[index_of(slot)]; }
  /// Throws if the query has been cancelled, or this thread's rows are no longer wanted.
  void check_time() const;
  /// The order of results: that of expressions, with spells by their events and chains by their stops.
  [[nodiscard]] std::strong_ordering compare(Value left, Value right) const;
  /// What a formula gives for the match in the slots. The view lasts until the next call.
  std::span<const Value> evaluate(const Formula& formula);
  /// The first of those, or an absent value.
  Value first_of(const Formula& formula);

  const Program& program;
  Tables& tables;
  Planner& planner;
  Budget& budget;
  Calendar& calendar;
  std::stop_token stop;
  Vault vault;
  expr::Lists lists;
  expr::Environment environment;
  std::unique_ptr<SpellShelf> spells;
  std::unique_ptr<Answers> answers;

 private:
  struct Evaluation;

  Machine(const Program& its_program, Tables& its_tables, Planner& its_planner, Calendar& its_calendar);

  std::vector<Value> slots_;
  std::map<const Formula*, std::unique_ptr<Evaluation>> evaluations_;
};

}  // namespace hearsay::sift
