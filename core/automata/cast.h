#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/automata/problems.h"
#include "core/automata/syntax.h"
#include "core/automata/world.h"

namespace hearsay::automata {

/// An entity or a type, with inheritance worked out.
struct Member {
  const syntax::Declaration* declaration = nullptr;
  std::vector<const Member*> lineage;  ///< Itself, and then its ancestors.
  std::vector<const Member*> kin;      ///< The entities that are one of it, itself included, in the file's order.
  BeingId being;                       ///< None for a type.
  std::map<std::string, PropertyId, std::less<>> properties;

  [[nodiscard]] const std::string& name() const { return declaration->name.text; }
};

/// The entities and types of a file, by name. Making it adds the entities and their properties to the world.
class Cast {
 public:
  Cast(const syntax::File& file, World& world, Problems& problems);

  /// Null for an unknown name.
  [[nodiscard]] const Member* find(const std::string& name) const;
  // Each of these reports an unknown name, and gives nothing for it. `self` is what that word stands for.
  [[nodiscard]] const Member* member(const syntax::Name& name, const Member* self) const;
  [[nodiscard]] PropertyId property(const Member& entity, const syntax::Name& name) const;
  /// The entities that a name covers: `self` alone, or all that are one of it.
  [[nodiscard]] std::vector<const Member*> entities(const syntax::Name& name, const Member* self) const;

  /// Where the property was first declared, which may be in an ancestor.
  [[nodiscard]] const syntax::Name& origin_of(PropertyId property) const { return *origins_[property]; }
  [[nodiscard]] World& world() const { return *world_; }
  [[nodiscard]] Problems& problems() const { return *problems_; }

 private:
  void trace_lineage(Member& heir);
  void read_first_values(const syntax::Declaration& declaration);
  void bring_to_life(Member& entity);
  void give(Member& entity, const syntax::FirstValue& first);

  World* world_;
  Problems* problems_;
  std::map<std::string, Member, std::less<>> members_;
  std::map<const syntax::FirstValue*, Value> first_values_;
  Table<PropertyId, const syntax::Name*> origins_;
};

}  // namespace hearsay::automata
