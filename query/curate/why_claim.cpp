// One claim, from teller to teller.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/log/error.h"
#include "core/log/notation.h"
#include "query/curate/why.h"

namespace hearsay::curate {
namespace {

constexpr std::size_t longest_trail = 1'000;  // Each step decodes a block, to learn where the next is.

std::optional<std::size_t> position_of_claim(const History& history, const Event& event, Value facet) {
  const std::optional<ClaimFields> fields = claim_fields(history.catalog()[event.kind]);
  const std::span<const Value> facets = fields ? event.values(fields->facet) : std::span<const Value>{};
  const auto found = std::ranges::find(facets, facet);
  return found == facets.end() ? std::nullopt : std::optional<std::size_t>{found - facets.begin()};
}

Value facet_named(const History& history, const Event& event, std::string_view name) {
  const std::optional<ClaimFields> fields = claim_fields(history.catalog()[event.kind]);
  if (!fields || event.values(fields->facet).empty()) {
    throw Error{fmt::format("event {} is {}, which makes no claims", event.id.number,
                            with_article(history.catalog()[event.kind].name)),
                "leave out --facet to see its causes"};
  }
  std::vector<std::string> names;
  for (const Value facet : event.values(fields->facet)) {
    names.push_back(to_string(facet, history.catalog(), history.symbols()));
    if (spaced(names.back()) == spaced(name)) {
      return facet;
    }
  }
  throw unknown_name("facet", name, names);
}

void keep_one_claim(OwnedEvent& event, const Kind& kind, std::size_t position) {
  for (std::size_t field = 0; field < kind.fields.size(); ++field) {
    const std::span<const Value> members = event.view().values(field);
    // An import's lists are not marked as grouped, so the three of a claim are known by name.
    const std::string& name = kind.fields[field].name;
    if (kind.fields[field].is_grouped || name == "facet" || name == "value" || name == "source") {
      event.cells[field] = position < members.size() ? members[position] : Value{};
    }
  }
}

}  // namespace

std::vector<OwnedEvent> trace_claim(const History& history, EventId event, std::string_view facet) {
  std::vector<OwnedEvent> chain{history.event(event)};
  const Value wanted = facet_named(history, chain.back().view(), facet);
  while (const std::optional<std::size_t> position = position_of_claim(history, chain.back().view(), wanted)) {
    const Kind& kind = history.catalog()[chain.back().kind];
    keep_one_claim(chain.back(), kind, *position);
    const std::optional<std::size_t> field = claim_fields(kind)->source;
    const Value source = field ? chain.back().cells[*field] : Value{};
    if (source.type() != Type::event || source.event() >= chain.back().id) {
      break;
    }
    if (chain.size() == longest_trail) {
      throw Error{
          fmt::format("the claim goes back through more than the limit of {} events", with_commas(longest_trail)),
          fmt::format("event {} is the next to ask about", source.event().number)};
    }
    chain.push_back(history.event(source.event()));
  }
  return chain;
}

std::vector<Passing> spread_of(const History& history, EventId event, std::string_view facet) {
  constexpr std::size_t most_passings = 40;
  std::map<EventId, Passing> reached;
  EventId source;
  std::vector<OwnedEvent> chain = trace_claim(history, event, facet);
  for (OwnedEvent& step : std::views::reverse(chain)) {
    const EventId id = step.id;
    reached.emplace(id, Passing{std::move(step), std::exchange(source, id)});
  }
  const Catalog& catalog = history.catalog();
  std::vector<KindId> kinds;
  std::ranges::copy_if(catalog.kinds().ids(), std::back_inserter(kinds), [&](KindId kind) {
    const auto claims = claim_fields(catalog[kind]);
    return claims && claims->source;
  });
  const Value wanted = facet_named(history, history.event(event).view(), facet);
  const Scan later{
      .kinds = kinds, .first = reached.begin()->first, .last = history.segment_of(event).last(), .with_causes = false};
  history.scan(later, [&](const Event& other) {
    const ClaimFields claims = *claim_fields(catalog[other.kind]);
    const std::span<const Value> sources = other.values(*claims.source);
    const std::span<const Value> facets = other.values(claims.facet);
    // An import's lists need not be as long as each other, nor its sources events.
    for (std::size_t position = 0; position < std::min(facets.size(), sources.size()); ++position) {
      if (facets[position] == wanted && sources[position].type() == Type::event &&
          reached.contains(sources[position].event()) && !reached.contains(other.id)) {
        Passing& passing = reached[other.id] = {OwnedEvent{other}, sources[position].event()};
        keep_one_claim(passing.event, catalog[other.kind], position);
      }
    }
    return reached.size() < most_passings;
  });
  std::vector<Passing> passings;
  for (auto& [id, passing] : reached) {
    passings.push_back(std::move(passing));
  }
  return passings;
}

}  // namespace hearsay::curate
