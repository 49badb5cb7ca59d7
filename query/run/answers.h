#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "query/run/ports.h"

// Routines are evaluated by tabling. Each distinct call is a goal, whose body runs once and whose answers are kept.
// A recursive call does not wait for its goal: it leaves a copy of its slots, and goes on from them once for each
// answer, whenever that comes. So only what a query asks for is worked out, and nothing is worked out twice.
namespace hearsay::sift {

class AnswerTable;

/// The routines that call each other, and the work that they have waiting.
class Agenda {
 public:
  struct Goal {
    AnswerTable* table = nullptr;
    std::uint32_t number = 0;
  };
  /// Goes on from a recursive call with one answer.
  using Resume = std::function<void(std::uint32_t answer)>;

  explicit Agenda(Budget& budget) : budget_(&budget), tasks_(&budget), waiters_(&budget), saved_(&budget) {}

  [[nodiscard]] bool is_working() const { return current_.table != nullptr; }
  [[nodiscard]] Goal current() const { return current_; }
  void start(Goal goal) { tasks_.push_back({goal}); }
  /// Has the current goal go on with each answer of another, now and to come.
  void wait_for(Goal goal, const Resume& resume);
  void note_answer(Goal goal);
  void work_through();

 private:
  struct Task {
    Goal goal;
    std::uint32_t waiter = KeySet::missing;  // Without one, the goal's body is to run.
  };
  struct Waiter {
    Goal caller;
    const Resume* resume = nullptr;
    std::size_t saved_at = 0;
    std::uint32_t next = KeySet::missing;       // Another that waits for the same goal.
    std::uint32_t last_seen = KeySet::missing;  // Of the goal's answers.
    bool is_due = true;
  };

  void feed(Task task);

  Budget* budget_;
  Goal current_;
  std::pmr::deque<Task> tasks_;
  Buffer<Waiter> waiters_;
  Buffer<Value> saved_;
};

/// The goals of one routine that give the same parameters, and their answers.
class AnswerTable {
 public:
  static constexpr std::uint32_t none = KeySet::missing;

  AnswerTable(Machine& machine, std::size_t routine, std::uint32_t given, Agenda& its_agenda);

  /// The goal that has these values for the given parameters, and then the time. `arguments` has one for every
  /// parameter. A new goal is only put on the agenda.
  std::uint32_t goal_for(std::span<const Value> arguments, Value when);
  /// The same, with all its answers worked out.
  std::uint32_t solve(std::span<const Value> arguments, Value when);

  /// The goal's first answer, or the one after another. `none` at the end.
  [[nodiscard]] std::uint32_t next(std::uint32_t goal, std::uint32_t answer = none) const {
    return answer == none ? goals_[goal].first_answer : next_answers_[answer];
  }
  [[nodiscard]] Value value(std::uint32_t answer, std::size_t parameter) const { return answers_[answer][parameter]; }
  [[nodiscard]] Value witness(std::uint32_t answer) const { return witnesses_[answer]; }

  Agenda& agenda;

 private:
  friend class Agenda;
  struct GoalState {
    std::uint32_t first_answer = none;
    std::uint32_t last_answer = none;
    std::uint32_t first_waiter = none;
  };

  void run_body(std::uint32_t goal);
  void keep_answer();
  void check_growth() const;

  Machine* machine_;
  std::size_t routine_;
  std::uint32_t given_;
  std::uint64_t most_entries_ = UINT64_MAX;
  std::vector<std::size_t> given_positions_;
  SlotKey parameters_;
  SlotKey frame_;  // All the routine's slots.
  KeySet goal_keys_;
  Buffer<GoalState> goals_;
  KeySet answers_;  // The parameters, and then the goal.
  Buffer<std::uint32_t> next_answers_;
  Buffer<Value> witnesses_;
  Sink sink_;
  std::optional<Pipeline> pipeline_;
};

/// All the tables of one run.
class Answers {
 public:
  explicit Answers(Machine& machine) : machine_(&machine) {}

  AnswerTable& table(std::size_t routine, std::uint32_t given);

 private:
  Machine* machine_;
  std::map<std::size_t, Agenda> agendas_;
  std::map<std::pair<std::size_t, std::uint32_t>, AnswerTable> tables_;
};

}  // namespace hearsay::sift
