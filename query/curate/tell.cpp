#include "query/curate/tell.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "query/curate/lineage.h"

namespace hearsay::curate {
namespace {

constexpr std::uint8_t depth_of_background = 4;
constexpr std::uint8_t depth_of_aftermath = 2;
constexpr std::uint32_t events_of_aftermath = 100'000;
constexpr std::size_t most_of_aftermath = 2;
constexpr double least_worth_telling = 0.19;
constexpr double least_importance_when_direct = 0.3;
constexpr int years_to_be_remote = 20;
constexpr double bearing_when_remote = 0.6;
constexpr double worth_of_a_repeat = 0.55;
/// How much of its effect's bearing on a tale a cause has, by role.
constexpr std::array<double, role_names.size()> bearing_by_role{0.85, 0.42, 0.85, 0.8};

/// How much of one event's bearing on a tale passes along a link. `ending` is the tale's last event.
double bearing_of(const Reader& reader, const Lineage::Link& link, EventId ending) {
  // A birth is in a tale to show who is kin, which how it came about does not help with.
  if (link.from != ending && reader.kinship().begins_descent(link.from)) {
    return 0;
  }
  const int years = std::abs(reader.time_of(link.from).date.year() - reader.time_of(link.to).date.year());
  return bearing_by_role[static_cast<std::size_t>(link.role)] * (years > years_to_be_remote ? bearing_when_remote : 1);
}

/// Adds the events of a lineage that bear most on its roots, until there are `length`. Each comes with the
/// events of note between it and a root, without which it would seem to have nothing to do with the tale.
void choose_from(const Reader& reader, const Lineage& lineage, std::size_t length, std::set<EventId>& chosen) {
  const Catalog& catalog = reader.catalog();
  const EventId ending = *chosen.rbegin();
  const std::vector<Lineage::Node>& nodes = lineage.nodes();
  const auto above = [&](std::size_t node) { return *lineage.find(nodes[node].reached_by->from); };
  std::vector<double> bearings(nodes.size(), 1);
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (const Lineage::Link* link = nodes[node].reached_by) {
      bearings[node] = bearings[above(node)] * bearing_of(reader, *link, ending);
      // What directly brought an event about belongs in its tale, however small.
      const double importance = catalog[nodes[node].kind].importance;
      const bool is_direct = nodes[above(node)].reached_by == nullptr && link->to < link->from;
      ranked.emplace_back(
          bearings[node] * (is_direct ? std::max(importance, least_importance_when_direct) : importance), node);
    }
  }
  std::ranges::stable_sort(ranked, std::greater{}, &std::pair<double, std::size_t>::first);
  std::map<KindId, int> told;
  for (const auto& [worth, node] : ranked) {
    if (worth * std::pow(worth_of_a_repeat, told[nodes[node].kind]) < least_worth_telling) {
      continue;
    }
    std::vector<std::size_t> path;
    for (std::size_t step = node; !chosen.contains(nodes[step].event); step = above(step)) {
      if (step == node || !is_small(catalog[nodes[step].kind])) {
        path.push_back(step);
      }
    }
    for (const std::size_t step : chosen.size() + path.size() <= length ? path : std::vector<std::size_t>{}) {
      chosen.insert(nodes[step].event);
      ++told[nodes[step].kind];
    }
  }
}

Tale tell_chosen(const Reader& reader, const std::set<EventId>& chosen) {
  return narrate(reader, views_of(reader.history().events(std::vector<EventId>{chosen.begin(), chosen.end()})));
}

}  // namespace

std::vector<Event> views_of(std::span<const OwnedEvent> events) {
  std::vector<Event> views(events.size());
  std::ranges::transform(events, views.begin(), &OwnedEvent::view);
  return views;
}

Tale tell_events(const Reader& reader, std::span<const EventId> events, std::size_t length) {
  if (events.empty()) {
    return {};
  }
  std::set<EventId> chosen{events.begin(), events.end()};
  const EventId last = *chosen.rbegin();
  choose_from(reader, {reader.history(), events, {.depth = depth_of_background}}, length, chosen);
  const Reach onward{Direction::effects, depth_of_aftermath,
                     EventId{last.number + std::min(events_of_aftermath, end_of_time.number - last.number)}};
  choose_from(reader, {reader.history(), std::array{last}, onward}, std::min(length, chosen.size() + most_of_aftermath),
              chosen);
  return tell_chosen(reader, chosen);
}

Tale tell_history(const Reader& reader, std::size_t length) {
  const Catalog& catalog = reader.catalog();
  std::vector<std::map<KindId, EventId>> firsts(length);  // Of each kind, in each stretch.
  const auto position_of = [&](Time time) -> double {
    return catalog.clock == Clock::steps ? static_cast<double>(std::max<std::int64_t>(time.step, 0))
                                         : time.date.days_since_1970;
  };
  const double start = position_of(reader.time_of({}));
  const double stretch =
      (position_of(reader.time_of(reader.history().last_event())) - start + 1) / static_cast<double>(length);
  reader.history().scan({.kinds = notable_kinds(catalog), .with_causes = false}, [&](const Event& event) {
    firsts[std::min(static_cast<std::size_t>((position_of(event.time) - start) / stretch), length - 1)].emplace(
        event.kind, event.id);
    return true;
  });
  std::set<EventId> chosen;
  std::map<KindId, int> told;
  for (const std::map<KindId, EventId>& candidates : firsts) {
    const auto best = std::ranges::max_element(candidates, {}, [&](const auto& candidate) {
      return catalog[candidate.first].importance * std::pow(worth_of_a_repeat, told[candidate.first]);
    });
    if (best != candidates.end()) {
      chosen.insert(best->second);
      ++told[best->first];
    }
  }
  return tell_chosen(reader, chosen);
}

}  // namespace hearsay::curate
