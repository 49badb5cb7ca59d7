#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/history.h"

// Events as other programs read them. Each writer appends to a buffer, and keeps nothing per event.
namespace hearsay::curate {

/// An event as one flat JSON object, which `import` reads back.
class JsonRecords {
 public:
  explicit JsonRecords(const History& history);

  void append(const Event& event, std::string& out);
  void append(Value value, std::string& out);
  /// A field of the event: one value, or an array.
  void append_field(const Event& event, std::size_t field, std::string& out);
  /// A field as the text of one cell: a list in JSON, and anything else bare.
  std::string plain_field(const Event& event, std::size_t field);

 private:
  struct Keys {
    std::string kind;                 // `,"kind":"hire"`
    std::vector<std::string> fields;  // `,"person":`
  };

  void append_time(Time time, std::string& out);
  void append_text(Symbol text, std::string& out);

  const History* history_;
  Table<KindId, Keys> keys_;
  Table<Symbol, std::string> texts_;        // Each is quoted when it is first met.
  std::vector<std::string> type_openings_;  // `"person:`
  Time time_;
  std::string time_members_;
};

/// Events as the rows of one table, with a column for every field of the given kinds.
class CsvRecords {
 public:
  CsvRecords(const History& history, std::span<const KindId> kinds);

  [[nodiscard]] std::string header() const;
  /// Appends a row and its line break.
  void append(const Event& event, std::string& out);

 private:
  struct Placement {
    std::size_t column = 0;
    std::size_t field = 0;
  };

  void append_cell(const Event& event, std::size_t field, std::string& out);

  const History* history_;
  JsonRecords json_;
  Date date_;  // Of the last event, which the next mostly shares.
  std::string spelled_date_;
  std::string list_;  // Kept for its room.
  std::vector<std::string> columns_;
  Table<KindId, std::vector<Placement>> placements_;  // From left to right.
};

/// Text as a CSV cell. What a spreadsheet would run as a formula gets a leading apostrophe.
void append_csv_text(std::string_view text, std::string& out);
/// A row and its line break. A cell that is a number stays one.
std::string csv_row(std::span<const std::string> cells);

}  // namespace hearsay::curate
