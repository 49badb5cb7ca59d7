#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace hearsay::islands {

/// In kilometres from the ocean's north-west corner.
struct Point {
  int x = 0;
  int y = 0;
};

/// Within 4% of the true distance, in whole numbers that are the same on every machine.
inline int distance(Point from, Point to) {
  const std::int64_t across = std::abs(to.x - from.x);
  const std::int64_t down = std::abs(to.y - from.y);
  return static_cast<int>((96 * std::max(across, down) + 40 * std::min(across, down)) / 100);
}

/// Where `km` of the way from one point to another ends. It stops on arriving.
inline Point advance(Point from, Point to, int km) {
  const std::int64_t whole = distance(from, to);
  const auto part = [&](int span) { return static_cast<int>(span * std::int64_t{km} / whole); };
  return km >= whole ? to : Point{from.x + part(to.x - from.x), from.y + part(to.y - from.y)};
}

struct Area {
  Point corner;
  int width = 0;
  int height = 0;

  [[nodiscard]] Point centre() const { return {corner.x + width / 2, corner.y + height / 2}; }
  [[nodiscard]] Point nearest_to(Point point) const {
    return {std::clamp(point.x, corner.x, corner.x + width), std::clamp(point.y, corner.y, corner.y + height)};
  }
  [[nodiscard]] int distance_to(Point point) const { return distance(point, nearest_to(point)); }
  [[nodiscard]] bool has_on_coast(Point point) const {
    return point.x == corner.x || point.x == corner.x + width || point.y == corner.y || point.y == corner.y + height;
  }
};

enum class Heading : std::uint8_t { north, northeast, east, southeast, south, southwest, west, northwest };
constexpr auto names_of(Heading /*unused*/) {
  return std::to_array<std::string_view>(
      {"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"});
}
inline constexpr int heading_count = 8;

/// Clockwise, by eighths of a circle.
constexpr Heading turned(Heading heading, int eighths) {
  return static_cast<Heading>((static_cast<int>(heading) + eighths + heading_count) % heading_count);
}

inline Point advance(Point from, Heading heading, int km) {
  constexpr std::array<Point, heading_count> hundredths{
      {{0, -100}, {71, -71}, {100, 0}, {71, 71}, {0, 100}, {-71, 71}, {-100, 0}, {-71, -71}}};
  const Point step = hundredths[static_cast<std::size_t>(heading)];
  const auto part = [&](std::int64_t share) { return static_cast<int>(share * km / 100); };
  return {from.x + part(step.x), from.y + part(step.y)};
}

inline Heading heading_toward(Point from, Point to) {
  const int km = distance(from, to);
  Heading best = Heading::north;
  for (int eighths = 1; eighths < heading_count; ++eighths) {
    const Heading other = turned(Heading::north, eighths);
    best = distance(advance(from, other, km), to) < distance(advance(from, best, km), to) ? other : best;
  }
  return best;
}

}  // namespace hearsay::islands
