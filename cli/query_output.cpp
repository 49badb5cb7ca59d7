#include "cli/query_output.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/records.h"
#include "query/english.h"
#include "query/json_string.h"
#include "query/showcase.h"

namespace hearsay::cli {
namespace {

/// Prints rows for people: as sentences if the query tells them, and otherwise as a table.
class TextRows {
 public:
  TextRows(const sift::Query& query, const Console& console) : query_(&query), console_(&console), header_{"#"} {
    header_.insert(header_.end(), query.columns().begin(), query.columns().end());
  }

  void add(const sift::Row& row) {
    constexpr std::size_t rows_aligned_together = 10'000;
    if (query_->tells()) {
      return tell(row);
    }
    std::vector<std::string>& cells = table_.emplace_back(1, std::to_string(row.number));
    for (const sift::Cell& cell : row.cells) {
      cells.push_back(query_->to_words(cell, row));
    }
    if (row.surprise) {
      header_.resize(header_.empty() ? 0 : cells.size() + 1, "rare");
      cells.push_back(fmt::format("{}", fmt::join(row.rare, "; ")));
    }
    if (table_.size() == rows_aligned_together) {
      flush();
    }
  }

  void flush() {
    if (!table_.empty()) {
      print_table(*console_, std::exchange(header_, {}), std::exchange(table_, {}));
    }
  }

 private:
  void tell(const sift::Row& row) const {
    const std::string number = fmt::format("{:>3}  ", row.number);
    const std::string told = sift::row_in_words(*query_, row);
    const std::string lines = wrapped(*console_, printable(told), number.size());
    console_->out << styled(*console_, Style::faint, number) << (told.empty() ? "\n" : lines.substr(number.size()));
    std::vector<std::string> notes = row.rare;
    for (std::size_t n = 0; n < row.cells.size(); ++n) {
      if (std::string words = query_->to_words(row.cells[n], row);
          !query_->tells_of(n) && is_untold(row.cells[n], words, told)) {
        notes.push_back(query_->columns()[n] + ": " + words);
      }
    }
    if (!notes.empty()) {
      const std::string line = printable(fmt::format("{}", fmt::join(notes, "; ")));
      console_->out << styled(*console_, Style::faint, wrapped(*console_, line, number.size()));
    }
  }

  /// A column that the sentence leaves out. Events and dates are worded otherwise there, so they are not looked for.
  static bool is_untold(const sift::Cell& cell, const std::string& words, const std::string& told) {
    const Type type = std::holds_alternative<Value>(cell) ? std::get<Value>(cell).type() : Type::absent;
    return (type == Type::number || type == Type::entity || type == Type::text) &&
           told.find(spaced(words)) == std::string::npos && told.find(words) == std::string::npos;
  }

  const sift::Query* query_;
  const Console* console_;
  std::vector<std::string> header_;
  Rows table_;
};

std::uint64_t print_text_rows(sift::Query& query, const Console& console, std::optional<std::uint64_t> most_shown) {
  TextRows rows{query, console};
  const auto show = [&](const sift::Row& row) {
    rows.add(row);
    return console.out && row.number != most_shown;
  };
  const std::uint64_t total = most_shown ? query.run_and_count(show) : query.run(show);
  rows.flush();
  if (most_shown && total > *most_shown) {
    console.out << styled(console, Style::faint, fmt::format("… {} rows in all", with_commas(total))) << '\n';
  }
  return total;
}

std::uint64_t print_csv_rows(sift::Query& query, const Console& console) {
  std::vector<std::string> cells = query.columns();
  cells.insert(cells.end(), {"_match", "_events", "_text"});
  cells.resize(cells.size() - (query.tells() ? 0 : 1));
  console.out << curate::csv_row(cells);
  return query.run([&](const sift::Row& row) {
    auto cell = std::ranges::transform(row.cells, cells.begin(), [&](const sift::Cell& one) {
                  return query.to_plain(one);
                }).out;
    *cell++ = std::to_string(row.number);
    *cell++ = query.to_plain(sift::Chain(row.events.begin(), row.events.end()));
    std::fill(cell, cells.end(), row.text);
    return static_cast<bool>(console.out << curate::csv_row(cells));
  });
}

std::uint64_t print_json_rows(sift::Query& query, const Console& console, bool as_array) {
  const std::uint64_t total = query.run([&](const sift::Row& row) {
    const std::string_view before = row.number == 1 ? "[\n" : ",\n";
    return static_cast<bool>(console.out << (as_array ? before : "") << query.to_json(row) << (as_array ? "" : "\n"));
  });
  if (as_array) {
    console.out << (total == 0 ? "[]\n" : "\n]\n");
  }
  return total;
}

}  // namespace

void print_plan(sift::Query& query, sift::Wish wish, Format format, const Console& console) {
  if (format == Format::text) {
    print_lines(console.out, wish == sift::Wish::analyze ? query.analyze() : query.explain());
    return;
  }
  Rows table{{"rows", "depth", "step", "clauses"}};
  std::vector<std::string> objects;
  for (const auto& [rows, depth, step, clauses] : query.plan(wish)) {
    table.push_back({rows ? std::to_string(*rows) : "", std::to_string(depth), step, clauses});
    objects.push_back(fmt::format(R"({{"rows":{},"depth":{},"step":{},"clauses":{}}})", rows ? table.back()[0] : "null",
                                  depth, json_string(step), json_string(clauses)));
  }
  format == Format::csv ? print_csv(console, table) : print_objects(console, format, objects);
}

void print_rows(sift::Query& query, const Arguments& arguments, const Console& console,
                std::optional<std::uint64_t> most_shown) {
  const Format format = format_of(arguments);
  if (query.wish() != sift::Wish::rows) {
    return print_plan(query, query.wish(), format, console);
  }
  std::uint64_t total = 0;
  if (format == Format::text) {
    total = print_text_rows(query, console, most_shown);
  } else {
    total = format == Format::csv ? print_csv_rows(query, console)
                                  : print_json_rows(query, console, format == Format::json);
  }
  if (total == 0) {
    print_lines(console.err, query.why_empty());
  }
}

}  // namespace hearsay::cli
