#pragma once

#include <absl/container/flat_hash_map.h>

#include <array>
#include <initializer_list>
#include <optional>
#include <vector>

#include "core/log/setting.h"
#include "core/minds/minds.h"

namespace hearsay {

/// The sentences of the kinds and facts of minds, and the default tuning. A setting adds them to its own.
std::vector<SourceFile> minds_files();

}  // namespace hearsay

// What a setting's catalog says of minds, and how questions about them are answered.
namespace hearsay::minds {

/// Adds every kind and fact of minds. `people` is the type of entity that has one.
void declare(Catalog& catalog, EntityType people);

/// The spells of `believes`, `conviction`, `knows` or `misattributes`, for a setting's own `trace`.
/// Nothing for any other fact, such as `truth`, which only the setting can tell.
std::optional<SpellTable> trace(const FactRequest& request, const Past& past, Endings endings);

/// Gathers the spells that a request asks for, of a fact in which some keys have one row at a time.
class SpellBook {
 public:
  using Keys = std::array<Value, 4>;
  /// More than any question that can be answered in memory has needed.
  static constexpr std::size_t most_spells = 30'000'000;

  SpellBook(const FactRequest& request, const Fact& fact);

  /// Ends the spell that the keys have, unless it is of this very row, and starts one of the row.
  void set(const Keys& keys, std::initializer_list<Value> row, EventId event);
  void end(const Keys& keys, EventId event);
  /// Starts a spell that nothing will end.
  void add(std::initializer_list<Value> row, EventId event);
  [[nodiscard]] SpellTable take() { return std::move(table_); }

 private:
  [[nodiscard]] bool wants(std::span<const Value> row) const;

  std::string name_;
  std::vector<Value> wanted_;
  SpellTable table_;
  absl::flat_hash_map<Keys, std::size_t> open_;
};

}  // namespace hearsay::minds
