// Events: in lists, alone, by their links, and by how a claim spread.
#include "cli/explorer/api.h"
#include "cli/explorer/shapes.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/lineage.h"
#include "query/curate/why.h"

namespace hearsay::cli::explorer {
namespace {

std::optional<std::vector<KindId>> listed_kinds(const Call& call, const Catalog& catalog) {
  if (call.arguments.has("kind")) {
    return kinds_named(call.arguments.all("kind"), catalog);
  }
  return call.arguments.has("all") ? std::nullopt : std::optional{curate::notable_kinds(catalog)};
}

Json field_json(const curate::Reader& reader, const Event& event, std::size_t field) {
  const auto value_json = [&](Value value) {
    return phrase_json(reader.narrator().words(value, curate::just_before(event)), reader.catalog());
  };
  return {{"name", reader.catalog()[event.kind].fields[field].name},
          {"values", array_of(event.values(field), value_json)}};
}

}  // namespace

std::string answer_events(const Call& call) {
  constexpr std::size_t page_length = 100;
  const auto reader = call.archive().borrow_reader();
  const History& history = reader->history();
  const EventId page_start{static_cast<std::uint32_t>(call.arguments.whole("first").value_or(1))};
  const Scan scan{.kinds = listed_kinds(call, history.catalog()),
                  .first = std::max(page_start, moment_before(call.arguments, "from", history).last.next()),
                  .last = call.moment().last,
                  .about = call.arguments.has("about") ? reader->facts().resolve(call.arguments["about"]) : Entity{},
                  .with_causes = false};
  Json page{{"lines", Json::array()}, {"next", nullptr}};
  history.scan(scan, [&](const Event& event) {
    if (page["lines"].size() == page_length) {
      page["next"] = event.id.number;
      return false;
    }
    page["lines"].push_back(line_json(*reader, event));
    return true;
  });
  return dumped(page);
}

std::string answer_event(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  const OwnedEvent owned = reader->history().event(call.event());
  const Event event = owned.view();
  const Kind& kind = reader->catalog()[event.kind];
  Json fields = Json::array();
  for (std::size_t field = 0; field < kind.fields.size(); ++field) {
    if (!event.values(field).empty() && !kind.fields[field].is_grouped) {
      fields.push_back(field_json(*reader, event, field));
    }
  }
  Json facets = Json::array();
  if (const auto claims = curate::claim_fields(kind); claims && claims->source) {
    facets = array_of(event.values(claims->facet),
                      [&](Value facet) { return to_string(facet, reader->catalog(), reader->history().symbols()); });
  }
  return dumped({{"line", line_json(*reader, event)}, {"fields", fields}, {"facets", facets}});
}

std::string answer_links(const Call& call) {
  constexpr std::size_t most_drawn = 5;
  const auto reader = call.archive().borrow_reader();
  const EventId root = call.event();
  const auto direction = call.arguments.has("effects") ? curate::Direction::effects : curate::Direction::causes;
  const curate::Lineage lineage{reader->history(), {&root, 1}, {.direction = direction, .depth = 1}};
  std::vector<curate::Lineage::Link> links{lineage.links_from(root).begin(), lineage.links_from(root).end()};
  const std::size_t count = links.size();
  std::ranges::stable_sort(links, std::greater{}, [&](const curate::Lineage::Link& link) {
    return reader->catalog()[lineage.nodes()[lineage.find(link.to).value()].kind].importance;
  });
  links.resize(std::min(count, most_drawn));
  const auto link_json = [&](const curate::Lineage::Link& link) {
    return Json{{"role", name_of(link.role)}, {"line", line_json(*reader, reader->history().event(link.to).view())}};
  };
  return dumped({{"links", array_of(links, link_json)}, {"leftOut", count - links.size()}});
}

std::string answer_spread(const Call& call) {
  const auto reader = call.archive().borrow_reader();
  return dumped(array_of(
      curate::spread_of(reader->history(), call.event(), call.required("facet")), [&](const curate::Passing& passing) {
        return Json{{"source", passing.source.number}, {"line", line_json(*reader, passing.event.view())}};
      }));
}

}  // namespace hearsay::cli::explorer
