#include "query/curate/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace hearsay::curate {
namespace {

/// All that someone ever knew of events.
class Recollection {
 public:
  Recollection(const Reader& reader, Entity teller) : reader_(&reader), teller_(teller) {
    const FactId knowledge = reader.catalog().find_view("knowledge");
    if (!knowledge) {
      throw Error{"this history does not say who knows of what", "leave out --told-by for what happened"};
    }
    const auto known = reader.facts().spells({knowledge, {teller, {}}});
    for (std::size_t row = 0; row < known->spells.size(); ++row) {
      if (known->arguments(row)[0] == teller) {
        sources_.emplace(known->arguments(row)[1].event(), known->spells[row].start);
      }
    }
    const auto mistaken = reader.facts().spells({reader.catalog().find_view("misattribution"), {teller, {}, {}, {}}});
    for (std::size_t row = 0; row < mistaken->spells.size(); ++row) {
      if (const std::span<const Value> cells = mistaken->arguments(row); cells[0] == teller) {
        mistakes_.emplace(cells[1].event(), std::pair{cells[2], cells[3]});
      }
    }
  }

  /// The event by which they learned of it, if it was news to them.
  [[nodiscard]] EventId source_of(EventId event) const {
    return sources_.contains(event) ? sources_.at(event) : EventId{};
  }

  /// Everything that they learned together with these events.
  [[nodiscard]] std::vector<EventId> learned_with(std::span<const EventId> events) const {
    std::vector<EventId> fellows;
    for (const auto& [event, source] : sources_) {
      if (std::ranges::any_of(events, [&, how = source](EventId one) { return source_of(one) == how; })) {
        fellows.push_back(event);
      }
    }
    return fellows;
  }

  /// Drops what they never knew, and puts in whomever they wrongly blame.
  [[nodiscard]] std::vector<OwnedEvent> recall(std::vector<OwnedEvent> events) const {
    std::erase_if(events, [&](const OwnedEvent& event) { return !sources_.contains(event.id) && !took_part(event); });
    for (const auto& [headline, mistake] : mistakes_) {
      for (OwnedEvent& event : events) {
        if (source_of(event.id) == source_of(headline)) {
          std::ranges::replace(event.cells, mistake.first, mistake.second);
        }
      }
    }
    return events;
  }

  [[nodiscard]] std::string name() const { return reader_->facts().name(teller_, reader_->history().end()); }

 private:
  /// Being named in another's thoughts, or in talk behind one's back, is not taking part.
  [[nodiscard]] bool took_part(const OwnedEvent& event) const {
    const Kind& kind = reader_->catalog()[event.kind];
    const std::vector<Entity> entities = entities_in(event.view(), reader_->catalog());
    const auto place = std::ranges::find(entities, teller_);
    const bool is_private = kind.has_tag("unseen") || kind.has_tag("evidence") || kind.has_tag("news");
    return place != entities.end() && (!is_private || place == entities.begin());
  }

  const Reader* reader_;
  Entity teller_;
  std::map<EventId, EventId> sources_;
  std::map<EventId, std::pair<Value, Value>> mistakes_;  // The culprit, and who is blamed.
};

Tale only_saying(const std::string& words) {
  Phrase phrase;
  phrase.add(words);
  return {.paragraphs = {{Sentence{phrase.as_sentence()}}}};
}

Sentence how_it_was_learned(const Reader& reader, Entity teller, const OwnedEvent& source) {
  const Moment moment = just_before(source);
  const auto speaker = reader.catalog()[source.kind].find_field("speaker");
  Phrase words;
  words.add(reader.facts().name(teller, moment), Phrase::Use::name, teller);
  if (speaker) {
    words.add(" had it from ");
    words.add(reader.narrator().words(source.cells[*speaker], moment));
    words.add(fmt::format(", {} {}", reader.narrator().counts_whole_years() ? "in" : "on",
                          reader.narrator().when(source.time)));
  } else {
    words.add(" knew of it at first hand");
  }
  return {words.as_sentence(), {source.id}};
}

}  // namespace

Tale tell_events_as(const Reader& reader, Entity teller, std::span<const EventId> events, std::size_t length) {
  const Recollection recollection{reader, teller};
  std::vector<EventId> ids = tell_events(reader, events, length).events();
  std::ranges::copy(recollection.learned_with(events), std::back_inserter(ids));
  const std::vector<OwnedEvent> recalled = recollection.recall(reader.history().events(ids));
  if (std::ranges::none_of(recalled,
                           [&](const OwnedEvent& event) { return std::ranges::count(events, event.id) > 0; })) {
    return only_saying(recollection.name() + " never knew of it");
  }

  Tale tale = narrate(reader, views_of(recalled));
  tale.title = fmt::format("As {} knew it", recollection.name());
  const auto last_news = std::find_if(events.rbegin(), events.rend(),
                                      [&](EventId event) { return static_cast<bool>(recollection.source_of(event)); });
  if (last_news != events.rend()) {
    tale.paragraphs.push_back(
        {how_it_was_learned(reader, teller, reader.history().event(recollection.source_of(*last_news)))});
  }
  return tale;
}

Tale tell_life_as(const Reader& reader, Entity teller, Entity entity, std::size_t length) {
  const Recollection recollection{reader, teller};
  std::vector<OwnedEvent> recalled = recollection.recall(life_events(reader, entity));
  const std::string name = reader.facts().name(entity, reader.history().end());
  if (recalled.empty()) {
    return only_saying(fmt::format("{} never knew of anything that happened to {}", recollection.name(), name));
  }
  Tale tale = tell_life(reader, entity, views_of(recalled), length);
  tale.title = fmt::format("{}, as {} knew it", name, recollection.name());
  return tale;
}

}  // namespace hearsay::curate
