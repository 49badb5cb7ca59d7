#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/catalog.h"
#include "core/log/error.h"
#include "core/log/value.h"

namespace hearsay::importing {

/// The entities that a file speaks of, by reference, by number or by name.
class Entities {
 public:
  using NumberSet = absl::flat_hash_set<std::uint32_t>;

  explicit Entities(Catalog& catalog) : catalog_(&catalog) {}

  /// Adds the type to the catalog if it is new.
  EntityType type_named(std::string_view name, std::size_t line);
  Entity numbered(EntityType type, std::uint32_t number, std::size_t line);

  /// Lets the name stand for an entity that has a number.
  void give_name(Entity entity, Symbol name);
  /// The entity with that name: none if there is no such one, and nothing if there are several.
  [[nodiscard]] std::optional<Entity> find(EntityType type, Symbol name) const;
  /// Numbers an entity that the file knows only by name.
  Entity add_named(EntityType type, Symbol name, std::size_t line);
  /// Numbers an entity whose own number is too large, with one that is not among those that the file uses.
  Entity add_besides(EntityType type, const NumberSet& in_file);

 private:
  struct Numbers {
    std::uint32_t greatest = 0;
    std::uint32_t first_made_up = 0;  // For a name, as are all from there up. Zero for none.
    std::uint32_t last_given = 0;     // To a name, or in place of a number that is too large.
  };

  Numbers& numbers_of(EntityType type);
  [[nodiscard]] Error mixed_names_and_numbers(EntityType type, std::size_t line) const;

  Catalog* catalog_;
  absl::flat_hash_map<std::string, EntityType> types_;
  std::vector<Numbers> numbers_;
  absl::flat_hash_map<std::pair<EntityType, Symbol>, std::optional<Entity>> by_name_;
};

}  // namespace hearsay::importing
