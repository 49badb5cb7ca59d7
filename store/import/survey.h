#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/log/catalog.h"
#include "store/import/column_type.h"
#include "store/import/dates.h"
#include "store/import/record.h"
#include "store/import/source_ids.h"
#include "store/import/spool.h"

namespace hearsay::importing {

/// The columns that records of one sort have values in, in the order that they first appear.
class Shape {
 public:
  struct Member {
    ColumnId column;
    bool is_list = false;
    bool is_grouped = false;
    bool in_step = true;  ///< Whether it has always been as long as the other lists of its group.
  };

  /// Adds the column if it is new.
  Member& include(ColumnId column, std::size_t line);
  void include(const Shape& other);
  void exclude(ColumnId column);
  /// For a column that it has.
  [[nodiscard]] std::size_t position(ColumnId column) const { return positions_[column] - 1; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

 private:
  std::vector<Member> members_;
  Table<ColumnId, std::uint16_t> positions_;  // From 1.
};

struct KindShape {
  std::string name;
  KindId extends;
  std::size_t ancestors = 0;
  Shape shape;  ///< After the survey, the same throughout a family of kinds.
};

/// The first pass: it checks each record, and learns what the whole file holds.
class Survey {
 public:
  /// `grouped` names the lists that match by position, where they are always as long as each other.
  Survey(const Columns& columns, const Options& options, NumberStyle style, std::vector<std::string> grouped);

  Heading note(const Record& record);
  /// Throws if the records, taken together, make no history.
  void finish();

  [[nodiscard]] const Table<KindId, KindShape>& kinds() const { return kinds_; }
  [[nodiscard]] const Shape& attributes() const { return attributes_; }
  [[nodiscard]] Reading reading(ColumnId column) const;
  [[nodiscard]] const IdCensus& ids() const { return ids_; }
  /// Not where they are the very ids that the events will get, and the file has a `source_id` too, as an export of an
  /// import does.
  [[nodiscard]] bool keeps_ids() const;
  [[nodiscard]] Clock clock() const { return dates_.first_with != 0 ? Clock::calendar : Clock::steps; }
  [[nodiscard]] bool has_steps() const { return steps_.first_with != 0; }
  [[nodiscard]] bool has_times_of_day() const { return has_times_of_day_; }
  [[nodiscard]] std::uint64_t event_count() const { return event_count_; }
  [[nodiscard]] std::uint64_t entity_record_count() const { return entity_record_count_; }

 private:
  /// The first lines on which an event has, and lacks, something.
  struct Presence {
    std::size_t first_with = 0;
    std::size_t first_without = 0;

    void note(bool present, std::size_t line);
    void require_all_or_none(std::string_view what) const;
  };

  Heading note_event(const Record& record, const Cell& kind);
  void note_id(const Record& record, Rank rank);
  Heading note_entity(const Record& record);
  KindId kind_of(const Record& record, std::string_view name);
  KindId add_kind(std::string_view name, KindId parent, std::size_t line);
  void share_fields_in_families();
  Rank rank_of(const Record& record);
  void note_value(const Cell& cell, Shape& shape, std::size_t line);
  void note_group(const Record& record, Shape& shape) const;
  /// The one value of a column with a meaning of its own, if the record has any.
  [[nodiscard]] const Cell* only(const Record& record, ColumnId column) const;

  const Columns* columns_;
  NumberStyle style_;
  DateReader date_reader_;
  std::vector<std::string> grouped_;
  Table<KindId, KindShape> kinds_;
  absl::flat_hash_map<std::string, KindId> kinds_by_name_;
  Shape attributes_;
  Table<ColumnId, ColumnType> types_;
  IdCensus ids_;
  bool ids_are_places_ = true;
  Rank last_rank_{.date = Date{INT32_MIN}};
  Presence dates_;
  Presence steps_;
  bool has_times_of_day_ = false;
  std::uint64_t event_count_ = 0;
  std::uint64_t entity_record_count_ = 0;
};

}  // namespace hearsay::importing
