#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "query/tables/event_table.h"

namespace hearsay::sift {

/// The causal links, read a segment at a time as they are wanted.
class CausalGraph {
 public:
  CausalGraph(const History& history, EventId last, Budget& budget)
      : history_(&history), last_(last), budget_(&budget), finder_(history), causes_(history.segments().size()) {}

  std::span<const Cause> causes(std::uint32_t event) {
    const std::size_t segment = finder_.of(event);
    return (causes_[segment].starts.empty() ? load(segment) : causes_[segment]).of(event);
  }
  /// The links from an event, each with the event that it leads to. This has to turn round all the later links.
  std::span<const Cause> effects(std::uint32_t event) {
    return (event < effects_.first || effects_.starts.empty() ? invert(event) : effects_).of(event);
  }

 private:
  struct Adjacency {
    std::uint32_t first = 0;
    std::span<std::uint32_t> starts;
    std::span<Cause> links;

    [[nodiscard]] std::span<const Cause> of(std::uint32_t event) const {
      const std::uint32_t row = event - first;
      return links.subspan(starts[row], starts[row + 1] - starts[row]);
    }
  };

  const Adjacency& load(std::size_t segment);
  const Adjacency& invert(std::uint32_t from);

  const History* history_;
  EventId last_;
  Budget* budget_;
  SegmentFinder finder_;
  std::vector<Adjacency> causes_;
  Adjacency effects_;
};

}  // namespace hearsay::sift
