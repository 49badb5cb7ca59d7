#include <array>

#include "query/run/answers.h"

namespace hearsay::sift {
namespace {

/// Searches breadth first from one end of a chain, taking each step from a routine's answers.
class ChainStep final : public StageStep {
 public:
  explicit ChainStep(const Seat& its_seat)
      : StageStep(its_seat),
        call_(seat.atom<CallAtom>()),
        given_(seat.machine.planner.given_to(seat.stage)),
        near_((given_ & 1U) != 0 ? 0 : 1),
        far_(1 - near_),
        steps_(seat.machine.answers->table(call_.routine, given_)),
        start_ports_(seat),
        end_ports_(seat),
        searches_(call_.arguments.size(), seat.machine.budget),
        first_stops_(&seat.machine.budget),
        reached_(2, seat.machine.budget),
        stops_(&seat.machine.budget),
        starts_(call_.arguments.size(), seat.machine.budget) {
    std::uint32_t known = 0;
    for (std::size_t n = 0; n < call_.arguments.size(); ++n) {
      if (n != far_) {
        known |= seat.is_known(call_.arguments[n]) ? 1U << n : 0;
        start_ports_.add(n, call_.arguments[n]);
        end_ports_.assume(call_.arguments[n]);
      }
    }
    end_ports_.add(0, call_.arguments[far_]);
    has_end_ = end_ports_.has_tests();
    if (call_.chain != Slot::none) {
      end_ports_.add(1, call_.chain);
    }
    first_steps_ = known == given_ ? nullptr : &seat.machine.answers->table(call_.routine, known);
  }

  bool run() override {
    if (first_steps_ == nullptr) {
      return follow();
    }
    const std::uint32_t goal = first_steps_->solve(arguments(), when());
    starts_.clear();
    for (std::uint32_t answer = first_steps_->next(goal); answer != AnswerTable::none;
         answer = first_steps_->next(goal, answer)) {
      const auto start = [&](std::size_t n) { return n == far_ ? Value{} : first_steps_->value(answer, n); };
      if (starts_.insert(start).is_new && start_ports_.take(start) && !follow()) {
        return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::uint32_t at_start = KeySet::missing;
  /// How a search first came to a value.
  struct Stop {
    std::uint32_t previous = at_start;
    Value witness;
    Value chain;  // Only in a search that goes forward.
  };

  [[nodiscard]] Value when() const { return seat.machine[call_.when.slot]; }
  std::vector<Value>& arguments() {
    arguments_.clear();
    for (const Slot slot : call_.arguments) {
      arguments_.push_back(seat.machine[slot]);
    }
    return arguments_;
  }

  /// Gives the chains from the start that is in the slots.
  bool follow() {
    const std::uint32_t number = search();
    if (has_end_) {
      const std::array key{position_value(number), seat.machine[call_.arguments[far_]]};
      const std::uint32_t stop = reached_.find(key_at(key.data()));
      return stop == KeySet::missing || give(stop);
    }
    for (std::uint32_t stop = first_stops_[number]; stop < first_stops_[number + 1]; ++stop) {
      if (!give(stop)) {
        return false;
      }
    }
    return true;
  }

  /// Searches are kept, since the same start often comes again, until they take much room.
  std::uint32_t search() {
    constexpr std::size_t most_stops_kept = 1U << 20U;
    if (first_stops_.empty() || stops_.size() > most_stops_kept) {
      searches_.clear();
      reached_.clear();
      stops_.clear();
      first_stops_.assign(1, 0);
    }
    std::vector<Value>& step = arguments();
    const auto [number, is_new] = searches_.insert([&](std::size_t n) { return n == far_ ? when() : step[n]; });
    if (is_new) {
      const bool builds_chains = call_.chain != Slot::none && near_ == 0;
      step_from(number, at_start, {.chain = builds_chains ? seat.machine.vault.extend({}, step[near_]) : Value{}});
      for (std::uint32_t stop = first_stops_.back(); stop < stops_.size(); ++stop) {
        step[near_] = reached_[stop][1];
        step_from(number, stop, stops_[stop]);
      }
      first_stops_.push_back(reached_.size());
    }
    return number;
  }

  void step_from(std::uint32_t search, std::uint32_t place, Stop from) {
    Vault& vault = seat.machine.vault;
    const std::uint32_t goal = steps_.solve(arguments_, when());
    for (std::uint32_t answer = steps_.next(goal); answer != AnswerTable::none; answer = steps_.next(goal, answer)) {
      const std::array key{position_value(search), steps_.value(answer, far_)};
      if (reached_.insert(key_at(key.data())).is_new) {
        stops_.push_back({place,
                          call_.witness != Slot::none ? vault.bundle(from.witness, steps_.witness(answer)) : Value{},
                          from.chain.present() ? vault.extend(from.chain, key[1]) : Value{}});
      }
    }
  }

  bool give(std::uint32_t stop) {
    Machine& machine = seat.machine;
    std::array end{reached_[stop][1], stops_[stop].chain};
    if (call_.chain != Slot::none && near_ == 1) {
      for (std::uint32_t place = stop; place != at_start; place = stops_[place].previous) {
        end[1] = machine.vault.extend(end[1], reached_[place][1]);
      }
      end[1] = machine.vault.extend(end[1], machine[call_.arguments[near_]]);
    }
    if (call_.witness != Slot::none) {
      machine[call_.witness] = stops_[stop].witness;
    }
    return !end_ports_.take(key_at(end.data())) || pass();
  }

  const CallAtom& call_;
  std::uint32_t given_;
  std::size_t near_;  // The argument that searches start from.
  std::size_t far_;
  AnswerTable& steps_;
  AnswerTable* first_steps_ = nullptr;  // For finding the starts, unless they are bound.
  Ports start_ports_;
  Ports end_ports_;
  bool has_end_ = false;
  std::vector<Value> arguments_;
  KeySet searches_;
  Buffer<std::uint32_t> first_stops_;  // By search, and then the end.
  KeySet reached_;                     // A search and a value, numbered as `stops_` is.
  Buffer<Stop> stops_;
  KeySet starts_;
};

}  // namespace

std::unique_ptr<Step> chain_step(const Seat& seat) { return std::make_unique<ChainStep>(seat); }

}  // namespace hearsay::sift
