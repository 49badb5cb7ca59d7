#include "core/automata/lookahead.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/automata/interpreter.h"
#include "core/log/notation.h"

namespace hearsay::automata {

/// The outcomes of the chances in one round. Running the round again after each `advance` visits every way
/// that it can go, like an odometer, with no need to know beforehand which chances a rule will take.
class Trail {
 public:
  std::size_t branch(std::size_t count) {
    if (next_ == forks_.size()) {
      forks_.push_back({0, count});
    }
    return forks_[next_++].taken;
  }

  /// False once every way has been taken.
  bool advance() {
    next_ = 0;
    while (!forks_.empty() && ++forks_.back().taken == forks_.back().count) {
      forks_.pop_back();
    }
    return !forks_.empty();
  }

 private:
  struct Fork {
    std::size_t taken = 0;
    std::size_t count = 0;
  };
  absl::InlinedVector<Fork, 8> forks_;
  std::size_t next_ = 0;
};

namespace {

/// Sums that differ only by rounding are a tie, which goes to the earlier option.
bool is_better(double gain, double best) { return gain - best > 1e-12 * std::max(std::abs(gain), std::abs(best)); }

}  // namespace

class Lookahead::Search final : public Interpreter {
 public:
  Search(World& world, std::uint64_t budget) : Interpreter(world), budget_(budget), values_(world.initial_values()) {
    real_until_.grow_to(world.properties.next_id());
  }

  Deliberation choose(const Rule& choice, const Values& real, const Dice& dice, const Permit& permit) {
    choice_ = &choice;
    plan_ = choice.plan.get();
    dice_ = dice;
    permit_ = &permit;
    start_from(real);

    Deliberation result;
    const Options options = permitted_options();
    result.choice = options.front();
    if (options.size() > 1) {
      const Situation now = situation(0);
      const double worth = objective();
      for (const Value option : options) {
        const double gain = gain_of(option, now, worth);
        result.prospects.push_back({option, gain});
        if (!result.gain || is_better(gain, *result.gain)) {
          result.choice = option;
          result.gain = gain;
        }
      }
    }
    result.consulted = consulted_;
    return result;
  }

  Value read(std::uint32_t key) override {
    const PropertyId property{key};
    if (turn_ < real_until_[property]) [[unlikely]] {
      real_until_[property] = 0;
      consulted_.push_back(property);
    }
    const Value value = values_[property];
    if (value.type() == Type::list) [[unlikely]] {
      handle((*lists)[value]);
    }
    return value;
  }

 private:
  using Options = absl::InlinedVector<Value, 8>;
  /// The plan's carried properties, and then how many steps ahead they are.
  using Situation = absl::InlinedVector<Value, 12>;

  /// Past this the search remembers no more states, and the budget soon ends it.
  static constexpr std::size_t memory_limit = std::size_t{128} << 20U;

  [[nodiscard]] std::uint64_t work() const { return evaluations() + list_work(); }

  void start_from(const Values& real) {
    for (const PropertyId property : plan_->unknown) {
      values_[property] = world().properties[property].initial;
      real_until_[property] = 0;
    }
    for (const PropertyId property : plan_->known) {
      values_[property] = real[property];
      real_until_[property] = SIZE_MAX;
    }
    // The choice is made at turn 0, and a round's rules run from turn 1. What one sets is imagined from then on.
    real_until_[choice_->target] = 1;
    std::size_t terms = choice_->formula.code.nodes.size() + plan_->objective.code.nodes.size();
    for (std::size_t n = 0; n < plan_->round.size(); ++n) {
      terms += plan_->round[n]->formula.code.nodes.size();
      const PropertyId target = plan_->round[n]->target;
      const bool is_known = std::ranges::binary_search(plan_->known, target);
      real_until_[target] = is_known ? std::min(real_until_[target], n + 2) : 0;
    }
    turn_ = 0;
    rounds_ = 0;
    surcharge_ = 1 + terms / terms_per_evaluation;
    sampled_.reset();
    consulted_.clear();
    remembered_.clear();
    work_before_ = work();
  }

  /// The best gain that can be had from the imagined state, whose objective is `worth`.
  double best_gain(int steps_ahead, double worth) {
    if (steps_ahead == plan_->horizon.depth) {
      return 0;
    }
    Situation now = situation(steps_ahead);
    if (const auto found = remembered_.find(now); found != remembered_.end()) {
      return found->second;
    }
    std::optional<double> best;
    for (const Value option : permitted_options()) {
      const double gain = gain_of(option, now, worth);
      best = best ? std::max(*best, gain) : gain;
    }
    if (remembered_.size() * (sizeof(Situation) + now.size() * sizeof(Value)) < memory_limit) {
      remembered_.emplace(std::move(now), *best);
    }
    return *best;
  }

  double gain_of(Value option, const Situation& now, double worth) {
    const int steps_ahead = static_cast<int>(now.back().number());
    double expected = 0;
    Trail trail;
    do {
      const double probability = run_round(option, now, trail);
      const double later = objective();
      expected += probability * (later - worth + plan_->horizon.discount * best_gain(steps_ahead + 1, later));
    } while (trail.advance());
    return expected;
  }

  /// Imagines one step along the trail, and gives the probability of that way.
  double run_round(Value option, const Situation& now, Trail& trail) {
    if (work() - work_before_ + ++rounds_ * surcharge_ > budget_) {
      give_up();
    }
    for (std::size_t n = 0; n < plan_->carried.size(); ++n) {
      values_[plan_->carried[n]] = now[n];
    }
    values_[choice_->target] = option;
    trail_ = &trail;
    probability_ = 1;
    turn_ = static_cast<std::size_t>(now.back().number()) * (plan_->round.size() + 1);
    for (const Rule* rule : plan_->round) {
      ++turn_;
      values_[rule->target] = apply(*rule);
    }
    ++turn_;
    return probability_;
  }

  /// Never empty: an agent with no option keeps to what it was doing.
  Options permitted_options() {
    Options options;
    for (const Value option : options_of(*choice_)) {
      if (!*permit_ || (*permit_)(option)) {
        options.push_back(option);
      }
    }
    if (options.empty()) {
      options.push_back(values_[choice_->target]);
    }
    return options;
  }

  double objective() { return evaluate(plan_->objective, Types::only(Type::number)).number(); }

  [[nodiscard]] Situation situation(int steps_ahead) const {
    Situation now;
    for (const PropertyId property : plan_->carried) {
      now.push_back(values_[property]);
    }
    now.push_back(Value::of_number(steps_ahead));
    return now;
  }

  bool chance(double probability) override {
    if (plan_->horizon.foresight == Foresight::sampled) {
      return sample().chance(probability);
    }
    const bool happens = trail_->branch(2) == 0;
    probability_ *= happens ? probability : 1 - probability;
    return happens;
  }

  std::size_t one_of(std::size_t count) override {
    if (plan_->horizon.foresight == Foresight::sampled) {
      return sample().below(count);
    }
    probability_ /= static_cast<double>(count);
    return trail_->branch(count);
  }

  /// The dice of the rule that is running. Every option meets the same luck at the same turn.
  Dice& sample() {
    if (!sampled_ || sampled_at_ != std::pair{rounds_, turn_}) {
      sampled_at_ = {rounds_, turn_};
      sampled_ = dice_->of(Key{turn_});
    }
    return *sampled_;
  }

  [[noreturn]] void give_up() const {
    throw world().source().error(
        choice_->formula.offset,
        fmt::format("looking {} steps ahead takes more than the budget of {} rule evaluations", plan_->horizon.depth,
                    with_commas(budget_)),
        "lower the depth, limit what the agent knows, or raise the budget with --set search.budget=N");
  }

  std::uint64_t budget_;
  Values values_;
  /// The turn before which a read of each property is a read of the real world. Zero once one has been noted.
  Table<PropertyId, std::size_t> real_until_;
  std::vector<PropertyId> consulted_;
  absl::flat_hash_map<Situation, double> remembered_;

  // Of the choice that is being made.
  const Rule* choice_ = nullptr;
  const Plan* plan_ = nullptr;
  const Permit* permit_ = nullptr;
  std::optional<Dice> dice_;
  std::uint64_t work_before_ = 0;
  std::uint64_t rounds_ = 0;
  std::uint64_t surcharge_ = 0;  ///< What a round costs beyond its count of rules.

  // Of the round that is running.
  Trail* trail_ = nullptr;
  double probability_ = 1;
  std::size_t turn_ = 0;
  std::optional<Dice> sampled_;
  std::pair<std::uint64_t, std::size_t> sampled_at_;
};

Lookahead::Lookahead(World& world, std::uint64_t budget) : search_(std::make_unique<Search>(world, budget)) {}
Lookahead::~Lookahead() = default;

Deliberation Lookahead::choose(const Rule& choice, const Values& real, const Dice& dice, const Permit& permit) {
  return search_->choose(choice, real, dice, permit);
}

std::uint64_t Lookahead::evaluations() const { return search_->evaluations(); }

}  // namespace hearsay::automata
