#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include "core/log/date.h"
#include "core/log/ids.h"

namespace hearsay {

enum class Type : std::uint8_t { absent, truth, text, date, event, list, number, entity };

/// Anything that a field can hold, in one word. Two values are equal exactly when their bits are.
///
/// A number is a double, shifted so that the unused NaNs land on the low words. Those hold the
/// other types, as a tag above a 32-bit payload.
class Value {
 public:
  /// The tag of an entity is this plus its type. Every other tag is a `Type`.
  static constexpr std::uint32_t first_entity_tag = 16;

  constexpr Value() = default;
  constexpr Value(Symbol text) : Value(text ? tagged(Type::text, text.number) : Value{}) {}
  constexpr Value(EventId event) : Value(event ? tagged(Type::event, event.number) : Value{}) {}
  constexpr Value(Date date) : Value(tagged(Type::date, static_cast<std::uint32_t>(date.days_since_1970) ^ sign)) {}
  constexpr Value(Entity entity)
      : Value(entity ? from_parts(first_entity_tag + static_cast<std::uint32_t>(entity.type), entity.number)
                     : Value{}) {}
  template <EntityTag Tag>
  constexpr Value(Id<Tag> id) : Value(Entity{id}) {}

  /// Infinities and NaN are absent, and negative zero is zero.
  static constexpr Value of_number(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
    return (bits & exponent) == exponent ? Value{} : from_bits(bits + first_number);
  }
  static constexpr Value of_truth(bool truth) { return tagged(Type::truth, truth ? 1 : 0); }
  /// Only an `Event`'s cells hold lists: the payload says where the members are.
  static constexpr Value list_at(std::uint32_t offset) { return tagged(Type::list, offset); }
  static constexpr Value from_parts(std::uint32_t tag, std::uint32_t payload) {
    return from_bits(std::uint64_t{tag} << 32U | payload);
  }
  static constexpr Value from_bits(std::uint64_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }

  [[nodiscard]] constexpr Type type() const {
    if (is_number()) {
      return Type::number;
    }
    return tag() >= first_entity_tag ? Type::entity : static_cast<Type>(tag());
  }
  [[nodiscard]] constexpr bool is_number() const { return bits_ >= first_number; }
  [[nodiscard]] constexpr bool is_list() const { return tag() == static_cast<std::uint32_t>(Type::list); }
  [[nodiscard]] constexpr bool present() const { return bits_ != 0; }

  // Each of these expects its own type. An absent value reads as "none", or as false.
  [[nodiscard]] constexpr double number() const { return std::bit_cast<double>(bits_ - first_number); }
  [[nodiscard]] constexpr bool truth() const { return payload() != 0; }
  [[nodiscard]] constexpr Symbol text() const { return Symbol{payload()}; }
  [[nodiscard]] constexpr EventId event() const { return EventId{payload()}; }
  [[nodiscard]] constexpr Date date() const { return Date{static_cast<std::int32_t>(payload() ^ sign)}; }
  [[nodiscard]] constexpr Entity entity() const {
    return present() ? Entity{static_cast<EntityType>(tag() - first_entity_tag), payload()} : Entity{};
  }

  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }
  [[nodiscard]] constexpr std::uint32_t tag() const { return static_cast<std::uint32_t>(bits_ >> 32U); }
  [[nodiscard]] constexpr std::uint32_t payload() const { return static_cast<std::uint32_t>(bits_); }

  constexpr bool operator==(const Value&) const = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Value value) {  // NOLINT(readability-identifier-naming): Abseil's hook
    return Hash::combine(std::move(hash), value.bits_);
  }

 private:
  static constexpr std::uint64_t first_number = std::uint64_t{1} << 51U;
  static constexpr std::uint64_t exponent = std::uint64_t{0x7FF} << 52U;
  static constexpr std::uint32_t sign = std::uint32_t{1} << 31U;  // Flipped, so that payloads sort as dates do.

  static constexpr Value tagged(Type type, std::uint32_t payload) {
    return from_parts(static_cast<std::uint32_t>(type), payload);
  }

  std::uint64_t bits_ = 0;
};

}  // namespace hearsay
