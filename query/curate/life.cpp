#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "query/curate/profile.h"
#include "query/curate/references.h"
#include "query/curate/tell.h"

namespace hearsay::curate {
namespace {

constexpr std::size_t most_candidates_of_a_kind = 512;
constexpr std::size_t fewest_in_a_life = 3;
constexpr std::size_t fewest_for_a_thing = 10;  // Most of what happens to a thing is someone else's doing.
constexpr double least_worth_in_a_life = 0.27;
constexpr double share_when_not_subject = 0.85;
constexpr double share_when_unaware = 0.55;
constexpr double share_as_setting = 0.45;
constexpr double share_when_unnamed = 0.2;
constexpr double share_of_an_echo = 0.5;
constexpr double greatest_bonus_for_company = 0.5;
constexpr double importance_that_stands_alone = 0.5;

struct LifeCandidate {
  const Event* event = nullptr;
  std::vector<Entity> company;  // The others that its sentence names.
  double worth = 0;
};

/// An event counts for most when it is the entity's own doing, and for little when it was only there.
LifeCandidate weigh(const Reader& reader, const Event& event, Entity entity, std::span<const EventId> losses) {
  const Phrase clause = reader.narrator().clause(event);
  const Kind& kind = reader.catalog()[event.kind];
  const double share_as_object = kind.has_tag("unseen") ? share_when_unaware : share_when_not_subject;
  LifeCandidate candidate{&event};
  double share = std::ranges::binary_search(losses, event.id) ? share_when_not_subject : share_when_unnamed;
  for (const Phrase::Part& part : clause.parts) {
    if (part.entity == entity && is_setting_at(clause, &part - clause.parts.data())) {
      share = std::max(share, share_as_setting);
    } else if (part.entity == entity) {
      const bool leads = candidate.company.empty() || part.use == Phrase::Use::listed_name;
      share = std::max(share, leads ? 1 : share_as_object);
    } else if (part.entity && part.use != Phrase::Use::pronoun) {
      candidate.company.push_back(part.entity);
    }
  }
  candidate.worth = kind.importance * share;
  return candidate;
}

/// Of many friendships, the one to tell is with whoever turns up again, and is not family, who always do.
void favour_recurring_company(const Reader& reader, Entity entity, std::vector<LifeCandidate>& candidates) {
  std::map<Entity, double> presence;
  for (const LifeCandidate& candidate : candidates) {
    for (const Entity other : candidate.company) {
      presence[other] += candidate.worth;
    }
  }
  const Moment end = reader.history().end();
  for (auto& [other, weight] : presence) {
    weight = reader.kinship().relation(entity, other, end, reader.narrator(), 1) ? 0 : weight;
  }
  for (LifeCandidate& candidate : candidates) {
    double elsewhere = 0;
    for (const Entity other : candidate.company) {
      elsewhere = std::max(elsewhere, presence[other] - candidate.worth);
    }
    candidate.worth *= 1 + greatest_bonus_for_company * elsewhere / (1 + elsewhere);
  }
}

/// Each event of a kind is worth less than the last, and the more so the less the kind matters. So is a
/// lesser event that only echoes one of the same day and company.
void discount_repeats(std::vector<LifeCandidate>& candidates, const Catalog& catalog) {
  std::ranges::stable_sort(candidates, std::greater{}, &LifeCandidate::worth);
  std::map<KindId, int> seen;
  std::set<std::pair<Time, std::vector<Entity>>> occasions;
  for (LifeCandidate& candidate : candidates) {
    const double importance = catalog[candidate.event->kind].importance;
    const bool is_echo = !occasions.emplace(candidate.event->time, candidate.company).second;
    candidate.worth *= is_echo && importance < importance_that_stands_alone ? share_of_an_echo : 1;
    candidate.worth *= std::pow(std::min(0.95, 0.45 + 0.65 * importance), seen[candidate.event->kind]++);
  }
}

/// To say that a love ended makes no sense unless it was said to begin.
void drop_loose_ends(const Reader& reader, Entity entity, std::vector<Event>& chosen) {
  const auto is_chosen = [&](EventId event) { return std::ranges::binary_search(chosen, event, {}, &Event::id); };
  std::set<EventId> loose;
  std::set<EventId> tied;
  for (const Holding& holding : reader.holdings(entity)) {
    tied.insert(holding.spell.start);
    (is_chosen(holding.spell.start) ? tied : loose).insert(holding.spell.end);
  }
  std::erase_if(chosen, [&](const Event& event) {
    return loose.contains(event.id) && !tied.contains(event.id) &&
           reader.catalog()[event.kind].importance < importance_that_stands_alone;
  });
}

std::vector<Event> choose_for_life(const Reader& reader, Entity entity, std::span<const Event> events,
                                   std::size_t length) {
  const Lifespan life = reader.kinship().lifespan(entity);
  const std::vector<EventId> losses = partings(reader, entity);
  std::vector<LifeCandidate> candidates;
  for (const Event& event : events) {
    if (!life.end || event.time <= reader.time_of(life.end)) {
      candidates.push_back(weigh(reader, event, entity, losses));
    }
  }
  favour_recurring_company(reader, entity, candidates);
  discount_repeats(candidates, reader.catalog());
  std::ranges::stable_sort(candidates, std::greater{}, [&](const LifeCandidate& candidate) {
    const bool is_beginning = life.born ? candidate.event->id == life.first_seen : candidate.event == events.data();
    return std::pair{is_beginning || candidate.event->id == life.end, candidate.worth};
  });
  const std::size_t fewest = life.born ? fewest_in_a_life : fewest_for_a_thing;
  std::vector<Event> chosen;
  for (const LifeCandidate& candidate : candidates) {
    if (chosen.size() < length && (candidate.worth >= least_worth_in_a_life || chosen.size() < fewest)) {
      chosen.push_back(*candidate.event);
    }
  }
  std::ranges::sort(chosen, {}, &Event::id);
  drop_loose_ends(reader, entity, chosen);
  return chosen;
}

/// The last word on someone who is still of the population when the history ends.
std::optional<Sentence> still_living(const Reader& reader, Entity entity) {
  const Moment end = reader.history().end();
  const Value age = reader.facts().attribute(entity, "age", end);
  for (const Holding& holding : age.is_number() ? reader.holdings(entity) : std::vector<Holding>{}) {
    if (holding.fact == reader.catalog().find_view("population") && holding.spell.is_open() && holding.spell.start) {
      Sentence sentence{.events = {holding.spell.start}};
      sentence.words.add(fmt::format("When the history ends, in {}, ", end.time.date.year()));
      sentence.words.add(reader.facts().name(entity, end), Phrase::Use::name, entity);
      sentence.words.add(age.number() < 1 ? " is not yet a year old." : fmt::format(" is {}.", age.number()));
      return sentence;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<EventId> partings(const Reader& reader, Entity entity) {
  const Kinship& kinship = reader.kinship();
  const EventId own_end = kinship.lifespan(entity).end;
  std::set<EventId> ends;
  for (const std::span<const Tie> ties : {kinship.parents(entity), kinship.spouses(entity), kinship.children(entity)}) {
    for (const Tie& tie : ties) {
      const EventId end = kinship.lifespan(tie.other).end;
      if (end && tie.spell.holds_after(end.previous()) && (!own_end || end < own_end)) {
        ends.insert(end);
      }
    }
  }
  return {ends.begin(), ends.end()};
}

std::vector<OwnedEvent> life_events(const Reader& reader, Entity entity) {
  const std::vector<EventId> losses = partings(reader, entity);
  std::vector<OwnedEvent> events = reader.history().events(losses);
  const Scan wanted{.kinds = notable_kinds(reader.catalog()), .about = entity, .with_causes = false};
  std::map<KindId, std::size_t> seen;
  reader.history().scan(wanted, [&](const Event& event) {
    // Past the limit they thin out, so that memory stays bounded and the late years still have some.
    const std::size_t count = seen[event.kind]++;
    const bool is_kept = count % std::bit_ceil(count / most_candidates_of_a_kind + 1) == 0;
    if (is_kept && !std::ranges::binary_search(losses, event.id)) {
      events.emplace_back(event);
    }
    return true;
  });
  std::ranges::sort(events, {}, &OwnedEvent::id);
  return events;
}

Tale tell_life(const Reader& reader, Entity entity, std::span<const Event> candidates, std::size_t length) {
  Tale tale = narrate(reader, choose_for_life(reader, entity, candidates, length), entity);
  tale.title = reader.facts().name(entity, reader.history().end());
  if (const std::string years = years_of(reader, entity, reader.history().end()); !years.empty()) {
    tale.title += fmt::format(" ({})", years);
  }
  return tale;
}

Tale tell_life(const Reader& reader, Entity entity, std::size_t length) {
  Tale tale = tell_life(reader, entity, views_of(life_events(reader, entity)), length);
  if (const std::optional<Sentence> last_word = still_living(reader, entity); last_word && !tale.paragraphs.empty()) {
    tale.paragraphs.back().push_back(*last_word);
  }
  return tale;
}

}  // namespace hearsay::curate
