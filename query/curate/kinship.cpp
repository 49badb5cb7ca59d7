#include "query/curate/kinship.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace hearsay::curate {
namespace {

/// The spells of a fact about two entities, or none if the view is missing.
template <class Visit>
void each_pair(const Facts& facts, FactId fact, Visit visit) {
  if (!fact) {
    return;
  }
  const auto table = facts.spells({.fact = fact});
  for (std::size_t row = 0; row < table->spells.size(); ++row) {
    const std::span<const Value> pair = table->arguments(row);
    if (pair.size() >= 2 && pair[0].type() == Type::entity) {
      visit(pair[0].entity(), pair[1], table->spells[row]);
    }
  }
}

std::set<EventId> deaths_in(const History& history) {
  std::set<EventId> deaths;
  if (const KindId death = history.catalog().find_kind("death")) {
    history.scan({.kinds = history.catalog().family_of(death), .with_causes = false}, [&](const Event& event) {
      deaths.insert(event.id);
      return true;
    });
  }
  return deaths;
}

std::string greats(std::uint32_t count) {
  if (count > 2) {
    return fmt::format("{} great-", ordinal_word(count));
  }
  return std::array{"", "great-", "great-great-"}[count];
}

std::string term_in_line(std::uint32_t generations, std::string_view nearest) {
  return generations == 1 ? std::string{nearest} : fmt::format("{}grand{}", greats(generations - 2), nearest);
}

std::string cousin_term(std::uint32_t degree, std::uint32_t removes) {
  if (removes == 0) {
    return degree == 1 ? "cousin" : fmt::format("{} cousin", ordinal_word(degree));
  }
  const std::string times = removes > 2 ? number_word(removes) + " times" : std::array{"once", "twice"}[removes - 1];
  return fmt::format("{} cousin {} removed", ordinal_word(degree), times);
}

/// The term for someone `down` generations below an ancestor who is `up` generations above.
std::string blood_term(std::uint32_t up, std::uint32_t down, Gender gender) {
  if (down == 0) {
    return term_in_line(up, gendered(gender, "mother", "father", "parent"));
  }
  if (up == 0) {
    return term_in_line(down, gendered(gender, "daughter", "son", "child"));
  }
  if (up == 1 && down == 1) {
    return std::string{gendered(gender, "sister", "brother", "sibling")};
  }
  if (down == 1) {
    return fmt::format("{}{}", greats(up - 2), gendered(gender, "aunt", "uncle", "aunt or uncle"));
  }
  if (up == 1) {
    return fmt::format("{}{}", greats(down - 2), gendered(gender, "niece", "nephew", "niece or nephew"));
  }
  return cousin_term(std::min(up, down) - 1, std::max(up, down) - std::min(up, down));
}

}  // namespace

Kinship::Kinship(const Facts& facts, FactId descent, FactId marriage) {
  read_marriages(facts, marriage);
  read_ages(facts);
  read_descent(facts, descent);
}

Digraph::Vertex Kinship::enrol(Entity entity) {
  const auto [found, is_new] = vertices_.emplace(entity, members_.size());
  if (is_new) {
    members_.push_back({.entity = entity});
  }
  return found->second;
}

void Kinship::read_descent(const Facts& facts, FactId descent) {
  std::vector<Digraph::Edge> edges;
  each_pair(facts, descent, [&](Entity parent, Value child, Spell spell) {
    if (child.type() == Type::entity) {
      edges.push_back({enrol(child.entity()), enrol(parent)});
      descent_starts_.push_back(spell.start);
      members_[edges.back().from].parents.push_back({parent, spell});
      members_[edges.back().to].children.push_back({child.entity(), spell});
    }
  });
  ancestry_.emplace(members_.size(), edges);
}

void Kinship::read_marriages(const Facts& facts, FactId marriage) {
  const auto wed = [&](Entity one, Entity other, Spell spell) {
    const Digraph::Vertex vertex = enrol(one);
    std::vector<Tie>& spouses = members_[vertex].spouses;
    const auto is_this = [&](const Tie& tie) { return tie.other == other && tie.spell.start == spell.start; };
    if (std::ranges::none_of(spouses, is_this)) {
      spouses.push_back({other, spell});
    }
  };
  each_pair(facts, marriage, [&](Entity one, Value other, Spell spell) {
    if (other.type() == Type::entity) {
      wed(one, other.entity(), spell);
      wed(other.entity(), one, spell);
    }
  });
}

void Kinship::read_ages(const Facts& facts) {
  const FactId age = facts.catalog().find_attribute("age");
  if (!age || facts.catalog()[age].shape != FactShape::age) {
    return;
  }
  const std::set<EventId> deaths = deaths_in(facts.history());
  each_pair(facts, age, [&](Entity entity, Value value, Spell spell) {
    const Digraph::Vertex vertex = enrol(entity);
    if (value.type() == Type::date) {
      members_[vertex].lifespan.born = value.date();
      members_[vertex].lifespan.first_seen = spell.start;
    } else {
      members_[vertex].lifespan.end = spell.start;
      members_[vertex].lifespan.death = deaths.contains(spell.start) ? spell.start : EventId{};
    }
  });
}

const Kinship::Member& Kinship::ties_of(Entity entity) const {
  static const Member stranger;
  const auto found = vertices_.find(entity);
  return found == vertices_.end() ? stranger : members_[found->second];
}

bool Kinship::begins_descent(EventId event) const { return std::ranges::binary_search(descent_starts_, event); }

std::vector<Entity> Kinship::members() const {
  std::vector<Entity> entities;
  entities.reserve(vertices_.size());
  for (const auto& [entity, vertex] : vertices_) {
    entities.push_back(entity);
  }
  return entities;
}

std::optional<Kinship::Blood> Kinship::blood(Entity person, Entity other, Moment moment,
                                             std::uint32_t generations) const {
  const auto ancestors_of = [&](Entity entity) {
    return ancestry_->search(std::array{vertices_.at(entity)}, [&](std::size_t edge, std::uint32_t distance) {
      return distance < generations && descent_starts_[edge] <= moment.last;
    });
  };
  std::map<Digraph::Vertex, std::uint32_t> above_other;
  for (const Digraph::Visit& visit : ancestors_of(other)) {
    above_other.emplace(visit.vertex, visit.distance);
  }
  std::optional<Blood> nearest;
  for (const Digraph::Visit& visit : ancestors_of(person)) {
    const auto shared = above_other.find(visit.vertex);
    if (shared == above_other.end()) {
      continue;
    }
    if (!nearest || visit.distance + shared->second < nearest->person + nearest->other) {
      nearest = Blood{visit.distance, shared->second};
    }
    if (nearest->person == visit.distance && nearest->other == shared->second) {
      nearest->ancestors.push_back(members_[visit.vertex].entity);
    }
  }
  return nearest;
}

std::string Kinship::term_for_spouse(Entity person, Entity other, Moment moment, Gender gender) const {
  std::string term;
  for (const Tie& tie : spouses(person)) {
    if (tie.other != other || tie.spell.start > moment.last) {
      continue;
    }
    term = gendered(gender, "wife", "husband", "spouse");
    if (tie.spell.end > moment.last) {
      continue;
    }
    if (tie.spell.end == lifespan(person).death) {
      term = gendered(gender, "widow", "widower", "surviving spouse");
    } else {
      term.insert(0, tie.spell.end == lifespan(other).death ? "late " : "former ");
    }
  }
  return term;
}

std::string Kinship::term_by_marriage(Entity person, Entity other, Moment moment, Gender gender) const {
  for (const Tie& tie : spouses(person)) {
    const auto kin = tie.spell.holds_after(moment.last) ? blood(tie.other, other, moment, 1) : std::nullopt;
    if (kin && tie.other != other) {
      const std::string term = blood_term(kin->person, kin->other, gender);
      return kin->person == 0 ? "step" + term : term + "-in-law";
    }
  }
  for (const Tie& tie : spouses(other)) {
    const auto kin = tie.spell.holds_after(moment.last) ? blood(person, tie.other, moment, 1) : std::nullopt;
    if (kin && tie.other != person) {
      const std::string term = blood_term(kin->person, kin->other, gender);
      return kin->other == 0 ? "step" + term : term + "-in-law";
    }
  }
  return {};
}

std::optional<Relation> Kinship::relation(Entity person, Entity other, Moment moment, const Narrator& narrator,
                                          std::uint32_t generations) const {
  if (person == other || !vertices_.contains(person) || !vertices_.contains(other)) {
    return std::nullopt;
  }
  const Gender gender = narrator.gender(other, moment);
  Relation relation{.term = term_for_spouse(person, other, moment, gender)};
  if (const std::optional<Blood> kin = blood(person, other, moment, generations)) {
    relation.ancestors = kin->ancestors;
    // Two who share one parent are only known to be half-siblings if each has another.
    const bool is_half = kin->person == 1 && kin->other == 1 && kin->ancestors.size() == 1 &&
                         parents(person).size() > 1 && parents(other).size() > 1;
    if (relation.term.empty()) {
      relation.term = (is_half ? "half-" : "") + blood_term(kin->person, kin->other, gender);
    }
  }
  if (relation.term.empty()) {
    relation.term = term_by_marriage(person, other, moment, gender);
  }
  return relation.term.empty() ? std::nullopt : std::optional{relation};
}

}  // namespace hearsay::curate
