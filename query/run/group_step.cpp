#include <deque>

#include "query/run/accumulator.h"
#include "query/run/ports.h"

namespace hearsay::sift {
namespace {

/// The combinations of some slots that have come by, for as long as remembering them pays.
class Recall {
 public:
  Recall(Machine& machine, const Slots& slots) : key_(machine, slots), seen_(slots.size(), machine.budget) {}

  /// Nothing, once it has given up.
  std::optional<KeySet::Entry> note() {
    constexpr std::uint32_t fair_trial = 1U << 17U;
    if (seen_.size() > fair_trial && repeats_ < seen_.size() / 8) {
      return std::nullopt;
    }
    const KeySet::Entry entry = seen_.insert(key_);
    repeats_ += entry.is_new ? 0 : 1;
    return entry;
  }
  void forget() {
    seen_.clear();
    repeats_ = 0;
  }

 private:
  SlotKey key_;
  KeySet seen_;
  std::uint64_t repeats_ = 0;
};

class ThinStep final : public StageStep {
 public:
  explicit ThinStep(const Seat& its_seat) : StageStep(its_seat), recall_(seat.machine, seat.stage.slots) {}

  void reset() override { recall_.forget(); }
  bool run() override {
    const std::optional<KeySet::Entry> entry = recall_.note();
    return (entry && !entry->is_new) || pass();
  }

 private:
  Recall recall_;
};

class DistinctStep final : public StageStep {
 public:
  explicit DistinctStep(const Seat& its_seat)
      : StageStep(its_seat), key_(seat.machine, seat.stage.slots), seen_(key_.size(), seat.machine.budget) {
    if (!seat.stage.inner.empty()) {
      rest_.emplace(seat.machine, seat.stage.inner[0]);
    }
  }

  void reset() override { seen_.clear(); }
  bool run() override {
    const bool is_passed_over = rest_ && (seen_.find(key_) != KeySet::missing || !rest_->finds());
    return is_passed_over || !seen_.insert(key_).is_new || pass();
  }

  void drop_failures(const Batch& batch, Picks& rows) override {
    if (rest_) {
      const BatchKeys keys{key_, batch};
      std::size_t unseen = 0;
      seen_.find_each(
          rows.size(), [&](std::size_t n) { return keys[rows[n]]; },
          [&](std::size_t n, std::uint32_t key) {
            rows[unseen] = rows[n];
            unseen += key == KeySet::missing ? 1 : 0;
          });
      rows.resize(unseen);
      rest_->pipeline().first().drop_failures(batch, rows);
    }
  }

  [[nodiscard]] bool is_settled() const override { return rest_ && rest_->pipeline().is_settled(); }
  bool take_over(const Batch& batch) override {
    return std::ranges::all_of(every_row(batch), [&](std::uint32_t row) {
      batch.load(row);
      return !seen_.insert(key_).is_new || pass();
    });
  }

 private:
  SlotKey key_;
  KeySet seen_;
  std::optional<Probe> rest_;
};

class ExistsStep final : public StageStep {
 public:
  explicit ExistsStep(const Seat& its_seat) : StageStep(its_seat), probe_(seat.machine, seat.stage.inner[0]) {}
  bool run() override { return !probe_.finds() || pass(); }
  void drop_failures(const Batch& batch, Picks& rows) override { probe_.pipeline().first().drop_failures(batch, rows); }
  [[nodiscard]] bool is_settled() const override { return probe_.pipeline().is_settled(); }

 private:
  Probe probe_;
};

/// A step whose group depends only on the slots that it needs, so that an answer may be used again.
class QuestionStep : public StageStep {
 protected:
  QuestionStep(const Seat& its_seat, bool is_quick) : StageStep(its_seat), answers_(&seat.machine.budget) {
    if (!is_quick) {
      recall_.emplace(seat.machine, seat.stage.atom->needs);
    }
  }

  template <class Ask>
  Value answer(const Ask& ask) {
    const std::optional<KeySet::Entry> entry = recall_ ? recall_->note() : std::nullopt;
    if (!entry) {
      return ask();
    }
    return entry->is_new ? answers_.emplace_back(ask()) : answers_[entry->number];
  }

 private:
  std::optional<Recall> recall_;
  Buffer<Value> answers_;
};

class NotStep final : public QuestionStep {
 public:
  explicit NotStep(const Seat& its_seat)
      : QuestionStep(its_seat, its_seat.stage.inner[0].size() == 1 && its_seat.stage.inner[0][0].inner.empty()),
        probe_(seat.machine, seat.stage.inner[0]) {}

  bool run() override {
    return answer([this] { return Value::of_truth(probe_.finds()); }).truth() || pass();
  }

  bool run_all(const Batch& batch) override {
    Picks& rows = every_row(batch);
    if (!drop_matches(batch, rows)) {
      return Step::run_all(batch);
    }
    unmatched_.pick(batch, rows);
    return pass_all(unmatched_.batch());
  }

  void drop_failures(const Batch& batch, Picks& rows) override { drop_matches(batch, rows); }
  [[nodiscard]] bool is_settled() const override { return probe_.pipeline().is_settled(); }

 private:
  bool drop_matches(const Batch& batch, Picks& rows) {
    return seat.stage.inner[0].size() == 1 && probe_.pipeline().first().drop_successes(batch, rows);
  }

  Probe probe_;
  BatchMaker unmatched_;
};

class AggregateStep final : public QuestionStep {
 public:
  explicit AggregateStep(const Seat& its_seat)
      : QuestionStep(its_seat,
                     its_seat.atom<AggregateAtom>().summary == Summary::count && its_seat.stage.inner[0].size() == 1),
        atom_(seat.atom<AggregateAtom>()),
        sink_([this] {
          total_.add(atom_.summary, seat.machine[atom_.operand], seat.machine);
          return true;
        }),
        pipeline_(seat.machine, seat.stage.inner[0],
                  atom_.summary == Summary::count ? static_cast<Step&>(counter_) : sink_),
        result_(Ports{seat}.add(0, atom_.result)) {}

  bool run() override {
    const Value value = answer([this] {
      total_ = {};
      counter_.count = 0;
      pipeline_.run();
      total_.count += counter_.count;
      return total_.result(atom_.summary);
    });
    return !result_.take_value(value) || pass();
  }

  /// The least or the greatest may be of spells, which only one thread's vault holds.
  [[nodiscard]] bool is_settled() const override {
    return atom_.summary != Summary::min && atom_.summary != Summary::max && pipeline_.is_settled();
  }

 private:
  const AggregateAtom& atom_;
  Accumulator total_;
  Counter counter_;
  Sink sink_;
  Pipeline pipeline_;
  Ports result_;
};

class ChoiceStep final : public StageStep {
 public:
  explicit ChoiceStep(const Seat& its_seat) : StageStep(its_seat), rejoin_([this] { return pass(); }) {
    for (const Plan& plan : seat.stage.inner) {
      ways_.emplace_back(seat.machine, plan, rejoin_);
    }
  }

  bool run() override {
    return std::ranges::all_of(ways_, [this](Pipeline& way) {
      // What only another group binds must not linger, as a witness or in a count.
      for (const Slot slot : partial_) {
        seat.machine[slot] = {};
      }
      return way.run();
    });
  }

  [[nodiscard]] bool is_settled() const override { return std::ranges::all_of(ways_, &Pipeline::is_settled); }

 private:
  Slots partial_ = seat.stage.fresh - seat.stage.atom->binds;
  Sink rejoin_;
  std::deque<Pipeline> ways_;
};

}  // namespace

std::unique_ptr<Step> group_step(const Seat& seat) {
  switch (seat.stage.action) {
    case Stage::Action::thin:
      return std::make_unique<ThinStep>(seat);
    case Stage::Action::distinct:
      return std::make_unique<DistinctStep>(seat);
    case Stage::Action::exists:
      return std::make_unique<ExistsStep>(seat);
    default:
      break;
  }
  if (seat.stage.atom->as<NotAtom>() != nullptr) {
    return std::make_unique<NotStep>(seat);
  }
  if (seat.stage.atom->as<AggregateAtom>() != nullptr) {
    return std::make_unique<AggregateStep>(seat);
  }
  return std::make_unique<ChoiceStep>(seat);
}

}  // namespace hearsay::sift
