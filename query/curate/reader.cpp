#include "query/curate/reader.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace hearsay::curate {

struct Reader::Indexes {
  /// An index costs about as much as this many passes over the facts.
  static constexpr int passes_before_indexing = 16;

  std::optional<Kinship> kinship;
  std::vector<std::pair<FactId, std::shared_ptr<const SpellTable>>> tables;
  int passes = 0;
  absl::flat_hash_map<Value, std::vector<Holding>> holdings;

  template <class Visit>
  void each_mention(Visit visit) const {
    for (const auto& [fact, table] : tables) {
      for (std::size_t row = 0; row < table->spells.size(); ++row) {
        const std::span<const Value> arguments = table->arguments(row);
        for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
          if (argument->type() == Type::entity && std::find(arguments.begin(), argument, *argument) == argument) {
            visit(*argument, Holding{fact, table->spells[row], arguments});
          }
        }
      }
    }
  }
};

Reader::Reader(const Facts& facts) : facts_(&facts), narrator_(facts), indexes_(std::make_unique<Indexes>()) {}
Reader::~Reader() = default;

const Kinship& Reader::kinship() const {
  if (!indexes_->kinship) {
    indexes_->kinship.emplace(*facts_, catalog().find_view("parent"), catalog().find_view("spouse"));
  }
  return *indexes_->kinship;
}

std::vector<Holding> Reader::holdings(Entity entity) const {
  Indexes& indexes = *indexes_;
  if (indexes.tables.empty()) {
    for (const FactId fact : stored_facts(catalog())) {
      indexes.tables.emplace_back(fact, facts_->spells({.fact = fact}));
    }
  }
  if (indexes.passes < Indexes::passes_before_indexing) {
    ++indexes.passes;
    std::vector<Holding> found;
    indexes.each_mention([&](Value mentioned, const Holding& holding) {
      if (mentioned == entity) {
        found.push_back(holding);
      }
    });
    return found;
  }
  if (indexes.holdings.empty()) {
    indexes.each_mention(
        [&](Value mentioned, const Holding& holding) { indexes.holdings[mentioned].push_back(holding); });
  }
  return indexes.holdings[entity];
}

Time Reader::time_of(EventId event) const {
  return history().last_event() ? history().timeline().time_of(std::max(event, EventId{1})) : history().end().time;
}

std::vector<FactId> stored_facts(const Catalog& catalog) {
  std::vector<FactId> facts;
  for (const FactId fact : catalog.facts().ids()) {
    if (catalog[fact].has_spells() && !catalog[fact].on_demand) {
      facts.push_back(fact);
    }
  }
  return facts;
}

std::vector<KindId> notable_kinds(const Catalog& catalog) {
  std::vector<KindId> kinds;
  for (const KindId kind : catalog.kinds().ids()) {
    if (!catalog[kind].has_tag(Kind::routine_tag)) {
      kinds.push_back(kind);
    }
  }
  return kinds;
}

std::vector<Entity> entities_in(const Event& event, const Catalog& catalog) {
  constexpr std::size_t few = 16;  // Past this, searching the list would cost more than keeping a set.
  std::vector<Entity> entities;
  absl::flat_hash_set<Value> later;
  for (std::size_t field = 0; field < catalog[event.kind].fields.size(); ++field) {
    for (const Value value : event.values(field)) {
      const std::span<const Entity> first = std::span{entities}.first(std::min(entities.size(), few));
      if (value.type() == Type::entity && std::ranges::find(first, value.entity()) == first.end() &&
          (entities.size() < few || later.insert(value).second)) {
        entities.push_back(value.entity());
      }
    }
  }
  return entities;
}

}  // namespace hearsay::curate
