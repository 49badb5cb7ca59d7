#include "store/mentions.h"

#include <algorithm>

namespace hearsay {

void Mentions::add(std::span<const Value> values) {
  constexpr std::uint32_t most_types = 1U << 16U;
  constexpr std::uint32_t between_types = 4'099;
  Value* const slots = recent_.data();
  for (const Value value : values) {
    // Anything else counts as absent, since a branch on the type of a claim's value could not be predicted.
    const bool is_entity = value.tag() - Value::first_entity_tag < most_types;
    const Value entity = Value::from_bits(value.bits() & -static_cast<std::uint64_t>(is_entity));
    // Most entities come up again and again, and are stopped here.
    Value& recent = slots[(entity.payload() + entity.tag() * between_types) % (1U << slot_bits)];
    if (recent != entity) [[unlikely]] {
      recent = entity;
      found_.push_back(entity.bits());
    }
  }
}

std::vector<Entity> Mentions::take() {
  std::erase(found_, Value{}.bits());
  std::ranges::sort(found_);
  std::vector<Entity> entities;
  std::ranges::transform(found_.begin(), std::unique(found_.begin(), found_.end()), std::back_inserter(entities),
                         [](std::uint64_t bits) { return Value::from_bits(bits).entity(); });
  found_.clear();
  std::ranges::fill(recent_, Value{});
  return entities;
}

}  // namespace hearsay
