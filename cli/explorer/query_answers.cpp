// Sift, and the stories that it finds.
#include <fmt/format.h>

#include <sstream>

#include "cli/explorer/api.h"
#include "cli/explorer/shapes.h"
#include "cli/query_options.h"
#include "core/log/notation.h"
#include "query/curate/export.h"
#include "query/curate/tell.h"

namespace hearsay::cli::explorer {
namespace {

// Telling cannot be cancelled, and its answer is made whole in memory.
constexpr std::size_t most_events_of_a_request = 10'000;
constexpr std::size_t most_stories_of_a_request = 1'000;

// A query, with the ticket that can cancel it.
struct Running {
  explicit Running(const Call& call) : cancelled(call.tickets.claim(call.arguments.text("ticket").value_or(""))) {
    options = query_options({}, call.archive().facts());
    options.cancel = cancelled.get();
  }

  std::shared_ptr<std::atomic<bool>> cancelled;
  sift::Options options;
};

Json row_json(const sift::Query& query, const sift::Row& row, const Catalog& catalog) {
  const auto cell_json = [&](const sift::Cell& cell) {
    Json part{{"text", query.to_words(cell, row)}};
    if (const auto* const value = std::get_if<Value>(&cell); value != nullptr && value->type() == Type::entity) {
      part["entity"] = to_string(value->entity(), catalog);
    } else if (value != nullptr && value->type() == Type::event) {
      part["event"] = value->event().number;
    }
    return part;
  };
  return {{"number", row.number},
          {"text", row.text},
          {"rare", row.rare},
          {"cells", array_of(row.cells, cell_json)},
          {"events", array_of(row.events, std::mem_fn(&EventId::number))}};
}

Json rows_json(sift::Query& query, std::uint64_t skipped, std::size_t most, const Catalog& catalog) {
  Json rows = Json::array();
  const std::uint64_t total = query.run_and_count([&](const sift::Row& row) {
    if (row.number > skipped) {
      rows.push_back(row_json(query, row, catalog));
    }
    return rows.size() < most;
  });
  return {{"columns", query.columns()}, {"rows", rows}, {"total", total}, {"note", ""}};
}

// A bare name runs that pattern, as on the command line.
sift::Query prepare_typed(const Call& call, const sift::Options& options) {
  const sift::Library& library = call.archive().library();
  const std::string text{call.body.substr(0, call.body.find_last_not_of(" \n") + 1)};
  const std::vector<std::string> patterns = names_in(library.patterns());
  return std::ranges::find(patterns, text) != patterns.end() ? library.prepare_pattern(text, options)
                                                             : library.prepare({"", text}, options);
}

void refuse_past(std::size_t most, std::size_t count, std::string_view things) {
  if (count > most) {
    throw Error{fmt::format("the explorer takes at most {} {} at a time", with_commas(most), things),
                "`hearsay tell` and `hearsay export` take any number"};
  }
}

std::vector<EventId> events_in(const Json& numbers) {
  refuse_past(most_events_of_a_request, numbers.size(), "events");
  std::vector<EventId> events;
  for (const Json& number : numbers) {
    if (!number.is_number_unsigned() || number.get<std::uint64_t>() > UINT32_MAX) {
      throw Error{"a story is a list of the numbers of events"};
    }
    events.push_back(EventId{number.get<std::uint32_t>()});
  }
  if (events.empty()) {
    throw Error{"no event witnesses that story"};
  }
  return events;
}

}  // namespace

std::string answer_best_story(const Call& call) {
  Archive& archive = call.archive();
  const Running running{call};
  sift::Query query = archive.library().prepare_pattern(call.required("pattern"), running.options);
  return archive.remembered("best " + call.required("pattern"),
                            [&] { return dumped(rows_json(query, 0, 1, archive.facts().catalog())); });
}

std::string answer_check(const Call& call) {
  std::ignore = prepare_typed(call, {});
  return "null";
}

std::string answer_sift(const Call& call) {
  constexpr std::size_t page_length = 50;
  Running running{call};
  if (call.arguments.has("at")) {
    running.options.at = call.moment().time;
  }
  sift::Query query = prepare_typed(call, running.options);
  if (const auto plan = query.requested_explanation()) {
    return dumped({{"columns", Json::array()}, {"rows", Json::array()}, {"total", 0}, {"note", *plan}});
  }
  Json results =
      rows_json(query, call.arguments.whole("skip").value_or(0), page_length, call.archive().facts().catalog());
  if (results["total"] == 0) {
    results["note"] = query.why_empty();
  }
  return dumped(results);
}

std::string answer_tale(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  return dumped(tale_json(curate::tell_events(*reader, events_in(Json::parse(call.body))), reader->catalog()));
}

std::string answer_cancel(const Call& call) {
  call.tickets.cancel(call.required("ticket"));
  return "null";
}

std::string answer_export(const Call& call) {
  const auto format = enum_named<curate::ExportFormat>(call.required("as"));
  if (!format) {
    throw Error{"there is no such format"};
  }
  std::vector<curate::Story> stories;
  std::size_t events = 0;
  for (const Json& story : Json::parse(call.body)) {
    stories.push_back({story.at("text").get<std::string>(), events_in(story.at("events"))});
    refuse_past(most_stories_of_a_request, stories.size(), "stories");
    refuse_past(most_events_of_a_request, events += stories.back().events.size(), "events");
  }
  std::ostringstream file;
  curate::export_history(*call.archive().borrow_reader(), std::move(stories), *format, file);
  return std::move(file).str();
}

}  // namespace hearsay::cli::explorer
