#pragma once

#include <map>
#include <optional>
#include <vector>

#include "query/bind/atoms.h"
#include "query/bind/glossary.h"
#include "query/bind/sort.h"
#include "store/facts.h"

namespace hearsay::sift {

/// What a call turned out to name: events, a definition, a stored fact or a type of entity.
struct Callee {
  struct Field {
    FieldTerm term;  ///< Without its slot.
    Sort sort;
    Tree value;
  };

  bool is_event = false;
  Sort event;                 ///< With all the kinds that were named.
  std::vector<KindId> kinds;  ///< Those of them that have the fields.
  std::vector<Field> fields;

  const Declaration* declaration = nullptr;
  FactId fact;
  EntityType entity_type{};
};

/// One thing that `value.name` may mean. There are several when the value has several types.
struct Reading {
  Sort sort;
  std::optional<Property> property;
  FactId attribute;  ///< Without a property, a fact of two arguments, such as an imported list.
  // For an event's field or kind.
  FieldTerm term;
  std::vector<KindId> kinds;
};

/// Looks up the names in a script, and throws for one that means nothing, with the nearest that does.
class Names {
 public:
  Names(const Facts& facts, const Glossary& glossary)
      : facts_(&facts), catalog_(&facts.catalog()), glossary_(&glossary) {}

  const Callee& callee(const Script& script, const Call& call);
  [[nodiscard]] std::vector<Reading> member(const Script& script, const Tree& member, const Sort& owner) const;
  [[nodiscard]] Sort parameter(FactId fact, std::size_t position) const;
  [[nodiscard]] Sort sort_of(EntityType type) const;
  [[nodiscard]] std::vector<KindId> all_kinds() const;

 private:
  [[nodiscard]] Callee resolve(const Script& script, const Call& call) const;
  [[noreturn]] void refuse(const Script& script, const Call& call, std::optional<std::size_t> parameters) const;
  [[nodiscard]] std::vector<KindId> kinds_named(const Script& script, const Name& name) const;
  [[nodiscard]] Callee events(const Script& script, const Call& call) const;
  /// Nothing if none of the kinds has it.
  [[nodiscard]] std::optional<Reading> field(const std::vector<KindId>& kinds, const Name& name) const;
  [[nodiscard]] std::vector<std::string> field_names(const std::vector<KindId>& kinds) const;
  [[nodiscard]] std::optional<Reading> of_event(const std::string& name, const Sort& owner) const;
  [[nodiscard]] std::optional<Reading> of_entity(const std::string& name, const Sort& owner) const;
  [[nodiscard]] std::vector<std::string> member_names(const Sort& owner) const;
  [[nodiscard]] Sort sort_of(const Field& field, Sort::Origin origin) const;

  const Facts* facts_;
  const Catalog* catalog_;
  const Glossary* glossary_;
  std::map<const Call*, Callee> callees_;
};

}  // namespace hearsay::sift
