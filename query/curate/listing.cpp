#include "query/curate/listing.h"

#include <algorithm>
#include <utility>

#include "query/curate/records.h"
#include "query/curate/spool.h"

namespace hearsay::curate {
namespace {

void write_table(const History& history, const EventSource& events, const std::optional<std::vector<KindId>>& kinds,
                 Spool& spool) {
  std::vector<KindId> all;
  std::ranges::copy(history.catalog().kinds().ids(), std::back_inserter(all));
  CsvRecords records{history, kinds.value_or(all)};
  spool.text += records.header();
  events([&](const Event& event) {
    records.append(event, spool.text);
    return spool.drain();
  });
}

void write_objects(const History& history, const EventSource& events, bool is_array, Spool& spool) {
  JsonRecords records{history};
  std::string_view separator = "\n";
  spool.text += is_array ? "[" : "";
  events([&](const Event& event) {
    if (is_array) {
      spool.text += std::exchange(separator, ",\n");
    }
    records.append(event, spool.text);
    if (!is_array) {
      spool.text += '\n';
    }
    return spool.drain();
  });
  spool.text += is_array ? "\n]" : "";
}

}  // namespace

EventSource events_of(const History& history, Scan scan) {
  return [&history, scan = std::move(scan)](const EventVisitor& visit) { history.scan(scan, visit); };
}

EventSource events_of(const History& history, std::vector<EventId> ids) {
  return [&history, ids = std::move(ids)](const EventVisitor& visit) {
    for (auto first = ids.begin(); first != ids.end();) {
      const auto last = std::upper_bound(first, ids.end(), history.segment_of(*first).last());
      for (const OwnedEvent& event : history.events(std::span{first, last})) {
        if (!visit(event.view())) {
          return;
        }
      }
      first = last;
    }
  };
}

void write_listing(const History& history, const EventSource& events, Listing listing,
                   const std::optional<std::vector<KindId>>& kinds, std::ostream& out) {
  Spool spool{out};
  if (listing == Listing::csv) {
    write_table(history, events, kinds, spool);
  } else {
    write_objects(history, events, listing == Listing::json_array, spool);
  }
  spool.flush();
}

}  // namespace hearsay::curate
