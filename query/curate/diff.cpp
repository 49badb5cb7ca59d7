#include "query/curate/diff.h"

#include <algorithm>
#include <future>
#include <map>
#include <set>

#include "query/curate/fates.h"
#include "query/curate/records.h"
#include "query/curate/summary.h"
#include "query/sift.h"

namespace hearsay::curate {
namespace {

/// The last event of the segments that both logs have alike, which their running digests show.
EventId end_of_shared_segments(const History& left, const History& right) {
  EventId shared;
  for (const Segment& segment : left.segments()) {
    if (segment.event_count > 0 && segment.last() <= right.last_event()) {
      const Segment& theirs = right.segment_of(segment.last());
      shared = theirs.last() == segment.last() && theirs.digest == segment.digest ? segment.last() : shared;
    }
  }
  return shared;
}

/// Events are compared as JSON, since two histories need not number their kinds or their text alike.
EventId end_of_shared_events(const History& left, const History& right, EventId last) {
  EventId shared = std::min(last, end_of_shared_segments(left, right));
  JsonRecords left_records{left};
  JsonRecords right_records{right};
  while (shared < last) {
    const Scan stretch{.first = shared.next(), .last = std::min(last, left.segment_of(shared.next()).last())};
    std::string ours;
    left.scan(stretch, [&](const Event& event) {
      left_records.append(event, ours);
      return true;
    });
    std::string_view rest = ours;
    std::string theirs;
    right.scan(stretch, [&](const Event& event) {
      theirs.clear();
      right_records.append(event, theirs);
      if (!rest.starts_with(theirs)) {
        return false;
      }
      rest.remove_prefix(theirs.size());
      shared = event.id;
      return true;
    });
    if (shared < stretch.last) {
      break;
    }
  }
  return shared;
}

std::optional<Happening> happening_after(const Side& side, EventId shared) {
  if (shared >= side.moment.last) {
    return std::nullopt;
  }
  const OwnedEvent event = side.reader.history().event(shared.next());
  return Happening{{event.id, event.time}, side.reader.narrator().sentence(event.view())};
}

/// One side's measures, each held in `left`.
std::vector<Measure> measure_side(const Facts& facts, Moment moment, Patterns patterns) {
  const Catalog& catalog = facts.catalog();
  std::vector<Measure> measures;
  const FactId population = catalog.find_view("population");
  if (population) {
    measures.push_back({"world", "population", count_holding(facts, population, moment.last)});
  }
  for (const FactId fact : stored_facts(catalog)) {
    if (fact != population) {
      measures.push_back({"world", catalog[fact].name, count_holding(facts, fact, moment.last)});
    }
  }
  measures.push_back({"events", "all", moment.last.number});
  const auto counts = count_kinds(facts.history(), {}, moment.last);
  for (const KindId kind : catalog.kinds().ids()) {
    measures.push_back({"events", catalog[kind].name, counts[kind]});
  }
  if (patterns == Patterns::counted) {
    const sift::Library library{facts};
    const auto at = moment.time == facts.history().end().time ? std::nullopt : std::optional{moment.time};
    for (const sift::Definition& pattern : library.patterns()) {
      measures.push_back({"patterns", pattern.name, library.prepare_pattern(pattern.name, {.at = at}).count()});
    }
  }
  return measures;
}

std::vector<Measure> measure_both(const Side& left, const Side& right, Patterns patterns) {
  auto pending = std::async(std::launch::async, measure_side, std::cref(right.reader.facts()), right.moment, patterns);
  std::vector<Measure> measures = measure_side(left.reader.facts(), left.moment, patterns);
  for (const Measure& theirs : pending.get()) {
    const auto same = std::ranges::find_if(
        measures, [&](const Measure& ours) { return ours.section == theirs.section && ours.name == theirs.name; });
    (same == measures.end() ? measures.emplace_back(Measure{theirs.section, theirs.name}) : *same).right = theirs.left;
  }
  std::erase_if(measures, [](const Measure& measure) { return measure.left == 0 && measure.right == 0; });
  std::ranges::stable_sort(
      measures, {}, [](const Measure& measure) { return std::pair{measure.section != "world", measure.section}; });
  return measures;
}

Interval::Turnover turnover_of(const Reader& reader, FactId fact, EventId held, EventId lacking, std::size_t most) {
  Interval::Turnover turnover{reader.catalog()[fact].name, held > lacking};
  const auto table = reader.facts().spells({.fact = fact});
  std::set<std::pair<EventId, std::multiset<std::uint64_t>>> seen;  // What holds both ways round counts once.
  for (std::size_t row = 0; row < table->spells.size(); ++row) {
    const Spell spell = table->spells[row];
    if (!spell.holds_after(held) || spell.holds_after(lacking)) {
      continue;
    }
    std::multiset<std::uint64_t> arguments;
    for (const Value argument : table->arguments(row)) {
      arguments.insert(argument.bits());
    }
    if (seen.emplace(spell.start, std::move(arguments)).second && turnover.count++ < most) {
      const EventId event = turnover.began ? spell.start : spell.end;
      const Phrase clause = reader.narrator().clause(fact, table->arguments(row), reader.just_after(event.previous()));
      turnover.examples.push_back({{event, reader.time_of(event)}, clause.as_sentence().text()});
    }
  }
  std::ranges::stable_sort(turnover.examples, {}, [](const Happening& example) { return example.stamp.id; });
  return turnover;
}

}  // namespace

Comparison compare(const Side& left, const Side& right, Patterns patterns) {
  const History& ours = left.reader.history();
  const History& theirs = right.reader.history();
  const EventId shared = end_of_shared_events(ours, theirs, std::min(left.moment.last, right.moment.last));
  Comparison comparison{
      .identical = shared == left.moment.last && shared == right.moment.last,
      .shared_events = shared.number,
      .next_left = happening_after(left, shared),
      .next_right = happening_after(right, shared),
  };
  if (comparison.identical) {
    return comparison;
  }
  comparison.measures = measure_both(left, right, patterns);
  if (ours.manifest().setting == theirs.manifest().setting && ours.manifest().seed == theirs.manifest().seed) {
    comparison.fates = compare_fates(left, right);
  }
  return comparison;
}

Interval compare_moments(const Reader& reader, Moment from, Moment to, std::size_t most_examples) {
  Interval interval{from.last.number, to.last.number - from.last.number,
                    measure_both({reader, from}, {reader, to}, Patterns::left_out)};
  for (const FactId fact : stored_facts(reader.catalog())) {
    interval.turnovers.push_back(turnover_of(reader, fact, to.last, from.last, most_examples));
    interval.turnovers.push_back(turnover_of(reader, fact, from.last, to.last, most_examples));
  }
  std::erase_if(interval.turnovers, [](const Interval::Turnover& turnover) { return turnover.count == 0; });
  return interval;
}

}  // namespace hearsay::curate
