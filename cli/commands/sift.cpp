#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/progress.h"
#include "cli/query_options.h"
#include "cli/query_output.h"
#include "cli/reading.h"
#include "query/english.h"
#include "query/json_string.h"
#include "query/showcase.h"

namespace hearsay::cli {
namespace {

/// What one stock pattern finds.
struct Showcase {
  std::string pattern;
  std::uint64_t matches = 0;
  std::string story;
  std::string row_json = "null";
};

Showcase showcase_of(const std::string& pattern, const sift::Library& library, const sift::Options& options) {
  sift::Query query = library.prepare_pattern(pattern, options);
  Showcase showcase{pattern};
  showcase.matches = query.run_and_count([&](const sift::Row& row) {
    showcase.story = sift::row_in_words(query, row);
    showcase.row_json = query.to_json(row);
    return false;
  });
  return showcase;
}

void print_showcases_as_text(std::span<const Showcase> showcases, const std::string& history, const Console& console) {
  std::vector<std::string> unmatched;
  for (const Showcase& showcase : showcases) {
    if (showcase.matches == 0) {
      unmatched.push_back(showcase.pattern);
      continue;
    }
    console.out << styled(console, Style::strong, printable(showcase.pattern)) << "  "
                << styled(console, Style::faint, counted(showcase.matches, "match")) << '\n'
                << wrapped(console, printable(showcase.story), 2) << '\n';
  }
  if (!unmatched.empty()) {
    console.out << wrapped(console, printable("No match for " + listed(unmatched) + ".")) << '\n';
  }
  const std::string advice =
      showcases.empty() ? fmt::format(
                              "This history has no stock patterns. See its kinds with 'hearsay describe {0}', and "
                              "ask with 'hearsay sift {0} -e QUERY'.",
                              history)
                        : fmt::format("All of one pattern's stories: hearsay sift {} PATTERN", history);
  console.out << styled(console, Style::faint, printable(advice)) << '\n';
}

void print_showcases(std::span<const Showcase> showcases, const Arguments& arguments, const Console& console) {
  const Format format = format_of(arguments);
  if (format == Format::text) {
    return print_showcases_as_text(showcases, arguments["HISTORY"], console);
  }
  Rows table{{"pattern", "matches", "best"}};
  std::vector<std::string> objects;
  for (const Showcase& showcase : showcases) {
    table.push_back({showcase.pattern, std::to_string(showcase.matches), showcase.story});
    objects.push_back(fmt::format(R"({{"pattern":{},"matches":{},"best":{}}})", json_string(showcase.pattern),
                                  showcase.matches, showcase.row_json));
  }
  if (format == Format::csv) {
    print_csv(console, table);
  } else {
    print_objects(console, format, objects);
  }
}

std::vector<Showcase> showcases_of(const sift::Library& library, const sift::Options& options, const Console& console) {
  const std::vector<std::string> patterns = sift::story_patterns(library);
  std::vector<Showcase> showcases;
  Progress progress{console};
  for (const std::string& pattern : patterns) {
    progress.update(static_cast<double>(showcases.size()) / static_cast<double>(patterns.size()),
                    [&] { return printable(pattern); });
    showcases.push_back(showcase_of(pattern, library, options));
  }
  return showcases;
}

Exit run_sift(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);  // A slip in it should show before the work, not after.
  const Facts& facts = session.open(arguments["HISTORY"]);
  const sift::Library& library = session.library(facts);
  sift::Options options = query_options(arguments, facts);
  if (!arguments.has(pattern_parameter.name) && !names_query(arguments, library, pattern_parameter.name)) {
    print_showcases(showcases_of(library, options, session.console), arguments, session.console);
    return Exit::done;
  }
  sift::Query query = prepare_query(arguments, library, std::move(options));
  if (arguments.has("--explain") || arguments.has("--analyze")) {
    print_plan(query, arguments.has("--analyze") ? sift::Wish::analyze : sift::Wish::explain, format, session.console);
  } else {
    print_rows(query, arguments, session.console);
  }
  return Exit::done;
}

}  // namespace

Command sift_command() {
  return {.name = "sift",
          .summary = "Find every match of a query, or the best story of each stock pattern",
          .parameters = {history_parameter,
                         pattern_parameter,
                         program_text_option,
                         program_file_option,
                         query_about_option,
                         query_at_option,
                         query_limit_option,
                         query_memory_option,
                         threads_option,
                         {"--explain", "", "Show the plan instead of the rows"},
                         {"--analyze", "", "Run the query, and show the rows that survive each step"},
                         format_option},
          .only_reads = true,
          .run = run_sift};
}

}  // namespace hearsay::cli
