#include "query/tables/causal_graph.h"

#include <algorithm>

namespace hearsay::sift {

const CausalGraph::Adjacency& CausalGraph::load(std::size_t segment) {
  budget_->check_time();
  const Links links = history_->links(history_->segments()[segment]);
  const Adjacency kept{links.first.number, budget_->take<std::uint32_t>(links.starts.size()),
                       budget_->take<Cause>(links.causes.size())};
  std::ranges::copy(links.starts, kept.starts.begin());
  std::ranges::copy(links.causes, kept.links.begin());
  return causes_[segment] = kept;
}

const CausalGraph::Adjacency& CausalGraph::invert(std::uint32_t from) {
  // Only later events can be effects. But if that was tried once and fell short, it is done for the whole log.
  const std::uint32_t first = effects_.starts.empty() ? from : 1;
  const auto for_each_link = [&](const auto& visit) {
    for (std::uint32_t effect = first; effect <= last_.number; ++effect) {
      for (const Cause& cause : causes(effect)) {
        if (cause.event.number >= first) {
          visit(cause.event.number - first, Cause{EventId{effect}, cause.role});
        }
      }
    }
  };
  // Counting two places late lets the same array serve as the cursors, and end up as the starts.
  const std::span<std::uint32_t> starts = budget_->take<std::uint32_t>(last_.number - first + std::size_t{3});
  std::ranges::fill(starts, 0);
  for_each_link([&](std::uint32_t row, Cause /*link*/) { ++starts[row + 2]; });
  accumulate_starts(starts);
  const std::span<Cause> links = budget_->take<Cause>(starts.back());
  for_each_link([&](std::uint32_t row, Cause link) { links[starts[row + 1]++] = link; });
  return effects_ = {first, starts, links};
}

}  // namespace hearsay::sift
