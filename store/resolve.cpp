// Finding an entity from what someone types.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/log/notation.h"
#include "store/facts.h"

namespace hearsay {
namespace {

struct Naming {
  Entity entity;
  std::string name;
  EventId since;
};

void for_each_naming(const Facts& facts, const std::function<void(const Naming&)>& visit) {
  if (const FactId name = facts.catalog().find_attribute("name")) {
    const auto table = facts.spells({.fact = name});
    for (std::size_t row = 0; row < table->spells.size(); ++row) {
      const std::span<const Value> arguments = table->arguments(row);
      visit({arguments.front().entity(), to_string(arguments.back(), facts.catalog(), facts.history().symbols()),
             table->spells[row].start});
    }
  }
}

// A name may be typed in any case, and with underscores for its spaces, as a world's file spells it.
std::string comparable(std::string_view name) {
  std::string folded = fold_case(name);
  std::ranges::replace(folded, '_', ' ');
  return folded;
}

Entity resolve_reference(const Facts& facts, Reference reference) {
  const Catalog& catalog = facts.catalog();
  std::vector<std::string> types;
  for (const auto& [code, type] : catalog.entity_types()) {
    types.push_back(type);
    if (type == reference.type ||
        (catalog.find_entity_type(reference.type) == EntityType{} && fold_case(type) == fold_case(reference.type))) {
      const Entity entity{code, reference.number};
      if (!std::ranges::binary_search(facts.history().entities(), entity)) {
        throw Error{fmt::format("there is no {} in this history", to_string(entity, catalog)),
                    "give another number, or a name"};
      }
      return entity;
    }
  }
  throw unknown_name("type of entity", reference.type, types);
}

Error ambiguous(const Facts& facts, std::string_view text, const std::map<Entity, EventId>& candidates) {
  constexpr std::size_t most_listed = 20;
  std::string list;
  std::size_t listed = 0;
  for (const auto& [entity, since] : candidates) {
    if (++listed > most_listed) {
      list += "\n  …";
      break;
    }
    list += fmt::format("\n  {}  {}", to_string(entity, facts.catalog()), facts.name(entity, {since}));
    if (since) {
      list += ", from " + to_string(facts.history().time_of(since), facts.catalog().clock);
    }
  }
  return Error{fmt::format("'{}' is ambiguous: {} have had that name", text, candidates.size()),
               "use a reference:" + list};
}

}  // namespace

std::vector<std::string> Facts::names() const {
  std::set<std::string> all;
  for_each_naming(*this, [&](const Naming& naming) { all.insert(naming.name); });
  return {all.begin(), all.end()};
}

Entity Facts::resolve(std::string_view text) const {
  if (const auto reference = parse_reference(text)) {
    return resolve_reference(*this, *reference);
  }
  std::map<Entity, EventId> candidates;
  const std::string wanted = comparable(text);
  for_each_naming(*this, [&](const Naming& naming) {
    if (comparable(naming.name) == wanted) {
      candidates.emplace(naming.entity, naming.since);
    }
  });
  if (candidates.empty()) {
    const auto nearest = nearest_name(text, names());
    throw Error{
        fmt::format("nothing in this history is named '{}'", text),
        nearest ? fmt::format("did you mean '{}'?", *nearest) : "give a whole name, or a reference such as person:12"};
  }
  if (candidates.size() > 1) {
    throw ambiguous(*this, text, candidates);
  }
  return candidates.begin()->first;
}

}  // namespace hearsay
