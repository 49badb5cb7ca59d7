#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/automata/events.h"
#include "core/log/fold.h"

namespace hearsay::automata {

/// What one property of one entity holds, and since when.
struct Holding {
  Value value;
  std::vector<Value> members;
  EventId event;
  std::int64_t step = 0;
  std::uint32_t interventions = 0;
  HEARSAY_FIELDS(value, members, event, step, interventions)
};

struct Thing {
  Symbol label;
  std::map<Symbol, Holding> properties;
  HEARSAY_FIELDS(label, properties)
};

/// Adds the entity type, kinds and facts that every world has.
void declare_common(Catalog& catalog);
/// Adds a property as an attribute, or widens the one of that name.
void declare_attribute(Catalog& catalog, const std::string& name, Types types);
/// The name of the fact that holds for each member of a list.
std::string membership_fact_of(std::string_view list);

/// The properties of every entity. It needs only the events, never the world's file.
class WorldState final : public State {
 public:
  explicit WorldState(const FoldContext& context);

  [[nodiscard]] const Table<ThingId, Thing>& things() const { return things_; }

  void save(Part part, SnapshotWriter& out) const override;
  void load(Part part, SnapshotReader& in) override;

 private:
  /// How a property is shown to readers.
  struct Shown {
    FactId attribute;
    FactId membership;
  };

  void appear(const Appearance& appearance);
  void hold(ThingId owner, Symbol property, Value value, std::span<const Value> members, const Stamp& stamp);
  Shown facts_of(Symbol property);

  FoldContext context_;
  FactId is_a_;
  Table<Symbol, Shown> shown_;
  Table<ThingId, Thing> things_;
};

}  // namespace hearsay::automata
