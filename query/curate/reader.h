#pragma once

#include <memory>
#include <span>
#include <vector>

#include "query/curate/kinship.h"
#include "query/curate/narrator.h"
#include "store/facts.h"

namespace hearsay::curate {

/// One spell of a stored fact.
struct Holding {
  FactId fact;
  Spell spell;
  std::span<const Value> arguments;
};

/// A history, with the indexes that reading it needs, each made when it is first asked for. It must not
/// outlive the `Facts`. One thread uses it at a time.
class Reader {
 public:
  explicit Reader(const Facts& facts);
  ~Reader();

  [[nodiscard]] const Facts& facts() const { return *facts_; }
  [[nodiscard]] const History& history() const { return facts_->history(); }
  [[nodiscard]] const Catalog& catalog() const { return facts_->catalog(); }
  [[nodiscard]] const Narrator& narrator() const { return narrator_; }
  [[nodiscard]] const Kinship& kinship() const;

  /// Every spell of a stored fact that has the entity as an argument, by fact and then by start.
  [[nodiscard]] std::vector<Holding> holdings(Entity entity) const;
  /// For "none", which starts what holds from the beginning, the time of the first event.
  [[nodiscard]] Time time_of(EventId event) const;
  [[nodiscard]] Moment just_after(EventId event) const { return {event, time_of(event)}; }

 private:
  struct Indexes;

  const Facts* facts_;
  Narrator narrator_;
  std::unique_ptr<Indexes> indexes_;
};

/// The facts that are stored and hold for spells.
std::vector<FactId> stored_facts(const Catalog& catalog);
/// The kinds that are not tagged `routine`.
std::vector<KindId> notable_kinds(const Catalog& catalog);
/// The entities in an event's fields, once each, in order.
std::vector<Entity> entities_in(const Event& event, const Catalog& catalog);

}  // namespace hearsay::curate
