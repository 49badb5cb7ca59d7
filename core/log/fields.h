#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "core/log/catalog.h"
#include "core/log/error.h"
#include "core/log/symbols.h"
#include "core/log/value.h"

/// Lists a struct's members, once, for the catalog, the log and snapshots.
#define HEARSAY_FIELDS(...)                                     \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  [[nodiscard]] auto fields() { return std::tie(__VA_ARGS__); } \
  [[nodiscard]] auto fields() const { return std::tie(__VA_ARGS__); }

namespace hearsay {

/// How a C++ type is kept in a field.
template <class T>
struct Codec;

template <Type Stored>
struct CodecOf {
  static Field field() { return {.types = Types::only(Stored)}; }
};

template <>
struct Codec<Value> {
  static Field field() {
    return {.types = Types::only(Type::truth) | Types::only(Type::text) | Types::only(Type::number) |
                     Types::only(Type::entity)};
  }
  static Value encode(Value value) { return value; }
  static Value decode(Value value) { return value; }
};

template <>
struct Codec<bool> : CodecOf<Type::truth> {
  static Value encode(bool truth) { return Value::of_truth(truth); }
  static bool decode(Value value) { return value.truth(); }
};

/// Whole numbers pack far smaller than fractions do, so events prefer them.
template <class Number>
  requires std::is_arithmetic_v<Number>
struct Codec<Number> : CodecOf<Type::number> {
  static Value encode(Number number) { return Value::of_number(static_cast<double>(number)); }
  static Number decode(Value value) { return static_cast<Number>(value.number()); }
};

template <>
struct Codec<Symbol> : CodecOf<Type::text> {
  static Value encode(Symbol text) { return text; }
  static Symbol decode(Value value) { return value.text(); }
};

template <>
struct Codec<Date> : CodecOf<Type::date> {
  static Value encode(Date date) { return date; }
  static Date decode(Value value) { return value.date(); }
};

template <>
struct Codec<EventId> : CodecOf<Type::event> {
  static Value encode(EventId event) { return event; }
  static EventId decode(Value value) { return value.event(); }
};

template <>
struct Codec<Entity> : CodecOf<Type::entity> {
  static Value encode(Entity entity) { return entity; }
  static Entity decode(Value value) { return value.entity(); }
};

template <EntityTag Tag>
struct Codec<Id<Tag>> {
  static Field field() { return {.types = Types::only(Type::entity), .entity_types = {Tag::type}}; }
  static Value encode(Id<Tag> id) { return id; }
  static Id<Tag> decode(Value value) { return Id<Tag>{value.payload()}; }
};

template <class T>
struct Codec<std::optional<T>> {
  static Field field() { return Codec<T>::field(); }
  static Value encode(const std::optional<T>& held) { return held ? Codec<T>::encode(*held) : Value{}; }
  static std::optional<T> decode(Value value) {
    return value.present() ? std::optional<T>{Codec<T>::decode(value)} : std::nullopt;
  }
};

/// An enum that the log keeps as text. Beside it stands its names, in order:
///
///     constexpr auto names_of(Shift) { return std::to_array<std::string_view>({"day", "night"}); }
///
/// Each use is a look-up by text, so a very common event holds a `Symbol` instead.
template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional{static_cast<Enum>(found - names.begin())};
}

template <NamedEnum Enum>
struct Codec<Enum> : CodecOf<Type::text> {};

/// A field that holds several values. A short one allocates nothing.
template <class T, bool IsGrouped = false>
class List {
 public:
  List() = default;
  List(std::initializer_list<T> members) {
    for (const T& member : members) {
      push_back(member);
    }
  }

  void push_back(const T& member) { values_.push_back(Codec<T>::encode(member)); }
  void clear() { values_.clear(); }
  [[nodiscard]] T operator[](std::size_t position) const { return Codec<T>::decode(values_[position]); }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  [[nodiscard]] bool empty() const { return values_.empty(); }
  [[nodiscard]] auto members() const { return values() | std::views::transform(Codec<T>::decode); }

  [[nodiscard]] std::span<const Value> values() const { return {values_.data(), values_.size()}; }
  void assign(std::span<const Value> values) { values_.assign(values.begin(), values.end()); }

 private:
  boost::container::small_vector<Value, 16> values_;
};

/// One of an event's lists that match by position, as a claim's facet, value and source do.
template <class T>
using Grouped = List<T, true>;

template <class T, bool IsGrouped>
struct Codec<List<T, IsGrouped>> {
  static Field field() {
    Field list = Codec<T>::field();
    list.is_list = true;
    list.is_grouped = IsGrouped;
    return list;
  }
};

/// A parameter of a fact: `parameter<PersonId>("parent")`.
template <class T>
Field parameter(std::string_view name) {
  Field field = Codec<T>::field();
  field.name = name;
  return field;
}

}  // namespace hearsay
