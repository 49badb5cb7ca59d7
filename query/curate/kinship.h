#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "query/curate/digraph.h"
#include "query/curate/narrator.h"
#include "store/facts.h"

namespace hearsay::curate {

/// A link to a parent, a child or a spouse.
struct Tie {
  Entity other;
  Spell spell;
};

/// What the `age` attribute shows of a life.
struct Lifespan {
  std::optional<Date> born;
  EventId first_seen;  ///< The birth, or the arrival.
  EventId end;         ///< What stopped their age: their death, or their leaving the history.
  EventId death;       ///< The end, if it was a `death`.
};

/// What one entity is to another.
struct Relation {
  std::string term;               ///< "half-sister", "second cousin once removed", "mother-in-law".
  std::vector<Entity> ancestors;  ///< The nearest that they have in common, if they are kin by blood.
};

/// Descent and marriage, from the facts that the catalog's views name.
class Kinship {
 public:
  static constexpr std::uint32_t any_generations = UINT32_MAX;

  /// `descent` is a fact of (parent, child), and `marriage` one of (spouse, spouse). Either may be "none".
  Kinship(const Facts& facts, FactId descent, FactId marriage);

  // In the order that they began, whether or not they have ended.
  [[nodiscard]] std::span<const Tie> parents(Entity entity) const { return ties_of(entity).parents; }
  [[nodiscard]] std::span<const Tie> children(Entity entity) const { return ties_of(entity).children; }
  [[nodiscard]] std::span<const Tie> spouses(Entity entity) const { return ties_of(entity).spouses; }
  [[nodiscard]] Lifespan lifespan(Entity entity) const { return ties_of(entity).lifespan; }
  /// Whether the event made anyone a parent.
  [[nodiscard]] bool begins_descent(EventId event) const;
  /// All who have a tie or an age, sorted.
  [[nodiscard]] std::vector<Entity> members() const;

  /// What `other` is to `person`, looking back at most so many generations.
  [[nodiscard]] std::optional<Relation> relation(Entity person, Entity other, Moment moment, const Narrator& narrator,
                                                 std::uint32_t generations = any_generations) const;

 private:
  struct Member {
    Entity entity;
    std::vector<Tie> parents;
    std::vector<Tie> children;
    std::vector<Tie> spouses;
    Lifespan lifespan;
  };
  /// How many generations each of two is below their nearest common ancestors.
  struct Blood {
    std::uint32_t person = 0;
    std::uint32_t other = 0;
    std::vector<Entity> ancestors;
  };

  Digraph::Vertex enrol(Entity entity);
  void read_descent(const Facts& facts, FactId descent);
  void read_marriages(const Facts& facts, FactId marriage);
  void read_ages(const Facts& facts);
  [[nodiscard]] const Member& ties_of(Entity entity) const;
  [[nodiscard]] std::optional<Blood> blood(Entity person, Entity other, Moment moment, std::uint32_t generations) const;
  [[nodiscard]] std::string term_for_spouse(Entity person, Entity other, Moment moment, Gender gender) const;
  [[nodiscard]] std::string term_by_marriage(Entity person, Entity other, Moment moment, Gender gender) const;

  std::map<Entity, Digraph::Vertex> vertices_;
  std::vector<Member> members_;
  std::vector<EventId> descent_starts_;  // By edge of `ancestry_`.
  std::optional<Digraph> ancestry_;      // From child to parent.
};

}  // namespace hearsay::curate
