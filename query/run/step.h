#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "query/run/batch.h"
#include "query/run/machine.h"

namespace hearsay::sift {

/// One loop of a running plan. It sets some slots, and runs the next step, for each way that its stage holds.
class Step {
 public:
  Step() = default;
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  virtual ~Step() = default;

  /// False, once no more matches are wanted.
  virtual bool run() = 0;
  /// Before each run of its pipeline.
  virtual void reset() {}
  /// After it: goes on with any rows that were put off.
  virtual bool finish() { return true; }
  /// If this step only counts, its count, which the step before may add to without running it.
  virtual std::uint64_t* counter() { return nullptr; }

  /// The same as a run for each row.
  virtual bool run_all(const Batch& batch);
  /// Drops any rows that it can quickly tell it would pass nothing for.
  virtual void drop_failures(const Batch& /*batch*/, Picks& /*rows*/) {}
  /// Drops just the rows that it would pass something for, or gives false if that is not quick to tell.
  virtual bool drop_successes(const Batch& /*batch*/, Picks& /*rows*/) { return false; }
  /// Whether all that it shares with other steps is now fixed, so that another thread may run a copy of it.
  [[nodiscard]] virtual bool is_settled() const { return false; }

 protected:
  Picks& every_row(const Batch& batch) {
    pick_all(batch.size, picks_);
    return picks_;
  }

 private:
  Picks picks_;
};

/// What a step is made from.
struct Seat {
  Machine& machine;
  const Stage& stage;
  Step& next;

  template <class What>
  [[nodiscard]] const What& atom() const {
    return *stage.atom->as<What>();
  }
  [[nodiscard]] bool is_known(Slot slot) const { return machine.planner.is_known(slot, stage.known); }
};

/// A step for a stage.
class StageStep : public Step {
 public:
  /// Goes on with rows that another thread's copy of it has passed.
  virtual bool take_over(const Batch& batch) { return pass_all(batch); }

  const Seat seat;

 protected:
  explicit StageStep(const Seat& its_seat) : seat(its_seat) {}

  bool pass() {
    constexpr std::uint64_t rows_between_checks = 1024;
    if (++seat.stage.survivors % rows_between_checks == 0) [[unlikely]] {
      seat.machine.check_time();
    }
    return seat.next.run();
  }
  bool pass_all(const Batch& batch) {
    seat.stage.survivors += batch.size;
    seat.machine.check_time();
    return batch.size == 0 || seat.next.run_all(batch);
  }
};

/// The last step, which hands each match to a function.
class Sink final : public Step {
 public:
  explicit Sink(std::function<bool()> take) : take_(std::move(take)) {}
  bool run() override { return take_(); }

 private:
  std::function<bool()> take_;
};

/// The last step, which counts the matches.
class Counter final : public Step {
 public:
  bool run() override {
    ++count;
    return true;
  }
  bool run_all(const Batch& batch) override {
    count += batch.size;
    return true;
  }
  std::uint64_t* counter() override { return &count; }

  std::uint64_t count = 0;
};

/// The steps of a plan.
class Pipeline {
 public:
  Pipeline(Machine& machine, std::span<const Stage> plan, Step& last);

  /// False if the last step stopped it.
  bool run() { return stateful_.empty() ? first_->run() : run_with_state(); }
  [[nodiscard]] Step& first() const { return *first_; }
  [[nodiscard]] bool is_settled() const;

 private:
  bool run_with_state();

  std::vector<std::unique_ptr<Step>> steps_;
  std::vector<Step*> stateful_;  // The last first.
  Step* first_;
};

/// A plan that is only asked whether it has a match. If it has, the slots hold the first.
class Probe {
 public:
  Probe(Machine& machine, const Plan& plan) : pipeline_(machine, plan, stop_) {}
  bool finds() { return !pipeline_.run(); }
  [[nodiscard]] const Pipeline& pipeline() const { return pipeline_; }

 private:
  struct Stop final : Step {
    bool run() override { return false; }
  };

  Stop stop_;
  Pipeline pipeline_;
};

/// Any place in the log as a value, even 0, which is before every event.
constexpr Value position_value(std::uint32_t position) {
  return Value::from_parts(static_cast<std::uint32_t>(Type::event), position);
}

// Each of these is in a file of its own.
std::unique_ptr<Step> event_step(const Seat& seat);
std::unique_ptr<Step> causal_step(const Seat& seat);
std::unique_ptr<Step> fact_step(const Seat& seat);
std::unique_ptr<Step> call_step(const Seat& seat);
std::unique_ptr<Step> chain_step(const Seat& seat);
std::unique_ptr<Step> value_step(const Seat& seat);
std::unique_ptr<Step> group_step(const Seat& seat);

}  // namespace hearsay::sift
