#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/event.h"
#include "core/log/ids.h"
#include "core/log/value.h"

namespace hearsay {

/// The types that a field may hold. Most hold one; a claim's value, or an imported field, may hold several.
struct Types {
  std::uint32_t mask = 0;

  static constexpr Types only(Type type) { return {1U << static_cast<unsigned>(type)}; }
  [[nodiscard]] constexpr bool has(Type type) const { return (mask & only(type).mask) != 0; }
  constexpr Types operator|(Types other) const { return {mask | other.mask}; }
  constexpr Types operator&(Types other) const { return {mask & other.mask}; }
  constexpr bool operator==(const Types&) const = default;
};

/// A field of a kind, or a parameter of a fact.
struct Field {
  std::string name;
  Types types;
  std::vector<EntityType> entity_types;  ///< Empty for any.
  bool is_list = false;
  bool is_grouped = false;  ///< The grouped lists of an event are as long as each other, and match by position.

  bool operator==(const Field&) const = default;
};

/// The sentence to use when a field has some value.
struct SentenceVariant {
  /// Among claims, the value that stands for any other.
  static constexpr std::string_view any_value = "*";

  std::string field;
  std::string value;
  std::string sentence;
};

struct Kind {
  /// The tag of kinds too common to list unless someone asks for them.
  static constexpr std::string_view routine_tag = "routine";

  std::string name;
  KindId extends;  ///< Its fields come first, and an event of this kind is also one of that.
  std::vector<Field> fields;
  std::vector<Role> required_roles;
  /// The fields whose values identify the decision. A kind can be prevented if it has any.
  std::vector<std::string> parties;

  // From content. A kind starts with those of the kind that it extends.
  std::vector<std::string> tags;
  double importance = 0.5;  ///< From 0, small talk, to 1, the turn of a life.
  std::string description;
  std::string sentence;
  std::vector<SentenceVariant> variants;

  [[nodiscard]] std::optional<std::size_t> find_field(std::string_view field) const;
  [[nodiscard]] bool has_tag(std::string_view tag) const;
};

enum class FactShape : std::uint8_t {
  relation,   ///< Holds for spells: `friend(a, b)`.
  valued,     ///< Holds for spells, with one last argument at a time: `lives_at(p, home)`.
  gauge,      ///< Has a value at a date, and no spells: `charge(a, b, value)`.
  attribute,  ///< One entity's value at a date: `?p.name`.
  age,        ///< An attribute that, while it holds a date, reads as the whole years since.
};

/// Something that a setting shows of its state.
struct Fact {
  std::string name;
  FactShape shape = FactShape::relation;
  std::vector<Field> parameters;
  /// Too large to keep beside the log: `Setting::trace` folds it when a question needs it.
  bool on_demand = false;

  // From content.
  std::string description;
  std::string sentence;

  [[nodiscard]] bool is_attribute() const { return shape == FactShape::attribute || shape == FactShape::age; }
  [[nodiscard]] bool has_spells() const { return shape == FactShape::relation || shape == FactShape::valued; }
};

enum class Clock : std::uint8_t { calendar, steps };

/// A file of content: TOML, Sift, or whatever else a setting reads.
struct SourceFile {
  std::string name;
  std::string text;
};

/// A history's description of itself. It only grows, so an id keeps its meaning across forks.
class Catalog {
 public:
  Clock clock = Clock::calendar;
  std::vector<SourceFile> patterns;  ///< The stock patterns, in Sift.
  /// Which fact plays a part that neutral views need, such as "population", "parent" or "spouse".
  std::map<std::string, std::string, std::less<>> views;
  /// How each claim reads after its subject, such as "had {} hair". The `field` is a facet, by which they are sorted.
  std::vector<SentenceVariant> claims;

  // Adding a name again gives the id that it already has.
  KindId add_kind(Kind kind);
  /// Adds a kind that has the fields of `parent`, then `extra_fields`.
  KindId extend_kind(KindId parent, std::string name, std::vector<Field> extra_fields = {});
  /// An attribute that is added again for another type of entity gains that type.
  FactId add_fact(Fact fact);
  EntityType add_entity_type(std::string_view name);
  void add_entity_type(std::string_view name, EntityType code);
  template <EntityTag Tag>
  void add_entity_type() {
    add_entity_type(Tag::name, Tag::type);
  }

  [[nodiscard]] const Table<KindId, Kind>& kinds() const { return kinds_; }
  [[nodiscard]] const Table<FactId, Fact>& facts() const { return facts_; }
  [[nodiscard]] const std::map<EntityType, std::string>& entity_types() const { return entity_types_; }
  [[nodiscard]] const Kind& operator[](KindId kind) const { return kinds_[kind]; }
  [[nodiscard]] const Fact& operator[](FactId fact) const { return facts_[fact]; }
  [[nodiscard]] Kind& operator[](KindId kind) { return kinds_[kind]; }
  [[nodiscard]] Fact& operator[](FactId fact) { return facts_[fact]; }

  // Each gives "none" for an unknown name.
  [[nodiscard]] KindId find_kind(std::string_view name) const;
  [[nodiscard]] FactId find_fact(std::string_view name) const;
  [[nodiscard]] FactId find_attribute(std::string_view name) const;
  [[nodiscard]] FactId find_view(std::string_view part) const;
  [[nodiscard]] EntityType find_entity_type(std::string_view name) const;

  [[nodiscard]] bool is_a(KindId kind, KindId ancestor) const;
  /// The kind itself, and all that extend it.
  [[nodiscard]] std::vector<KindId> family_of(KindId ancestor) const;

 private:
  Table<KindId, Kind> kinds_;
  Table<FactId, Fact> facts_;
  std::map<std::string, KindId, std::less<>> kinds_by_name_;
  std::map<std::string, FactId, std::less<>> facts_by_name_;
  std::map<std::string, FactId, std::less<>> attributes_by_name_;
  std::map<EntityType, std::string> entity_types_;
};

/// The names of kinds, facts or fields, as candidates for `unknown_name`.
template <class Range>
std::vector<std::string> names_in(const Range& named) {
  std::vector<std::string> names;
  for (const auto& one : named) {
    names.emplace_back(one.name);
  }
  return names;
}

}  // namespace hearsay
