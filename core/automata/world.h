#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/automata/problems.h"
#include "core/automata/syntax.h"
#include "core/expr/code.h"
#include "core/expr/lists.h"
#include "core/log/catalog.h"
#include "core/log/dice.h"

// A world, checked and ready to run. Inheritance is spelled out: each entity has its own properties and rules.
namespace hearsay::automata {

using BeingId = Id<struct BeingTag>;  ///< An entity, by its place in the file.
using PropertyId = Id<struct PropertyTag>;
/// What every property holds at one moment.
using Values = Table<PropertyId, Value>;

struct Being {
  std::string name;
  std::vector<std::string> ancestors;  ///< Nearest first.
};

struct Property {
  BeingId owner;
  std::string name;
  Value initial;  ///< Its type is the property's for good.
};

/// The functions that worlds add to the shared grammar.
enum class Verb : std::uint8_t { chance, roll, pick, first, with, without };

struct Formula {
  expr::Code code;
  std::vector<PropertyId> reads;  ///< All that it may read, sorted.
  std::size_t offset = 0;
};

struct Plan;

struct Rule {
  PropertyId target;
  Formula formula;             ///< The new value, or the options of a choice.
  Key key;                     ///< For its dice. It follows from names, so other rules do not disturb it.
  std::unique_ptr<Plan> plan;  ///< Only for a choice.
};

/// The part of the world that an agent runs in its head, as it believes it to be.
struct Plan {
  Formula objective;
  Horizon horizon;
  /// The rules from one choice to the next, less those that bear on neither the options nor the objective.
  std::vector<const Rule*> round;
  /// What a round reads before it changes it. The agent takes the `known` from the real world, and supposes
  /// that the `unknown` have their first values.
  std::vector<PropertyId> known;
  std::vector<PropertyId> unknown;
  /// Those of both that a round may also change: all that can set one imagined state apart from another.
  std::vector<PropertyId> carried;
};

/// A writer's sentence for the changes of a property, or for those to one value.
struct Sentence {
  std::string property;
  Value value;
  std::string text;
};

struct World {
  static constexpr std::size_t property_limit = 20'000;
  static constexpr std::size_t list_length_limit = 1'000;
  static constexpr std::size_t list_text_limit = 100'000;  ///< In bytes, as the log spells one list.
  static constexpr std::size_t list_memory_limit = std::size_t{512} << 20U;

  SourceFile file;
  Symbols* symbols = nullptr;
  expr::Lists lists;
  std::size_t list_text_bytes = 0;  ///< What spelling its lists has added to `symbols`.
  Table<BeingId, Being> beings;
  Table<PropertyId, Property> properties;
  std::vector<Rule> rules;  ///< In the order that they run.
  std::deque<Rule> imagined_rules;
  std::vector<Sentence> sentences;

  [[nodiscard]] Values initial_values() const;
  [[nodiscard]] bool has_too_many_lists() const { return lists.bytes() + list_text_bytes > list_memory_limit; }
  /// "fisherman.action"
  [[nodiscard]] std::string name_of(PropertyId property) const;
  /// Throws for a name that is no property's.
  [[nodiscard]] PropertyId property_named(std::string_view name) const;
  [[nodiscard]] expr::Source source() const { return {file.name, file.text}; }
};

struct CheckedWorld {
  std::unique_ptr<World> world;  ///< Null if any problem is an error.
  std::vector<Problem> problems;
};

/// Reads a world, with all that is wrong with it. Its text goes into `symbols`, which must outlive it.
CheckedWorld check_world(SourceFile file, Symbols& symbols);
/// The same, but throws one `Error` that lists every error.
std::unique_ptr<World> load_world(SourceFile file, Symbols& symbols);

}  // namespace hearsay::automata
