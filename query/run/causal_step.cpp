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
      return origin_->type() != Type::event || origin_->payload() > last_ || walk();
    }
    for (std::uint32_t effect = 1; effect <= last_; ++effect) {
      *origin_ = position_value(effect);
      if (!walk()) {
        return false;
      }
    }
    return true;
  }

 private:
  /// Links all point one way in time, so taking the nearest first meets each event's copies together, and no
  /// record of those visited is needed.
  bool walk() {
    if (has_goal_ && goal_->type() != Type::event) {
      return true;
    }
    const IdRange range = has_goal_ ? IdRange{goal_->payload(), goal_->payload()} : bounds_();
    frontier_.clear();
    reach_from(origin_->payload(), range);
    for (std::uint32_t previous = 0; !frontier_.empty();) {
      std::ranges::pop_heap(frontier_, IsFarther{goes_forward_});
      const std::uint32_t event = frontier_.back();
      frontier_.pop_back();
      if (event == std::exchange(previous, event)) {
        continue;
      }
      if (event >= range.first && event <= range.last) {
        *goal_ = position_value(event);
        if (!pass()) {
          return false;
        }
      }
      if (link_.is_path) {
        reach_from(event, range);
      }
    }
    return true;
  }

  void reach_from(std::uint32_t event, IdRange range) {
    goes_forward_ ? reach(graph_.effects(event), range.last) : reach(graph_.causes(event), range.first);
  }

  template <class Onward>
  void reach(const Onward& links, std::uint32_t farthest) {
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
};

}  // namespace

std::unique_ptr<Step> causal_step(const Seat& seat) { return std::make_unique<CausalStep>(seat); }

}  // namespace hearsay::sift
