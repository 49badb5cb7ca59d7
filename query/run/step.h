#pragma once

#include <functional>
#include <memory>
#include <vector>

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
 protected:
  explicit StageStep(const Seat& its_seat) : seat(its_seat) {}

  bool pass() {
    constexpr std::uint64_t rows_between_checks = 1024;
    if (++seat.stage.survivors % rows_between_checks == 0) [[unlikely]] {
      seat.machine.budget.check_time();
    }
    return seat.next.run();
  }

  Seat seat;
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
  std::uint64_t* counter() override { return &count; }

  std::uint64_t count = 0;
};

/// The steps of a plan.
class Pipeline {
 public:
  Pipeline(Machine& machine, const Plan& plan, Step& last);

  /// False if the last step stopped it.
  bool run() {
    for (Step* step : stateful_) {
      step->reset();
    }
    return first_->run() &&
           std::all_of(stateful_.rbegin(), stateful_.rend(), [](Step* step) { return step->finish(); });
  }

 private:
  std::vector<std::unique_ptr<Step>> steps_;
  std::vector<Step*> stateful_;  // The last first.
  Step* first_;
};

/// A plan that is only asked whether it has a match. If it has, the slots hold the first.
class Probe {
 public:
  Probe(Machine& machine, const Plan& plan) : pipeline_(machine, plan, stop_) {}
  bool finds() { return !pipeline_.run(); }

 private:
  struct Stop final : Step {
    bool run() override { return false; }
  };

  Stop stop_;
  Pipeline pipeline_;
};

/// Takes the values of a row into slots. Where a slot is already bound, the value must equal it.
class Ports {
 public:
  explicit Ports(const Seat& seat) : machine_(&seat.machine), known_(seat.stage.known) {}

  Ports& add(std::size_t position, Slot slot) {
    ports_.push_back({&(*machine_)[slot], position, machine_->planner.is_known(slot, known_)});
    return assume(slot);
  }
  /// For a slot that the step sets by itself, first.
  Ports& assume(Slot slot) {
    known_.add(slot);
    return *this;
  }
  [[nodiscard]] bool has_tests() const { return std::ranges::any_of(ports_, &Port::is_test); }

  template <class Row>
  [[nodiscard]] bool take(const Row& value_at) const {
    for (const Port& port : ports_) {
      if (!port.is_test) {
        *port.slot = value_at(port.position);
      } else if (*port.slot != value_at(port.position)) {
        return false;
      }
    }
    return true;
  }
  /// For one port. An absent value fails.
  [[nodiscard]] bool take_value(Value value) const { return value.present() && take(key_at(&value)); }

 private:
  struct Port {
    Value* slot;
    std::size_t position;
    bool is_test;
  };

  Machine* machine_;
  Slots known_;
  std::vector<Port> ports_;
};

/// The values in some slots, as a key.
class SlotKey {
 public:
  SlotKey(Machine& machine, std::span<const Slot> slots) {
    for (const Slot slot : slots) {
      slots_.push_back(&machine[slot]);
    }
  }
  Value operator()(std::size_t position) const { return *slots_[position]; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  void save(Buffer<Value>& values) const {
    for (const Value* slot : slots_) {
      values.push_back(*slot);
    }
  }
  void restore(const Value* values) const {
    for (Value* slot : slots_) {
      *slot = *values++;
    }
  }

 private:
  std::vector<Value*> slots_;
};

/// The part of a range that a stage's limits leave, given the events in the slots.
class Bounds {
 public:
  Bounds(const Seat& seat, IdRange widest);

  [[nodiscard, gnu::always_inline]] IdRange operator()() const {
    std::int64_t first = widest_.first;
    std::int64_t last = widest_.last;
    for (const Side& side : sides_) {
      if (side.other->tag() != static_cast<std::uint32_t>(Type::event)) [[unlikely]] {
        return {1, 0};
      }
      const std::uint32_t other = side.other->payload();
      if (side.is_upper) {
        last = std::min(last, other - side.margin);
        first = side.reach != nullptr ? std::max<std::int64_t>(first, side.reach->from(other)) : first;
      } else {
        first = std::max(first, other + side.margin);
        last = side.reach != nullptr ? std::min<std::int64_t>(last, side.reach->from(other)) : last;
      }
    }
    return first > last ? IdRange{1, 0} : IdRange{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(last)};
  }

 private:
  struct Side {
    const Value* other;
    bool is_upper;
    std::int64_t margin;
    Calendar::Reach* reach;
  };

  IdRange widest_;
  std::vector<Side> sides_;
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
