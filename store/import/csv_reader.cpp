#include <csv.h>
#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <span>

#include "store/import/readers.h"

namespace hearsay::importing {
namespace {

constexpr std::string_view csv_separators = ",;\t|";
constexpr std::size_t max_title_lines = 50;
constexpr const char* quoting_hint = R"(put a cell that has a quote in quotes, and double its own: "5"" tall")";

Error row_too_large(std::size_t line) { return record_too_large(line, "is a closing quote missing?"); }

/// libcsv, with its rows gathered and handed over afterwards, so that no exception passes through C.
class CsvRows {
 public:
  using Sink = std::function<void(std::span<const std::string_view> cells, std::size_t line)>;

  CsvRows(char separator, LineCounter lines, Sink take)
      : lines_(lines), row_line_(lines.line()), take_(std::move(take)) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, std::size_t{1} << 16U);
  }
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;
  ~CsvRows() { csv_free(&parser_); }

  // Each gives false at a misplaced quote.
  bool feed(std::string_view text) {
    const bool whole = csv_parse(&parser_, text.data(), text.size(), end_cell, end_row, this) == text.size();
    bytes_in_row_ = rows_.empty() ? bytes_in_row_ + text.size() : 0;
    hand_over();
    return whole;
  }
  bool finish() {
    const bool whole = csv_fini(&parser_, end_cell, end_row, this) == 0;
    hand_over();
    return whole;
  }

  /// Where the unfinished row starts, and at least how long it is.
  [[nodiscard]] std::size_t line() const { return row_line_; }
  [[nodiscard]] std::size_t bytes_in_row() const { return bytes_in_row_; }

 private:
  struct Row {
    std::size_t cell_count;
    std::size_t line;
  };

  static void end_cell(void* text, std::size_t length, void* self) {
    auto& rows = *static_cast<CsvRows*>(self);
    rows.text_.append(static_cast<const char*>(text), length);
    rows.lengths_.push_back(length);
  }

  static void end_row(int terminator, void* self) {
    auto& rows = *static_cast<CsvRows*>(self);
    rows.rows_.push_back({rows.lengths_.size() - rows.cells_in_rows_, rows.row_line_});
    rows.lines_.pass(std::string_view{rows.text_}.substr(rows.bytes_in_rows_));
    rows.lines_.pass(static_cast<char>(terminator));
    rows.row_line_ = rows.lines_.line();
    rows.cells_in_rows_ = rows.lengths_.size();
    rows.bytes_in_rows_ = rows.text_.size();
  }

  void hand_over() {
    const bool all_valid = simdjson::validate_utf8(text_.data(), bytes_in_rows_);
    const char* start = text_.data();
    auto length = lengths_.begin();
    for (const Row& row : rows_) {
      const char* const row_start = start;
      cells_.resize(row.cell_count);
      for (std::string_view& cell : cells_) {
        cell = {start, *length};
        start += *length++;
        if (!all_valid && !simdjson::validate_utf8(cell.data(), cell.size())) {
          throw error_at(row.line, "this row is not UTF-8", save_as_utf8);
        }
      }
      if (start - row_start + row.cell_count > max_record_bytes + 1) {
        throw row_too_large(row.line);
      }
      take_(cells_, row.line);
    }
    rows_.clear();
    lengths_.erase(lengths_.begin(), length);
    text_.erase(0, bytes_in_rows_);
    cells_in_rows_ = bytes_in_rows_ = 0;
  }

  csv_parser parser_{};
  LineCounter lines_;
  std::size_t row_line_;
  Sink take_;
  std::string text_;                  // Of all the gathered cells, end to end.
  std::vector<std::size_t> lengths_;  // Of each.
  std::vector<Row> rows_;
  std::size_t cells_in_rows_ = 0;  // Those after these belong to the unfinished row.
  std::size_t bytes_in_rows_ = 0;
  std::size_t bytes_in_row_ = 0;
  std::vector<std::string_view> cells_;
};

/// Takes the first row as the header, and turns each other into a record.
class RowReader {
 public:
  RowReader(Columns& columns, const RecordSink& take) : columns_(&columns), take_(&take) {}

  void read(std::span<const std::string_view> cells, std::size_t line) {
    if (header_.empty()) {
      read_header(cells, line);
      return;
    }
    if (std::ranges::equal(cells, header_)) {  // As where two files were joined.
      return;
    }
    record_.line = line;
    record_.cells.clear();
    for (std::size_t position = 0; position < cells.size(); ++position) {
      if (!cells[position].empty()) {
        add_cell(column_at(position, cells.size()), cells[position]);
      }
    }
    if (!record_.cells.empty()) {
      (*take_)(record_);
    }
  }

 private:
  void read_header(std::span<const std::string_view> cells, std::size_t line) {
    header_.assign(cells.begin(), cells.end());
    Table<ColumnId, std::uint8_t> uses;
    for (const std::string_view name : cells) {
      const ColumnId column = name.empty() ? ColumnId{} : columns_->of_key(name, line);
      if (column && ++uses.grow_to(column) > 1) {
        throw error_at(line, fmt::format("two columns are named '{}'", (*columns_)[column]), "rename one of them");
      }
      order_.push_back(column);
    }
    columns_->check_renamings();
  }

  ColumnId column_at(std::size_t position, std::size_t cell_count) {
    if (position >= order_.size()) {
      throw error_at(record_.line,
                     fmt::format("this row has {} cells, but the header has {}", cell_count, order_.size()),
                     "put a cell that holds the separator in quotes");
    }
    if (!order_[position]) {
      order_[position] = columns_->of_key(fmt::format("column_{}", position + 1), record_.line);
    }
    return order_[position];
  }

  void add_cell(ColumnId column, std::string_view text) {
    if (column != causes_column) {
      Cell& cell = record_.cells.emplace_back();
      cell.column = column;
      cell.form = Form::bare;
      cell.text = text;
      return;
    }
    while (!text.empty()) {
      const std::string_view cause = text.substr(0, text.find(' '));
      text.remove_prefix(std::min(text.size(), cause.size() + 1));
      if (!cause.empty()) {
        add_cause(cause);
      }
    }
  }

  /// `12`, or `12:motive`.
  void add_cause(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::optional<Role> role =
        colon == std::string_view::npos ? std::nullopt : role_named(text.substr(colon + 1));
    record_.cells.push_back({.column = causes_column,
                             .form = Form::bare,
                             .in_list = true,
                             .role = role.value_or(Role::trigger),
                             .text = role ? text.substr(0, colon) : text});
  }

  Columns* columns_;
  const RecordSink* take_;
  std::vector<std::string> header_;
  std::vector<ColumnId> order_;  // None for a column with no name, until it has a value.
  Record record_;
};

std::vector<std::string> cells_of_line(std::string_view text, char separator, LineCounter lines) {
  std::vector<std::string> all;
  CsvRows rows{separator, lines, [&](auto cells, std::size_t) {
                 std::ranges::for_each(cells.first(std::min(cells.size(), max_columns + 1)),
                                       [&](std::string_view cell) { all.emplace_back(cell); });
               }};
  return rows.feed(text) && rows.finish() ? all : std::vector<std::string>{};
}

/// The line that starts at an offset in the window, which is lengthened to hold it, but not much past the largest
/// record.
std::string_view line_at(Input& input, std::size_t offset) {
  std::size_t end = offset;
  do {
    end = std::min(input.window().find_first_of("\r\n", end), input.window().size());
  } while (end + 1 >= input.window().size() && end <= max_record_bytes && input.extend());
  return input.window().substr(offset, end - offset);
}

}  // namespace

CsvLayout find_csv_layout(Input& input, const Columns& columns) {
  const auto heads_records = [&](const std::string& key) {
    const std::string name = columns.name_for(key);
    return name == columns[kind_column] || name == columns[entity_column];
  };
  std::vector<std::string> widest;
  std::size_t widest_line = 1;
  LineCounter lines;
  for (std::size_t offset = 0; offset < input.window().size() && lines.line() <= max_title_lines + 1;) {
    const std::string_view line = line_at(input, offset);
    for (const char separator : csv_separators) {
      std::vector<std::string> cells = cells_of_line(line, separator, lines);
      if (std::ranges::any_of(cells, heads_records)) {
        return {separator, offset};
      }
      if (cells.size() > widest.size()) {
        widest = std::move(cells);
        widest_line = lines.line();
      }
    }
    lines.pass(input.window().substr(offset, line.size() + 1));
    offset += line.size() + 1;
  }
  widest.resize(std::min<std::size_t>(widest.size(), 20));
  throw error_at(widest_line, fmt::format("no column is named 'kind' among: {:.400}", fmt::join(widest, ", ")),
                 fmt::format("say which holds the kind of event, with --map kind=COLUMN; at most {} lines may stand "
                             "above the header, and JSON must start with {{ or [",
                             max_title_lines));
}

void read_csv(Input& input, CsvLayout layout, Columns& columns, const RecordSink& take) {
  LineCounter lines;
  lines.pass(input.window().substr(0, layout.header_offset));
  input.consume(layout.header_offset);

  RowReader reader{columns, take};
  CsvRows rows{layout.separator, lines, [&](auto cells, std::size_t line) { reader.read(cells, line); }};
  do {
    if (!rows.feed(input.window())) {
      throw error_at(rows.line(), "a quote is out of place in this row", quoting_hint);
    }
    if (rows.bytes_in_row() > max_record_bytes) {
      throw row_too_large(rows.line());
    }
    input.consume(input.window().size());
  } while (input.extend());
  if (!rows.finish()) {
    throw error_at(rows.line(), "a quote in this row is never closed", quoting_hint);
  }
}

}  // namespace hearsay::importing
