#pragma once

#include <cstdint>
#include <map>
#include <span>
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
  Value imposed;  ///< What the last intervention set it to.
  HEARSAY_FIELDS(value, members, event, step, imposed)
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

/// The properties of every entity. It needs only the events, never the world's file.
class WorldState final : public State {
 public:
  explicit WorldState(const FoldContext& context);

  [[nodiscard]] const Table<ThingId, Thing>& things() const { return things_; }

  void save(Part part, SnapshotWriter& out) const override;
  void load(Part part, SnapshotReader& in) override;

 private:
  void appear(const Appearance& appearance);
  void hold(ThingId owner, Symbol property, Value value, std::span<const Value> members, const Stamp& stamp);
  FactId attribute_of(Symbol property);

  FoldContext context_;
  FactId is_a_;
  FactId includes_;
  Table<Symbol, FactId> attributes_;
  Table<ThingId, Thing> things_;
};

}  // namespace hearsay::automata
