#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "core/log/content.h"
#include "core/log/dice.h"
#include "core/log/portable_math.h"
#include "core/log/recorder.h"

namespace hearsay::people {

/// The case for one option: a sum of weights, each with the event that it rests on, if any.
class Weighing {
 public:
  void add(double weight) { score_ += weight; }
  void add(double weight, Cause cause) {
    score_ += weight;
    if (cause.event && weight != 0) {
      reasons_.push_back({weight, cause});
    }
  }
  /// Adds the weight only if there is such an event.
  void add_if(double weight, Cause cause) { add(cause.event ? weight : 0, cause); }

  [[nodiscard]] double score() const { return score_; }
  /// What spoke for the option, which is what a decision that takes it cites.
  [[nodiscard]] Causes reasons() const { return reasons_of_sign(1); }
  /// What spoke against it, for a refusal to cite.
  [[nodiscard]] Causes objections() const { return reasons_of_sign(-1); }

 private:
  struct Reason {
    double weight = 0;
    Cause cause;
  };
  [[nodiscard]] Causes reasons_of_sign(double sign) const;

  double score_ = 0;
  boost::container::small_vector<Reason, 6> reasons_;
};

/// Picks one of the options that it is offered, with odds in proportion to their weights. Each draws its
/// own number, so an option that loses changes nothing, and offering one twice is the same as once.
template <class T>
class Race {
 public:
  explicit Race(Dice dice) : dice_(dice) {}

  /// Whether the option has taken the lead.
  bool offer(T option, Key key, double weight) {
    // An exponential wait is at least its uniform draw, which spares most losers the logarithm.
    const double draw = dice_.of(key).unit();
    if (weight <= 0 || draw >= soonest_ * weight) {
      return false;
    }
    const double wait = -portable::log(1 - draw) / weight;
    if (wait >= soonest_) {
      return false;
    }
    soonest_ = wait;
    winner_ = option;
    return true;
  }

  explicit operator bool() const { return soonest_ != never; }
  /// A default value, if nothing was offered.
  [[nodiscard]] T winner() const { return winner_; }

 private:
  static constexpr double never = std::numeric_limits<double>::infinity();

  Dice dice_;
  double soonest_ = never;
  T winner_{};
};

/// Choosing by utility: each point of score makes an option e times as likely. It keeps the winner's reasons.
template <class T>
class Choice {
 public:
  explicit Choice(Dice dice) : race_(dice) {}

  void offer(T option, Key key, const Weighing& weighing) {
    constexpr double widest = 200;
    if (race_.offer(option, key, portable::exp(std::clamp(weighing.score(), -widest, widest)))) {
      weighing_ = weighing;
    }
  }

  explicit operator bool() const { return static_cast<bool>(race_); }
  [[nodiscard]] T winner() const { return race_.winner(); }
  [[nodiscard]] double score() const { return weighing_.score(); }
  [[nodiscard]] Causes reasons() const { return weighing_.reasons(); }

 private:
  Race<T> race_;
  Weighing weighing_;
};

/// A yes or a no: even odds at a score of 0, and e times the odds for each point more.
bool decides_to(const Weighing& weighing, Dice dice);

/// A fixed table of weights from content, to draw from in one step.
class Lottery {
 public:
  void add(double weight) { totals_.push_back(total() + weight); }
  [[nodiscard]] double total() const { return totals_.empty() ? 0 : totals_.back(); }
  /// A position, in the order that they were added. Some weight must be above 0.
  [[nodiscard]] std::size_t draw(Dice& dice) const;

 private:
  std::vector<double> totals_;
};

/// A table such as `{ brown = 3, black = 1 }`, as a lottery over its keys.
struct WordLottery {
  std::vector<std::string> words;
  Lottery lottery;

  WordLottery() = default;
  explicit WordLottery(const Node& table);
  [[nodiscard]] const std::string& draw(Dice& dice) const { return words[lottery.draw(dice)]; }
};

/// An array of text with at least one item.
std::vector<std::string> read_words(const Node& array);

/// A number that follows another, such as the year: `[[1839, 0.2], [1950, 1]]`. It is straight between
/// its points and level beyond them. A plain number is a level curve.
class Curve {
 public:
  Curve() = default;
  explicit Curve(const Node& node, double least = 0, double most = Node::unbounded);

  [[nodiscard]] double at(double x) const;

 private:
  std::vector<std::pair<double, double>> points_;
};

}  // namespace hearsay::people
