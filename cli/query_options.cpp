#include "cli/query_options.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/reading.h"
#include "core/log/content.h"
#include "core/log/notation.h"
#include "query/curate/narrator.h"
#include "query/curate/records.h"
#include "query/json_string.h"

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
    const std::string text = wrapped(*console_, printable(row.text), number.size());
    console_->out << styled(*console_, Style::faint, number) << text.substr(std::min(number.size(), text.size() - 1));
    std::vector<std::string> notes = row.rare;
    for (std::size_t n = 0; n < row.cells.size(); ++n) {
      if (std::string words = query_->to_words(row.cells[n], row);
          !query_->tells_of(n) && is_untold(row.cells[n], words, row)) {
        notes.push_back(query_->columns()[n] + ": " + words);
      }
    }
    if (!notes.empty()) {
      const std::string line = printable(fmt::format("{}", fmt::join(notes, "; ")));
      console_->out << styled(*console_, Style::faint, wrapped(*console_, line, number.size()));
    }
  }

  /// A column that the sentence leaves out. Events and dates are worded otherwise there, so they are not looked for.
  static bool is_untold(const sift::Cell& cell, const std::string& words, const sift::Row& row) {
    const Type type = std::holds_alternative<Value>(cell) ? std::get<Value>(cell).type() : Type::absent;
    return (type == Type::number || type == Type::entity || type == Type::text) &&
           row.text.find(spaced(words)) == std::string::npos && row.text.find(words) == std::string::npos;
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

sift::Options query_options(const Arguments& arguments, const Facts& facts) {
  sift::Options options{.limit = arguments.whole(query_limit_option.name, 0, INT64_MAX),
                        .cancel = &Interruption::flag()};
  if (const auto date = arguments.text(query_at_option.name)) {
    options.at = parse_time(*date, facts.catalog().clock, Bound::upper);
  }
  if (const auto entity = arguments.text(query_about_option.name)) {
    options.about = facts.resolve(*entity);
  }
  if (const auto megabytes = arguments.whole(query_memory_option.name, 1)) {
    options.memory_budget = *megabytes << 20U;
  }
  options.threads = threads_of(arguments);
  options.word_event = [&facts, narrator = std::shared_ptr<curate::Narrator>{}](EventId event) mutable {
    narrator = narrator ? narrator : std::make_shared<curate::Narrator>(facts);
    return narrator->clause(facts.history().event(event).view()).text();
  };
  return options;
}

std::optional<SourceFile> program_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text(program_text_option.name);
  const std::optional<std::string> file = arguments.text(program_file_option.name);
  if (text && file) {
    throw Error{"give one query", "-e TEXT or -f FILE"};
  }
  if (file) {
    return read_source_file(*file);
  }
  return text ? std::optional{SourceFile{"", *text}} : std::nullopt;
}

bool names_query(const Arguments& arguments, const sift::Library& library, std::string_view positional) {
  return arguments.has(program_text_option.name) || arguments.has(program_file_option.name) ||
         std::ranges::count(library.patterns(), arguments.text(positional), &sift::Definition::name) > 0;
}

sift::Query prepare_query(const Arguments& arguments, const sift::Library& library, sift::Options options,
                          std::string_view positional) {
  const std::optional<std::string> name = arguments.text(positional);
  const std::optional<SourceFile> program = program_of(arguments);
  if (name.has_value() == program.has_value()) {
    throw Error{"give one query", "a pattern's name, -e TEXT or -f FILE"};
  }
  if (name && (name->find('?') != std::string::npos || name->ends_with(".sift"))) {
    throw Error{"that is no pattern's name", "put -e before the text of a query, or -f before its file"};
  }
  return name ? library.prepare_pattern(*name, std::move(options)) : library.prepare(*program, std::move(options));
}

std::optional<sift::Row> chosen_match(const Arguments& arguments, sift::Query& query) {
  const std::optional<std::uint64_t> number = arguments.whole(match_option.name, 1, INT64_MAX);
  return number ? std::optional{query.match(*number)} : std::nullopt;
}

void print_plan(sift::Query& query, sift::Wish wish, Format format, const Console& console) {
  if (format == Format::text) {
    console.out << (wish == sift::Wish::analyze ? query.analyze() : query.explain());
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
    console.err << query.why_empty() << '\n';
  }
}

}  // namespace hearsay::cli
