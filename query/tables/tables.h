#pragma once

#include <deque>
#include <map>
#include <vector>

#include "query/bind/program.h"
#include "query/sift.h"
#include "query/tables/calendar.h"
#include "query/tables/causal_graph.h"
#include "query/tables/event_table.h"

namespace hearsay::sift {

/// An event atom's table, and the slot that each column stands for.
struct EventSource {
  EventTable* table = nullptr;
  std::vector<Slot> columns;

  /// The columns whose slots are among these.
  [[nodiscard]] KeyColumns keys_among(const Slots& bound) const;
};

/// All that one query has read of a history. It lasts from one run of the query to the next.
class Tables {
 public:
  Tables(const Facts& its_facts, Program& program, const Options& options);

  const EventSource& source(const Atom& event_atom);
  /// The rows of a table that lie in a range, and have one of some values in a column.
  std::unique_ptr<EventTable> part_of(const EventTable& table, IdRange range, std::size_t column, const KeySet& values);

  const Facts* facts;
  Budget budget;
  Calendar calendar;
  CausalGraph links;

 private:
  const Program* program_;
  DecoderContext context_;
  std::deque<EventTable> tables_;
  std::map<const Atom*, EventSource> sources_;
};

}  // namespace hearsay::sift
