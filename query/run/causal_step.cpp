#include "query/run/ports.h"

namespace hearsay::sift {
namespace {

struct IsFarther {
  bool goes_forward = false;

  bool operator()(std::uint32_t one, std::uint32_t other) const { return goes_forward ? one > other : one < other; }
};

/// Walks causal links from the effect if it is known, or else from the cause, or else from every event in turn.
class CausalStep final : public StageStep {
 public:
  explicit CausalStep(const Seat& its_seat)
      : StageStep(its_seat),
        link_(seat.atom<CausalAtom>()),
        graph_(seat.machine.tables.links),
        last_(seat.machine.calendar.now().last.number),
        goes_forward_(seat.is_known(link_.cause) && !seat.is_known(link_.effect)),
        has_origin_(goes_forward_ || seat.is_known(link_.effect)),
        origin_(&seat.machine[goes_forward_ ? link_.cause : link_.effect]),
        goal_(&seat.machine[goes_forward_ ? link_.effect : link_.cause]),
        has_goal_(!goes_forward_ && (seat.is_known(link_.cause) || link_.cause == link_.effect)),
        bounds_(seat, {1, last_}) {}

  bool run() override {
    if (has_origin_) {
      return !exists(*origin_) || walk_from_slot();
    }
    for (std::uint32_t effect = 1; effect <= last_; ++effect) {
      *origin_ = position_value(effect);
      if (!walk_from_slot()) {
        return false;
      }
    }
    return true;
  }

  bool run_all(const Batch& batch) override {
    if (!has_origin_ || has_goal_) {
      return Step::run_all(batch);
    }
    bounds_.of_each(batch, every_row(batch), ranges_);
    const Lane origins = batch.lane(origin_);
    askers_.clear();
    reached_.clear();
    for (std::uint32_t row = 0; row < batch.size; ++row) {
      const auto note = [&](std::uint32_t event) {
        askers_.push_back(row);
        reached_.push_back(event);
        return askers_.size() < Batch::usual_size || pass_reached(batch);
      };
      if (exists(origins[row]) && !walk(origins[row].payload(), ranges_[row], note)) {
        return false;
      }
    }
    return pass_reached(batch);
  }

 private:
  [[nodiscard]] bool exists(Value event) const { return event.type() == Type::event && event.payload() <= last_; }

  bool walk_from_slot() {
    if (has_goal_ && goal_->type() != Type::event) {
      return true;
    }
    const IdRange range = has_goal_ ? IdRange{goal_->payload(), goal_->payload()} : bounds_();
    return walk(origin_->payload(), range, [this](std::uint32_t event) {
      *goal_ = position_value(event);
      return pass();
    });
  }

  bool pass_reached(const Batch& batch) {
    joined_.pick(batch, askers_);
    std::ranges::transform(reached_, joined_.add(goal_).begin(), position_value);
    askers_.clear();
    reached_.clear();
    return pass_all(joined_.batch());
  }

  /// Links all point one way in time, so taking the nearest first meets each event's copies together, and no
  /// record of those visited is needed.
  template <class Visit>
  bool walk(std::uint32_t origin, IdRange range, const Visit& visit) {
    frontier_.clear();
    reach_from(origin, range);
    for (std::uint32_t previous = 0; !frontier_.empty();) {
      std::ranges::pop_heap(frontier_, IsFarther{goes_forward_});
      const std::uint32_t event = frontier_.back();
      frontier_.pop_back();
      if (event == std::exchange(previous, event)) {
        continue;
      }
      if (event >= range.first && event <= range.last && !visit(event)) {
        return false;
      }
      if (link_.is_path) {
        reach_from(event, range);
      }
    }
    return true;
  }

  [[gnu::always_inline]] void reach_from(std::uint32_t event, IdRange range) {
    goes_forward_ ? reach(graph_.effects(event), range.last) : reach(graph_.causes(event), range.first);
  }

  template <class Onward>
  [[gnu::always_inline]] void reach(const Onward& links, std::uint32_t farthest) {
    const IsFarther is_farther{goes_forward_};
    for (const Cause link : links) {
      if (link_.role.value_or(link.role) == link.role && !is_farther(link.event.number, farthest)) {
        frontier_.push_back(link.event.number);
        std::ranges::push_heap(frontier_, is_farther);
      }
    }
  }

  const CausalAtom& link_;
  CausalGraph& graph_;
  std::uint32_t last_;
  bool goes_forward_;
  bool has_origin_;
  Value* origin_;
  Value* goal_;
  bool has_goal_;
  Bounds bounds_;
  std::vector<std::uint32_t> frontier_;

  std::vector<IdRange> ranges_;
  Picks askers_;
  std::vector<std::uint32_t> reached_;
  BatchMaker joined_;
};

}  // namespace

std::unique_ptr<Step> causal_step(const Seat& seat) { return std::make_unique<CausalStep>(seat); }

}  // namespace hearsay::sift
