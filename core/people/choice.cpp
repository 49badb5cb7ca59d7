#include "core/people/choice.h"

#include "core/people/search.h"

namespace hearsay::people {

Causes Weighing::reasons_of_sign(double sign) const {
  Causes causes;
  for (const Reason& reason : reasons_) {
    if (reason.weight * sign > 0) {
      causes.add(reason.cause);
    }
  }
  return causes;
}

bool decides_to(const Weighing& weighing, Dice dice) {
  constexpr double widest = 50;
  return dice.chance(1 / (1 + portable::exp(-std::clamp(weighing.score(), -widest, widest))));
}

std::size_t Lottery::draw(Dice& dice) const {
  const double point = dice.unit() * total();
  return std::min(count_leading(std::span{totals_}, [=](double so_far) { return so_far <= point; }),
                  totals_.size() - 1);
}

WordLottery::WordLottery(const Node& table) {
  for (const Node& entry : table.entries()) {
    words.push_back(entry.key());
    lottery.add(entry.number(0));
  }
  if (lottery.total() <= 0) {
    throw table.error("has nothing to choose from", "give at least one entry a weight above 0");
  }
}

std::vector<std::string> read_words(const Node& array) {
  std::vector<std::string> words;
  for (const Node& item : array.items()) {
    words.push_back(item.text());
  }
  if (words.empty()) {
    throw array.error("is empty", "list at least one");
  }
  return words;
}

Curve::Curve(const Node& node, double least, double most) {
  if (!node.is_array()) {
    points_.emplace_back(0, node.number(least, most));
    return;
  }
  constexpr const char* example = "write a number, or points in rising order such as [[1839, 0.2], [1950, 1]]";
  for (const Node& item : node.items()) {
    const std::vector<Node> point = item.items();
    if (point.size() != 2 || (!points_.empty() && point[0].number() <= points_.back().first)) {
      throw item.error("is not the next point of a curve", example);
    }
    points_.emplace_back(point[0].number(), point[1].number(least, most));
  }
  if (points_.empty()) {
    throw node.error("is empty", example);
  }
}

double Curve::at(double x) const {
  const auto after = std::ranges::upper_bound(points_, x, {}, &std::pair<double, double>::first);
  if (after == points_.begin()) {
    return after->second;
  }
  const auto [x0, y0] = *std::prev(after);
  return after == points_.end() ? y0 : y0 + (after->second - y0) * (x - x0) / (after->first - x0);
}

}  // namespace hearsay::people
