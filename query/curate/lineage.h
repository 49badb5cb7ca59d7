#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "query/curate/digraph.h"
#include "store/history.h"

namespace hearsay::curate {

enum class Direction : std::uint8_t { causes, effects };

/// How far to follow causal links.
struct Reach {
  static constexpr std::uint8_t greatest_depth = 250;

  Direction direction = Direction::causes;
  std::optional<std::uint8_t> depth;  ///< By default, all the way.
  EventId last = end_of_time;         ///< No effect after this is followed.
  bool runs_are_free = false;         ///< A small event with one cause uses up no depth.
};

/// Whether events of this kind are small: routine, or of little importance.
bool is_small(const Kind& kind);

/// The roots and every event within reach of them, in log order. It reads each segment's links at most once.
std::vector<EventId> events_within(const History& history, std::span<const EventId> roots, const Reach& reach);

/// The events within reach of some roots, and the links that lead away from the roots.
class Lineage {
 public:
  struct Link {
    EventId from;  ///< The end that is nearer the roots.
    EventId to;    ///< It may lie just out of reach.
    Role role = Role::trigger;
  };
  /// An event's place in the tree of shortest paths from the roots.
  struct Node {
    EventId event;
    KindId kind;
    const Link* reached_by = nullptr;  ///< Null for a root.
  };

  Lineage(const History& history, std::span<const EventId> roots, const Reach& reach);
  Lineage(const Lineage&) = delete;
  Lineage& operator=(const Lineage&) = delete;

  /// The nearest first.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// An event's position in `nodes`, if it is within reach.
  [[nodiscard]] std::optional<std::size_t> find(EventId event) const;
  /// In the order of their far ends.
  [[nodiscard]] std::span<const Link> links_from(EventId event) const;

 private:
  [[nodiscard]] std::optional<Digraph::Vertex> vertex_of(EventId event) const;

  std::vector<EventId> events_;
  std::vector<Link> links_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> node_by_vertex_;
};

}  // namespace hearsay::curate
