#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace hearsay {

/// A serial number of one sort of thing. Ids count from 1 and are never reused; 0 is "none".
template <class Tag>
struct Id {
  std::uint32_t number = 0;

  static constexpr Id from_index(std::size_t index) { return Id{static_cast<std::uint32_t>(index + 1)}; }
  [[nodiscard]] constexpr std::size_t index() const { return number - 1; }
  [[nodiscard]] constexpr Id next() const { return Id{number + 1}; }
  [[nodiscard]] constexpr Id previous() const { return Id{number - 1}; }
  constexpr explicit operator bool() const { return number != 0; }
  constexpr auto operator<=>(const Id&) const = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {  // NOLINT(readability-identifier-naming): Abseil's hook
    return Hash::combine(std::move(hash), id.number);
  }
};

using EventId = Id<struct EventTag>;  ///< A position in the log.
using KindId = Id<struct KindTag>;
using FactId = Id<struct FactTag>;
using Symbol = Id<struct SymbolTag>;  ///< A piece of text in a history's `Symbols`.

/// Later than every event that a log can hold.
inline constexpr EventId end_of_time{UINT32_MAX};

/// The code under which a history's catalog names a type of entity.
enum class EntityType : std::uint16_t {};

/// The tag of an id that events can refer to. Codes are distinct within a setting:
///
///     struct PersonTag { static constexpr EntityType type{1}; static constexpr std::string_view name = "person"; };
///     using PersonId = Id<PersonTag>;
template <class Tag>
concept EntityTag = requires {
  { Tag::type } -> std::convertible_to<EntityType>;
  { Tag::name } -> std::convertible_to<std::string_view>;
};

/// An entity of any type, such as `person:12`. Type 0 is "none", since an import may count from 0.
struct Entity {
  EntityType type{};
  std::uint32_t number = 0;

  constexpr Entity() = default;
  constexpr Entity(EntityType its_type, std::uint32_t its_number) : type(its_type), number(its_number) {}
  template <EntityTag Tag>
  constexpr Entity(Id<Tag> id) : type(id ? Tag::type : EntityType{}), number(id.number) {}

  /// None when the entity is of another type.
  template <EntityTag Tag>
  [[nodiscard]] constexpr Id<Tag> as() const {
    return Id<Tag>{type == Tag::type ? number : 0};
  }
  constexpr explicit operator bool() const { return type != EntityType{}; }
  constexpr auto operator<=>(const Entity&) const = default;
};

/// A dense array under a typed id.
template <class IdType, class Row>
class Table {
 public:
  [[nodiscard]] Row& operator[](IdType id) { return rows_[id.index()]; }
  [[nodiscard]] const Row& operator[](IdType id) const { return rows_[id.index()]; }
  [[nodiscard]] bool has(IdType id) const { return id && id.number <= rows_.size(); }
  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] IdType next_id() const { return IdType::from_index(rows_.size()); }
  [[nodiscard]] auto ids() const {
    return std::views::iota(std::size_t{0}, rows_.size()) | std::views::transform(IdType::from_index);
  }

  IdType add(Row row) {
    rows_.push_back(std::move(row));
    return IdType::from_index(rows_.size() - 1);
  }
  /// The row of `id`, after adding default rows up to it.
  Row& grow_to(IdType id) {
    if (id.number > rows_.size()) {
      rows_.resize(id.number);
    }
    return rows_[id.index()];
  }

  [[nodiscard]] auto begin() { return rows_.begin(); }
  [[nodiscard]] auto end() { return rows_.end(); }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }
  [[nodiscard]] auto fields() { return std::tie(rows_); }
  [[nodiscard]] auto fields() const { return std::tie(rows_); }

 private:
  std::vector<Row> rows_;
};

}  // namespace hearsay
