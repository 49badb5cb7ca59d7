#include "query/curate/mind.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/log/notation.h"
#include "query/curate/records.h"
#include "query/json_string.h"

namespace hearsay::curate {
namespace {

// The parameters of the fact that plays `beliefs`.
enum BeliefColumn : std::uint8_t {
  owner_column,
  subject_column,
  facet_column,
  value_column,
  evidence_column,
  strength_column
};

/// What is so at one moment.
class Truths {
 public:
  Truths(const Reader& reader, Moment moment) {
    const auto table = reader.facts().spells({reader.catalog().find_view("truth"), {}, moment.last, moment.last});
    for (std::size_t row = 0; row < table->spells.size(); ++row) {
      if (table->spells[row].holds_after(moment.last)) {
        const std::span<const Value> cells = table->arguments(row);
        std::vector<Value>& values = values_[{cells[0], cells[1]}];
        values.push_back(cells[2]);
        holds_many_[cells[1]] |= values.size() > 1;
      }
    }
  }

  /// Whether it is false. A facet of which nothing is ever so, as of where someone was last seen, is not judged.
  [[nodiscard]] bool denies(Value subject, Value facet, Value value) const {
    const auto found = values_.find({subject, facet});
    return holds_many_.contains(facet) && (found == values_.end() || std::ranges::count(found->second, value) == 0);
  }
  [[nodiscard]] Value sole_value(Value subject, Value facet) const {
    const auto found = values_.find({subject, facet});
    return found == values_.end() || holds_many_.at(facet) ? Value{} : found->second.front();
  }

 private:
  absl::flat_hash_map<std::pair<Value, Value>, std::vector<Value>> values_;
  absl::flat_hash_map<Value, bool> holds_many_;
};

void add_origins(Outlook& outlook, const Reader& reader) {
  std::vector<EventId> ids;
  for (const Outlook::Model& model : outlook.models) {
    for (const Outlook::Belief& belief : model.beliefs) {
      ids.push_back(belief.evidence.id);
    }
  }
  const std::vector<OwnedEvent> events = reader.history().events(ids);
  for (Outlook::Model& model : outlook.models) {
    for (Outlook::Belief& belief : model.beliefs) {
      const OwnedEvent& event = *std::ranges::lower_bound(events, belief.evidence.id, {}, &OwnedEvent::id);
      belief.evidence.time = event.time;
      belief.evidence_kind = event.kind;
      if (const auto speaker = reader.catalog()[event.kind].find_field("speaker")) {
        belief.teller = reader.narrator().named(event.cells[*speaker].entity(), outlook.moment);
      }
    }
  }
}

}  // namespace

Outlook outlook_of(const Reader& reader, Entity owner, Moment moment, Entity subject) {
  const FactId beliefs = reader.catalog().find_view("beliefs");
  if (!beliefs) {
    throw Error{"nobody in this history has a mind", "leave out --mind to see what is so"};
  }
  const auto table = reader.facts().spells({beliefs, {owner, subject, {}, {}, {}, {}}, moment.last, moment.last});
  const Truths truths{reader, moment};
  const auto words = [&](Value value) { return value.present() ? reader.narrator().words(value, moment).text() : ""; };

  Outlook outlook{.owner = reader.narrator().named(owner, moment), .moment = moment};
  std::map<Entity, std::vector<Outlook::Belief>> by_subject;
  for (std::size_t row = 0; row < table->spells.size(); ++row) {
    const std::span<const Value> cells = table->arguments(row);
    const Value about = cells[subject_column];
    if (!table->spells[row].holds_after(moment.last) || cells[owner_column] != owner || (subject && about != subject)) {
      continue;
    }
    const bool is_false = truths.denies(about, cells[facet_column], cells[value_column]);
    const Value strength =
        table->drift(cells[strength_column], reader.time_of(table->spells[row].start).date, moment.time.date);
    by_subject[about.entity()].push_back({.facet = std::string{reader.history().symbols()[cells[facet_column].text()]},
                                          .value = cells[value_column],
                                          .words = words(cells[value_column]),
                                          .is_false = is_false,
                                          .truth = is_false ? words(truths.sole_value(about, cells[facet_column])) : "",
                                          .strength = static_cast<int>(strength.number()),
                                          .evidence = {cells[evidence_column].event()}});
    ++outlook.belief_count;
    outlook.false_count += is_false ? 1 : 0;
  }
  for (auto& [about, held] : by_subject) {
    outlook.models.push_back({reader.narrator().named(about, moment), std::move(held)});
  }
  std::ranges::stable_sort(outlook.models, std::greater{}, [&](const Outlook::Model& model) {
    return std::pair{model.subject.entity == owner, model.beliefs.size()};
  });
  add_origins(outlook, reader);
  return outlook;
}

std::string origin_in_words(const Outlook::Belief& belief, const Reader& reader) {
  return fmt::format("{}{}{}, {}", spaced(reader.catalog()[belief.evidence_kind].name),
                     belief.teller.entity ? " from " : "", belief.teller.name,
                     to_string(belief.evidence.time, reader.catalog().clock));
}

std::string to_json(const Outlook& outlook, const Reader& reader) {
  JsonRecords records{reader.history()};
  const auto json_of = [&](Value value) {
    std::string text;
    records.append(value, text);
    return value.present() ? text : "null";
  };
  std::vector<std::string> beliefs;
  for (const Outlook::Model& model : outlook.models) {
    for (const Outlook::Belief& belief : model.beliefs) {
      beliefs.push_back(fmt::format(
          R"({{"subject":{},"facet":{},"value":{},"false":{},"strength":{},"evidence":{},"kind":{},"teller":{}}})",
          json_of(model.subject.entity), json_string(belief.facet), json_of(belief.value), belief.is_false,
          belief.strength, belief.evidence.id.number, json_string(reader.catalog()[belief.evidence_kind].name),
          json_of(belief.teller.entity)));
    }
  }
  return fmt::format(R"({{"entity":{},"name":{},"date":{},"beliefs":[{}]}})", json_of(outlook.owner.entity),
                     json_string(outlook.owner.name),
                     json_string(to_string(outlook.moment.time, reader.catalog().clock)), fmt::join(beliefs, ","));
}

}  // namespace hearsay::curate
