#include "query/tables/causal_graph.h"

#include <algorithm>
#include <numeric>

#include "store/segment_reader.h"

namespace hearsay::sift {
namespace {

std::size_t bytes_of(const Links& links) {
  return (links.starts.size() + links.distances.size() + links.roles.size()) * sizeof(std::uint32_t);
}

}  // namespace

/// A sweep through the log never comes back, so a segment is kept for good only once it has been wanted again.
const Links& CausalGraph::load(std::size_t segment) {
  constexpr std::size_t most_on_trial = 2;
  budget_->check_time();
  Links links;
  if (on_trial_.size() == most_on_trial) {
    links = std::exchange(parts_[on_trial_.front()].links, {});
    budget_->refund(bytes_of(links));
    on_trial_.pop_front();
  }
  read(segment, links);
  budget_->charge(bytes_of(links));
  if (++parts_[segment].times_read == 1) {
    on_trial_.push_back(segment);
  }
  return parts_[segment].links = std::move(links);
}

/// Once some segments have been wanted in order the rest are read ahead, until one is passed over.
void CausalGraph::read(std::size_t segment, Links& links) {
  constexpr std::size_t enough_in_order = 8;
  if (segment > next_in_order_) {
    read_in_order_ = read_in_order_ < enough_in_order ? 0 : read_in_order_;
    ahead_.reset();
  }
  const bool is_next = segment >= next_in_order_;
  next_in_order_ = std::max(next_in_order_, segment + 1);
  if (is_next && ++read_in_order_ == enough_in_order) {
    ahead_ = read_ahead(segment);
  }
  if (is_next && ahead_) {
    std::swap(links, ahead_->next());
  } else {
    read_links(history_->database(), history_->segments()[segment], links);
  }
}

std::unique_ptr<ReadAhead<Links>> CausalGraph::read_ahead(std::size_t first) const {
  constexpr std::uint64_t events_per_row = 8;  // Their links are that much quicker to read than a row of a table.
  std::vector<std::size_t> segments(history_->segment_of(last_).number + 1 - first);
  std::iota(segments.begin(), segments.end(), first);
  const std::uint64_t events = last_.number - history_->segments()[first].first.number;
  const auto read = [history = history_](std::size_t segment, Links& links) {
    read_links(history->database(), history->segments()[segment], links);
  };
  return std::make_unique<ReadAhead<Links>>(
      std::move(segments), budget_->threads_for(events / events_per_row), [] { return Links{}; }, [&] { return read; });
}

void CausalGraph::invert(std::uint32_t from) {
  // Only later events can be effects. But if that was tried once and fell short, it is done for the whole log.
  const std::uint32_t first = effect_starts_.empty() ? from : 1;
  const auto for_each_link = [&](const auto& visit) {
    const std::uint32_t start = history_->segment_of(EventId{first}).number;
    const std::unique_ptr<ReadAhead<Links>> ahead = read_ahead(start);
    for (std::uint32_t number = start; number <= history_->segment_of(last_).number; ++number) {
      budget_->check_time();
      const Segment& segment = history_->segments()[number];
      const Links& links = ahead->next();
      for (EventId effect = segment.first; effect <= std::min(segment.last(), last_); effect = effect.next()) {
        for (const Cause cause : links.of(effect)) {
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
