#include "store/import/entities.h"

#include <fmt/format.h>

#include "core/log/notation.h"
#include "store/import/record.h"

namespace hearsay::importing {

EntityType Entities::type_named(std::string_view name, std::size_t line) {
  if (const auto known = types_.find(as_key(name)); known != types_.end()) {
    return known->second;
  }
  if (types_.size() == max_entity_types) {
    throw error_at(line,
                   fmt::format("the file has more than the limit of {} types of entity", with_commas(max_entity_types)),
                   "any text shaped like person:12 is an entity");
  }
  return types_[as_key(name)] = catalog_->add_entity_type(name);
}

Entities::Numbers& Entities::numbers_of(EntityType type) {
  const auto code = static_cast<std::size_t>(type);
  if (code >= numbers_.size()) {
    numbers_.resize(code + 1);
  }
  return numbers_[code];
}

Error Entities::mixed_names_and_numbers(EntityType type, std::size_t line) const {
  return error_at(line,
                  fmt::format("the file gives some of type '{}' by number, and others only by name",
                              catalog_->entity_types().at(type)),
                  "add an entity record, with a reference and a name, for each name");
}

Entity Entities::numbered(EntityType type, std::uint32_t number, std::size_t line) {
  Numbers& numbers = numbers_of(type);
  if (numbers.first_made_up != 0 && number >= numbers.first_made_up) {
    throw mixed_names_and_numbers(type, line);
  }
  numbers.greatest = std::max(numbers.greatest, number);
  return {type, number};
}

void Entities::give_name(Entity entity, Symbol name) {
  std::optional<Entity>& bearer = by_name_.try_emplace({entity.type, name}, entity).first->second;
  if (bearer != entity) {
    bearer.reset();
  }
}

std::optional<Entity> Entities::find(EntityType type, Symbol name) const {
  const auto known = by_name_.find(std::pair{type, name});
  return known == by_name_.end() ? Entity{} : known->second;
}

Entity Entities::add_named(EntityType type, Symbol name, std::size_t line) {
  Numbers& numbers = numbers_of(type);
  numbers.greatest = std::max(numbers.greatest, numbers.last_given);
  if (numbers.greatest == UINT32_MAX) {
    throw mixed_names_and_numbers(type, line);
  }
  const Entity entity{type, ++numbers.greatest};
  numbers.last_given = entity.number;
  if (numbers.first_made_up == 0) {
    numbers.first_made_up = entity.number;
  }
  give_name(entity, name);
  return entity;
}

Entity Entities::add_besides(EntityType type, const NumberSet& in_file) {
  std::uint32_t& number = numbers_of(type).last_given;
  do {
    if (number == UINT32_MAX) {
      throw Error{fmt::format("there is no number left for another '{}'", catalog_->entity_types().at(type))};
    }
  } while (in_file.contains(++number));
  return {type, number};
}

}  // namespace hearsay::importing
