#include "query/run/answers.h"

#include <fmt/format.h>

#include "core/log/notation.h"

namespace hearsay::sift {
namespace {

Slots slots_of(const Routine& routine) {
  Slots slots = Slots{routine.parameters} | Slots{routine.when};
  for (const Atom& atom : routine.body) {
    slots |= atom.mentions;
  }
  return slots;
}

/// Only arithmetic can make a value that the history lacks, and so keep a recursion going for ever.
bool makes_values(const Body& body) {
  return std::ranges::any_of(body, [](const Atom& atom) {
    const auto* compute = atom.as<ComputeAtom>();
    return (compute != nullptr && compute->result != Slot::none) || std::ranges::any_of(atom.groups, makes_values);
  });
}

class CallStep final : public StageStep {
 public:
  explicit CallStep(const Seat& its_seat)
      : StageStep(its_seat),
        call_(seat.atom<CallAtom>()),
        table_(seat.machine.answers->table(call_.routine, seat.machine.planner.given_to(seat.stage))),
        arguments_(call_.arguments.size()),
        ports_(seat),
        resume_([this](std::uint32_t answer) { go_on(answer); }) {
    for (std::size_t n = 0; n < call_.arguments.size(); ++n) {
      if (!seat.is_known(call_.arguments[n])) {
        ports_.add(n, call_.arguments[n]);
      }
    }
  }

  bool run() override {
    std::ranges::transform(call_.arguments, arguments_.begin(), [this](Slot slot) { return seat.machine[slot]; });
    const Value when = seat.machine[call_.when.slot];
    if (table_.agenda.is_working()) {
      table_.agenda.wait_for({&table_, table_.goal_for(arguments_, when)}, resume_);
      return true;
    }
    const std::uint32_t goal = table_.solve(arguments_, when);
    for (std::uint32_t answer = table_.next(goal); answer != AnswerTable::none; answer = table_.next(goal, answer)) {
      if (!go_on(answer)) {
        return false;
      }
    }
    return true;
  }

 private:
  bool go_on(std::uint32_t answer) {
    if (call_.witness != Slot::none) {
      seat.machine[call_.witness] = table_.witness(answer);
    }
    return !ports_.take([&](std::size_t parameter) { return table_.value(answer, parameter); }) || pass();
  }

  const CallAtom& call_;
  AnswerTable& table_;
  std::vector<Value> arguments_;
  Ports ports_;
  Agenda::Resume resume_;
};

}  // namespace

std::unique_ptr<Step> call_step(const Seat& seat) { return std::make_unique<CallStep>(seat); }

void Agenda::wait_for(Goal goal, const Resume& resume) {
  const auto waiter = static_cast<std::uint32_t>(waiters_.size());
  waiters_.push_back(
      {current_, &resume, saved_.size(), std::exchange(goal.table->goals_[goal.number].first_waiter, waiter)});
  current_.table->frame_.save(saved_);
  tasks_.push_back({goal, waiter});
}

void Agenda::note_answer(Goal goal) {
  for (std::uint32_t n = goal.table->goals_[goal.number].first_waiter; n != KeySet::missing; n = waiters_[n].next) {
    if (!std::exchange(waiters_[n].is_due, true)) {
      tasks_.push_back({goal, n});
    }
  }
}

void Agenda::work_through() {
  for (; !tasks_.empty(); tasks_.pop_front()) {
    budget_->check_time();
    const Task task = tasks_.front();
    task.goal.table->check_growth();
    if (task.waiter == KeySet::missing) {
      current_ = task.goal;
      task.goal.table->run_body(task.goal.number);
    } else {
      feed(task);
    }
  }
  current_ = {};
}

void Agenda::feed(Task task) {
  const Waiter waiter = waiters_[task.waiter];
  const AnswerTable& table = *task.goal.table;
  current_ = waiter.caller;
  waiter.caller.table->frame_.restore(saved_.data() + waiter.saved_at);
  for (std::uint32_t answer = table.next(task.goal.number, waiter.last_seen); answer != AnswerTable::none;
       answer = table.next(task.goal.number, answer)) {
    waiters_[task.waiter].last_seen = answer;
    (*waiter.resume)(answer);
    waiter.caller.table->check_growth();
  }
  waiters_[task.waiter].is_due = false;
}

AnswerTable::AnswerTable(Machine& machine, std::size_t routine, std::uint32_t given, Agenda& its_agenda)
    : agenda(its_agenda),
      machine_(&machine),
      routine_(routine),
      given_(given),
      parameters_(machine, machine.program.routines[routine].parameters),
      frame_(machine, slots_of(machine.program.routines[routine])),
      goal_keys_(std::popcount(given) + 1, machine.budget),
      goals_(&machine.budget),
      answers_(parameters_.size() + 1, machine.budget),
      next_answers_(&machine.budget),
      witnesses_(&machine.budget),
      sink_([this] {
        keep_answer();
        return true;
      }) {
  if (makes_values(machine.program.routines[routine].body)) {
    constexpr std::uint64_t most_in_any_history = 5'000'000;
    most_entries_ = most_in_any_history + std::uint64_t{4} * machine.calendar.now().last.number;
  }
  for (std::size_t n = 0; n < parameters_.size(); ++n) {
    if ((given >> n & 1U) != 0) {
      given_positions_.push_back(n);
    }
  }
}

std::uint32_t AnswerTable::goal_for(std::span<const Value> arguments, Value when) {
  const auto [goal, is_new] = goal_keys_.insert(
      [&](std::size_t n) { return n < given_positions_.size() ? arguments[given_positions_[n]] : when; });
  if (is_new) {
    goals_.emplace_back();
    agenda.start({this, goal});
  }
  return goal;
}

std::uint32_t AnswerTable::solve(std::span<const Value> arguments, Value when) {
  const std::uint32_t goal = goal_for(arguments, when);
  agenda.work_through();
  return goal;
}

void AnswerTable::check_growth() const {
  if (goals_.size() + witnesses_.size() > most_entries_) [[unlikely]] {
    const Routine& routine = machine_->program.routines[routine_];
    throw routine.body.front().clauses.front().error(
        fmt::format("'{}' has passed the limit of {} answers, and seems never to end", routine.name,
                    with_commas(most_entries_)),
        "Bound the number that it works out, as in '?n < 100'.");
  }
}

void AnswerTable::run_body(std::uint32_t goal) {
  Machine& machine = *machine_;
  const Routine& routine = machine.program.routines[routine_];
  if (!pipeline_) {
    pipeline_.emplace(machine, machine.planner.routine_plan(routine_, given_), sink_);
  }
  const std::span<const Value> key = goal_keys_[goal];
  for (std::size_t n = 0; n < given_positions_.size(); ++n) {
    machine[routine.parameters[given_positions_[n]]] = key[n];
  }
  if (routine.when != Slot::none) {
    machine[routine.when] = key.back();
  }
  pipeline_->run();
}

void AnswerTable::keep_answer() {
  const std::uint32_t goal = agenda.current().number;
  const auto [answer, is_new] =
      answers_.insert([&](std::size_t n) { return n < parameters_.size() ? parameters_(n) : position_value(goal); });
  if (!is_new) {
    return;
  }
  Value bundle;
  for (const Slot slot : machine_->program.routines[routine_].witnesses) {
    bundle = machine_->vault.bundle(bundle, (*machine_)[slot]);
  }
  witnesses_.push_back(bundle);
  next_answers_.push_back(none);
  GoalState& state = goals_[goal];
  (state.first_answer == none ? state.first_answer : next_answers_[state.last_answer]) = answer;
  state.last_answer = answer;
  agenda.note_answer({this, goal});
}

AnswerTable& Answers::table(std::size_t routine, std::uint32_t given) {
  Agenda& agenda = agendas_.try_emplace(machine_->program.routines[routine].circle, machine_->budget).first->second;
  return tables_.try_emplace({routine, given}, *machine_, routine, given, agenda).first->second;
}

}  // namespace hearsay::sift
