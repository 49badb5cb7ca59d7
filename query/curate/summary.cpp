#include "query/curate/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "query/curate/reader.h"
#include "store/replay.h"

namespace hearsay::curate {

Summary summarise(const History& history) {
  const Catalog& catalog = history.catalog();
  Summary summary{history.manifest(), history.head(), catalog.clock,
                  history.head().complete ? std::optional{history.end().time} : history.head().last_timestep};
  for (const Kind& kind : catalog.kinds()) {
    summary.kinds.push_back({kind.name, 0, kind.description});
  }
  const auto counts = count_kinds(history, {}, history.last_event());
  for (const KindId kind : catalog.kinds().ids()) {
    for (KindId wider = kind; wider; wider = catalog[wider].extends) {
      summary.kinds[wider.index()].count += counts[kind];
    }
  }
  return summary;
}

World world_at(const Facts& facts, Moment moment) {
  const Catalog& catalog = facts.catalog();
  World world{moment, catalog.clock};
  if (const FactId population = catalog.find_view("population")) {
    world.population = count_holding(facts, population, moment.last);
  }
  if (facts.setting() != nullptr) {
    world.digest = state_digest(facts.history(), *facts.setting(), Part::world, moment.last);
  }
  for (const FactId fact : stored_facts(catalog)) {
    world.facts.push_back({catalog[fact].name, count_holding(facts, fact, moment.last), catalog[fact].description});
  }
  return world;
}

std::uint64_t count_holding(const Facts& facts, FactId fact, EventId last) {
  const auto table = facts.spells({.fact = fact, .first = last, .last = last});
  return std::ranges::count_if(table->spells, [&](Spell spell) { return spell.holds_after(last); });
}

Table<KindId, std::uint64_t> count_kinds(const History& history, EventId after, EventId last) {
  Table<KindId, std::uint64_t> counts;
  while (counts.size() < history.catalog().kinds().size()) {
    counts.add(0);
  }
  for (const Segment& segment : history.segments()) {
    if (segment.event_count == 0 || segment.last() <= after || segment.first > last) {
      continue;
    }
    if (segment.first > after && segment.last() <= last) {
      for (const Segment::KindRows& block : segment.kinds) {
        counts[block.kind] += block.rows;
      }
      continue;
    }
    EventId event = segment.first;
    for (const KindId kind : history.kinds(segment)) {
      counts[kind] += event > after && event <= last ? 1 : 0;
      event = event.next();
    }
  }
  return counts;
}

std::string provenance_of(const History& history) {
  const Manifest& manifest = history.manifest();
  return fmt::format("{}, seed {}, digest {}", manifest.setting, manifest.seed, to_string(history.head().digest));
}

}  // namespace hearsay::curate
