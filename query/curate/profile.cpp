#include "query/curate/profile.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace hearsay::curate {
namespace {

constexpr std::size_t profile_generations = 3;

struct TreeGrower {
  const Reader& reader;
  const Kinship& kinship;
  Line line;
  Moment moment;
  std::set<Entity> grown;

  Branch grow(Entity entity, std::size_t generations) {
    Branch branch{reader.narrator().named(entity, moment), years_of(reader, entity, moment)};
    if (!grown.insert(entity).second) {
      return branch;
    }
    for (const Tie& tie : line == Line::descendants ? kinship.spouses(entity) : std::span<const Tie>{}) {
      if (tie.spell.start <= moment.last) {
        branch.spouses.push_back(reader.narrator().named(tie.other, reader.just_after(tie.spell.start.previous())));
      }
    }
    for (const Tie& tie : line == Line::ancestors ? kinship.parents(entity) : kinship.children(entity)) {
      if (generations > 0 && tie.spell.start <= moment.last) {
        branch.branches.push_back(grow(tie.other, generations - 1));
      }
    }
    return branch;
  }
};

/// Drops each spell that only repeats, the other way round, one that has the entity first.
void drop_mirrored(std::vector<Holding>& holdings, Value entity) {
  absl::flat_hash_set<std::tuple<FactId, EventId, Value>> led;
  for (const auto& [fact, spell, arguments] : holdings) {
    if (arguments.size() == 2 && arguments[0] == entity) {
      led.emplace(fact, spell.start, arguments[1]);
    }
  }
  std::erase_if(holdings, [&](const Holding& holding) {
    return holding.arguments.size() == 2 && holding.arguments[0] != entity &&
           led.contains(std::tuple{holding.fact, holding.spell.start, holding.arguments[0]});
  });
}

Profile::Entry entry_for(const Reader& reader, const Holding& holding, std::size_t place, Moment moment) {
  Profile::Entry entry{.arguments = {holding.arguments.begin(), holding.arguments.end()},
                       .clause = reader.narrator().clause(holding.fact, holding.arguments, moment),
                       .spell = holding.spell};
  for (std::size_t other = 0; other < holding.arguments.size(); ++other) {
    if (other != place) {
      entry.others.add(entry.others.parts.empty() ? "" : ", ");
      entry.others.add(reader.narrator().words(holding.arguments[other], moment));
    }
  }
  return entry;
}

}  // namespace

std::vector<Profile::Group> groups_of(const Reader& reader, Entity entity, Moment moment, Spells spells) {
  std::vector<Holding> holdings = reader.holdings(entity);
  std::erase_if(holdings, [&](const Holding& holding) {
    return holding.spell.start > moment.last || (spells == Spells::holding && holding.spell.end <= moment.last);
  });
  drop_mirrored(holdings, entity);
  std::map<std::pair<FactId, std::size_t>, Profile::Group> groups;
  for (const Holding& holding : holdings) {
    const std::size_t place = std::ranges::find(holding.arguments, Value{entity}) - holding.arguments.begin();
    Profile::Group& group = groups[{holding.fact, place}];
    if (group.entries.empty()) {
      std::vector<Value> alone(holding.arguments.size());
      alone[place] = entity;
      group = {holding.fact, place, reader.narrator().clause(holding.fact, alone, moment)};
    }
    group.entries.push_back(entry_for(reader, holding, place, moment));
  }
  std::vector<Profile::Group> ordered;
  ordered.reserve(groups.size());
  for (auto& [key, group] : groups) {
    ordered.push_back(std::move(group));
  }
  return ordered;
}

Branch family_tree(const Reader& reader, const Kinship& kinship, Entity root, Line line, Moment moment,
                   std::size_t generations) {
  return TreeGrower{reader, kinship, line, moment}.grow(root, generations);
}

std::vector<Branch> family_forest(const Reader& reader, const Kinship& kinship, Moment moment,
                                  std::size_t generations) {
  TreeGrower grower{reader, kinship, Line::descendants, moment};
  std::vector<Branch> forest;
  for (const Entity member : kinship.members()) {
    const auto is_new = [&](const Tie& child) { return !grower.grown.contains(child.other); };
    if (kinship.parents(member).empty() && std::ranges::any_of(kinship.children(member), is_new)) {
      forest.push_back(grower.grow(member, generations));
    }
  }
  return forest;
}

std::string years_of(const Reader& reader, Entity entity, Moment moment) {
  const Lifespan life = reader.kinship().lifespan(entity);
  if (!life.born || *life.born > moment.time.date) {
    return {};
  }
  if (life.death && life.death <= moment.last) {
    return fmt::format("{}–{}", life.born->year(), reader.time_of(life.death).date.year());
  }
  const bool has_left = life.end && life.end <= moment.last;
  return fmt::format("born {}{}", life.born->year(),
                     has_left ? fmt::format(", left {}", reader.time_of(life.end).date.year()) : "");
}

std::vector<Profile::Attribute> attributes_of(const Reader& reader, Entity entity, Moment moment) {
  std::vector<Profile::Attribute> attributes;
  for (const FactId id : reader.catalog().facts().ids()) {
    const Fact& fact = reader.catalog()[id];
    if (!fact.is_attribute() || fact.on_demand || fact.name == "origin") {
      continue;
    }
    if (const Value value = reader.facts().attribute(entity, id, moment); value.present()) {
      attributes.push_back({fact.name, value, reader.narrator().words(value, moment)});
    }
  }
  return attributes;
}

Profile profile_of(const Reader& reader, Entity entity, Moment moment, Spells spells) {
  return {
      .subject = reader.narrator().named(entity, moment),
      .moment = moment,
      .years = years_of(reader, entity, moment),
      .attributes = attributes_of(reader, entity, moment),
      .groups = groups_of(reader, entity, moment, spells),
      .ancestors = family_tree(reader, reader.kinship(), entity, Line::ancestors, moment, profile_generations),
      .descendants = family_tree(reader, reader.kinship(), entity, Line::descendants, moment, profile_generations),
  };
}

std::string relation_in_words(const Reader& reader, Entity person, Entity other, Moment moment) {
  const std::string name = reader.facts().name(person, moment);
  const std::string other_name = reader.facts().name(other, moment);
  if (person == other) {
    return fmt::format("Both are {}.", name);
  }
  const std::optional<Relation> relation = reader.kinship().relation(person, other, moment, reader.narrator());
  if (!relation) {
    return fmt::format("The history shows no kinship between {} and {}.", name, other_name);
  }
  std::string text = fmt::format("{} is {}'s {}.", other_name, name, relation->term);
  std::vector<std::string> ancestors;
  for (const Entity ancestor : relation->ancestors) {
    if (ancestor != person && ancestor != other) {
      ancestors.push_back(reader.facts().name(ancestor, moment));
    }
  }
  if (!ancestors.empty()) {
    text += fmt::format(" Their nearest common {} {}.", ancestors.size() == 1 ? "ancestor is" : "ancestors are",
                        listed(ancestors));
  }
  return text;
}

}  // namespace hearsay::curate
