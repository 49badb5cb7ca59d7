#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/log/event.h"
#include "core/log/ledger.h"
#include "store/import/entities.h"
#include "store/import/pack.h"
#include "store/import/source_ids.h"
#include "store/import/spool.h"
#include "store/import/survey.h"
#include "store/writer.h"

namespace hearsay::importing {

/// The second pass: it writes the sorted records as events and attributes.
class Transcriber {
 public:
  /// Declares what the survey found in the writer's catalog. The spool is read again only to explain an error, or
  /// to find the numbers that no entity has.
  Transcriber(Writer& writer, const Survey& survey, const Columns& columns, const FieldRules& rules,
              const Spool& spool);

  void write(const Heading& heading, const Record& record);
  /// Completes the history.
  void finish();

 private:
  /// How one column's cells become values.
  struct Meaning {
    Reading reading = Reading::text;
    EntityType entity_type{};
    bool holds_events = false;
    bool is_source = false;  ///< Beside grouped claims, it holds the events that they came from.
  };

  void write_event(const Heading& heading, const Record& record);
  void write_entity(const Record& record);
  void set_field(Field& field, std::size_t position, std::span<const Cell> cells);
  void set_attribute(FactId fact, Entity entity, Value value);
  /// Declares the attribute if it is new.
  void set_attribute(std::string_view name, Entity entity, Value value);
  void add_cause(const Cell& cell);
  void register_id(const Cell& cell);
  void hand_over_attributes();

  Value value_of(const Cell& cell);
  Value value_of_text(const Cell& cell, Reading reading);
  Value entity_in(const Cell& cell, EntityType type);
  /// None for text that is not shaped like a reference.
  Entity entity_referred_to(std::string_view text);
  [[nodiscard]] Entities::NumberSet gather_entity_numbers() const;
  Entity entity_named(std::string_view name, EntityType type);
  /// What identifies an event in the file, so that 12 and "12" are the same.
  Value id_in(const Cell& cell);
  EventId earlier_event(const Cell& cell, std::string_view what);
  /// The first line, in sorted order, of an event with this id. Zero if there is none.
  std::size_t line_with_id(Value id);

  Writer* writer_;
  Catalog* catalog_;
  Symbols* symbols_;
  const Survey* survey_;
  const Spool* spool_;
  Table<ColumnId, FactId> facts_;
  Table<ColumnId, Meaning> meanings_;
  Entities entities_;
  absl::flat_hash_map<Symbol, Entity> renumbered_;      // By a reference whose number is too large.
  std::optional<Entities::NumberSet> numbers_in_file_;  // Gathered when the first of those is met.
  SourceIds ids_;
  bool keeps_ids_;
  std::map<FactId, Changes> attributes_;  // Not yet handed to the writer.

  std::size_t line_ = 0;
  EventId last_event_;
  std::optional<Time> last_time_;
  Cells cells_;
  std::vector<Value> members_;
  std::vector<Cause> causes_;
};

}  // namespace hearsay::importing
