#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "query/tables/event_table.h"
#include "query/tables/relay.h"

namespace hearsay::sift {

/// The causal links, read a segment at a time as they are wanted.
class CausalGraph {
 public:
  CausalGraph(const History& history, EventId last, Budget& budget)
      : history_(&history), last_(last), budget_(&budget), finder_(history), parts_(history.segments().size()) {}

  /// The view lasts until the next call.
  Links::Causes causes(std::uint32_t event) {
    const std::size_t segment = finder_.of(event);
    return (parts_[segment].links.starts.empty() ? load(segment) : parts_[segment].links).of(EventId{event});
  }
  /// The links from an event, each with the event that it leads to. This has to turn round all the later links.
  std::span<const Cause> effects(std::uint32_t event) {
    if (effect_starts_.empty() || event < first_inverted_) {
      invert(event);
    }
    const std::uint32_t row = event - first_inverted_;
    return effects_.subspan(effect_starts_[row], effect_starts_[row + 1] - effect_starts_[row]);
  }

 private:
  struct Part {
    Links links;
    int times_read = 0;
  };

  const Links& load(std::size_t segment);
  void read(std::size_t segment, Links& links);
  /// From a segment through that of the last event.
  [[nodiscard]] std::unique_ptr<ReadAhead<Links>> read_ahead(std::size_t first) const;
  void invert(std::uint32_t from);

  const History* history_;
  EventId last_;
  Budget* budget_;
  SegmentFinder finder_;
  std::vector<Part> parts_;
  std::deque<std::size_t> on_trial_;  // Those that have been read only once.
  std::size_t next_in_order_ = 0;
  std::size_t read_in_order_ = 0;
  std::unique_ptr<ReadAhead<Links>> ahead_;
  std::uint32_t first_inverted_ = 0;
  std::span<std::uint32_t> effect_starts_;
  std::span<Cause> effects_;
};

}  // namespace hearsay::sift
