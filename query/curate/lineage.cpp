#include "query/curate/lineage.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace hearsay::curate {
namespace {

/// Causes are earlier than their effects, so one pass along the log settles every event's depth.
class CausalWalk {
 public:
  struct Reached {
    EventId event;
    KindId kind;
  };

  CausalWalk(const History& history, const Reach& reach, bool keeps_graph)
      : history_(&history), reach_(reach), keeps_graph_(keeps_graph), marks_(history.segments().size()) {}

  void run(std::span<const EventId> roots) {
    for (const EventId root : roots) {
      mark(root, static_cast<std::uint8_t>(reach_.depth.value_or(1) + 1));
    }
    if (roots.empty()) {
      return;
    }
    if (reach_.direction == Direction::causes) {
      for (const Segment& segment : history_->segments() | std::views::reverse) {
        follow_causes(segment);
      }
      std::ranges::reverse(reached);
      return;
    }
    for (const Segment& segment : history_->segments()) {
      if (segment.event_count > 0 && segment.last() >= std::ranges::min(roots) && segment.first <= reach_.last) {
        follow_effects(segment);
      }
    }
  }

  std::vector<Reached> reached;
  std::vector<Lineage::Link> links;

 private:
  /// An event's mark is 0 if it is out of reach, and otherwise one more than the depth that is left.
  void mark(EventId event, std::uint8_t left) {
    const Segment& segment = history_->segment_of(event);
    std::vector<std::uint8_t>& marks = marks_[segment.number];
    marks.resize(segment.event_count);
    std::uint8_t& held = marks[event.number - segment.first.number];
    held = std::max(held, left);
  }

  [[nodiscard]] std::uint8_t after_a_step(std::uint8_t left) const { return reach_.depth ? left - 1 : left; }

  void follow_causes(const Segment& segment) {
    if (marks_[segment.number].empty()) {
      return;
    }
    const Links causes = history_->links(segment);
    const std::vector<KindId> kinds = keeps_graph_ ? history_->kinds(segment) : std::vector<KindId>{};
    for (std::uint32_t row = segment.event_count; row-- > 0;) {
      if (const std::uint8_t left = marks_[segment.number][row]; left > 0) {
        const Reached found{EventId{segment.first.number + row}, kinds.empty() ? KindId{} : kinds[row]};
        reach_causes(found, causes.of(found.event), left);
      }
    }
    marks_[segment.number] = {};
  }

  void reach_causes(Reached found, Links::Causes causes, std::uint8_t left) {
    reached.push_back(found);
    const bool is_free =
        reach_.runs_are_free && keeps_graph_ && causes.size() == 1 && is_small(history_->catalog()[found.kind]);
    const std::uint8_t onward = is_free ? left : after_a_step(left);
    for (const Cause cause : causes) {
      keep({found.event, cause.event, cause.role});
      if (onward > 0) {
        mark(cause.event, onward);
      }
    }
  }

  void follow_effects(const Segment& segment) {
    if (by_id_.empty()) {
      base_ = segment.first.number;
    }
    std::vector<std::uint8_t>& root_marks = marks_[segment.number];
    root_marks.resize(segment.event_count);
    by_id_.insert(by_id_.end(), root_marks.begin(), root_marks.end());
    root_marks = {};
    const Links causes = history_->links(segment);
    std::vector<KindId> kinds;
    for (EventId event = segment.first; event <= std::min(segment.last(), reach_.last); event = event.next()) {
      if (!inherit_mark(event, causes.of(event))) {
        continue;
      }
      if (kinds.empty() && keeps_graph_) {
        kinds = history_->kinds(segment);
      }
      reached.push_back({event, kinds.empty() ? KindId{} : kinds[event.number - segment.first.number]});
    }
  }

  bool inherit_mark(EventId event, Links::Causes causes) {
    std::uint8_t& left = by_id_[event.number - base_];
    for (const Cause cause : causes) {
      if (cause.event.number >= base_ && by_id_[cause.event.number - base_] > 0) {
        keep({cause.event, event, cause.role});
        left = std::max(left, after_a_step(by_id_[cause.event.number - base_]));
      }
    }
    return left > 0;
  }

  void keep(const Lineage::Link& link) {
    if (keeps_graph_) {
      links.push_back(link);
    }
  }

  const History* history_;
  Reach reach_;
  bool keeps_graph_;
  std::vector<std::vector<std::uint8_t>> marks_;  // By segment, for those that hold any.
  std::vector<std::uint8_t> by_id_;               // Going forward, the marks of every event from `base_`.
  std::uint32_t base_ = 0;
};

}  // namespace

bool is_small(const Kind& kind) {
  constexpr double least_of_note = 0.2;
  return kind.importance < least_of_note || kind.has_tag(Kind::routine_tag);
}

std::vector<EventId> events_within(const History& history, std::span<const EventId> roots, const Reach& reach) {
  CausalWalk walk{history, reach, false};
  walk.run(roots);
  std::vector<EventId> events(walk.reached.size());
  std::ranges::transform(walk.reached, events.begin(), &CausalWalk::Reached::event);
  return events;
}

Lineage::Lineage(const History& history, std::span<const EventId> roots, const Reach& reach) {
  CausalWalk walk{history, reach, true};
  walk.run(roots);
  events_.resize(walk.reached.size());
  std::ranges::transform(walk.reached, events_.begin(), &CausalWalk::Reached::event);
  links_ = std::move(walk.links);
  std::ranges::sort(links_, {}, [](const Link& link) { return std::tuple{link.from, link.to, link.role}; });

  std::vector<Digraph::Edge> edges;
  std::vector<const Link*> link_by_edge;
  for (const Link& link : links_) {
    if (const std::optional<Digraph::Vertex> to = vertex_of(link.to)) {
      edges.push_back({*vertex_of(link.from), *to});
      link_by_edge.push_back(&link);
    }
  }
  std::vector<Digraph::Vertex> starts;
  for (const EventId root : std::set<EventId>{roots.begin(), roots.end()}) {
    starts.push_back(*vertex_of(root));
  }
  node_by_vertex_.resize(events_.size());
  const auto every_edge = [](std::size_t /*edge*/, std::uint32_t /*distance*/) { return true; };
  for (const Digraph::Visit& visit : Digraph{events_.size(), edges}.search(starts, every_edge)) {
    node_by_vertex_[visit.vertex] = nodes_.size();
    nodes_.push_back(
        {events_[visit.vertex], walk.reached[visit.vertex].kind, visit.edge ? link_by_edge[*visit.edge] : nullptr});
  }
}

std::optional<Digraph::Vertex> Lineage::vertex_of(EventId event) const {
  const auto found = std::ranges::lower_bound(events_, event);
  if (found == events_.end() || *found != event) {
    return std::nullopt;
  }
  return static_cast<Digraph::Vertex>(found - events_.begin());
}

std::optional<std::size_t> Lineage::find(EventId event) const {
  const std::optional<Digraph::Vertex> vertex = vertex_of(event);
  return vertex ? std::optional{node_by_vertex_[*vertex]} : std::nullopt;
}

std::span<const Lineage::Link> Lineage::links_from(EventId event) const {
  return std::ranges::equal_range(links_, event, {}, &Link::from);
}

}  // namespace hearsay::curate
