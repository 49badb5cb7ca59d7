#include "query/tables/causal_graph.h"

#include <algorithm>

namespace hearsay::sift {

namespace {

std::size_t bytes_of(const Links& links) {
  return links.starts.size() * sizeof(std::uint32_t) + links.causes.size() * sizeof(Cause);
}

}  // namespace

/// A sweep through the log never comes back, so a segment is kept for good only once it has been wanted again.
const Links& CausalGraph::load(std::size_t segment) {
  constexpr std::size_t most_on_trial = 2;
  budget_->check_time();
  if (on_trial_.size() == most_on_trial) {
    budget_->refund(bytes_of(std::exchange(parts_[on_trial_.front()].links, {})));
    on_trial_.pop_front();
  }
  Links links = history_->links(history_->segments()[segment]);
  budget_->charge(bytes_of(links));
  if (++parts_[segment].times_read == 1) {
    on_trial_.push_back(segment);
  }
  return parts_[segment].links = std::move(links);
}

void CausalGraph::invert(std::uint32_t from) {
  // Only later events can be effects. But if that was tried once and fell short, it is done for the whole log.
  const std::uint32_t first = effect_starts_.empty() ? from : 1;
  const auto for_each_link = [&](const auto& visit) {
    for (const Segment& segment : history_->segments()) {
      if (segment.last().number < first || segment.first > last_) {
        continue;
      }
      budget_->check_time();
      const Links links = history_->links(segment);
      for (EventId effect = segment.first; effect <= std::min(segment.last(), last_); effect = effect.next()) {
        for (const Cause& cause : links.of(effect)) {
          if (cause.event.number >= first) {
            visit(cause.event.number - first, Cause{effect, cause.role});
          }
        }
      }
    }
  };
  // As in `groups_to_places`, but reading the links twice instead of holding them.
  const std::span<std::uint32_t> starts = budget_->take<std::uint32_t>(last_.number - first + std::size_t{3});
  std::ranges::fill(starts, 0);
  for_each_link([&](std::uint32_t row, Cause /*link*/) { ++starts[row + 2]; });
  accumulate_starts(starts);
  const std::span<Cause> links = budget_->take<Cause>(starts.back());
  for_each_link([&](std::uint32_t row, Cause link) { links[starts[row + 1]++] = link; });
  first_inverted_ = first;
  effect_starts_ = starts;
  effects_ = links;
}

}  // namespace hearsay::sift
