#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "core/automata/influence.h"
#include "core/automata/world.h"
#include "core/log/content.h"
#include "query/json_string.h"

namespace hearsay::cli {
namespace {

void print_problems(const Console& console, const std::vector<automata::Problem>& problems) {
  for (const auto& [severity, report] : problems) {
    console.err << (severity == automata::Severity::error ? "error: " : "warning: ");
    print_lines(console.err, report.what());
  }
}

void print_ranking_as_json(const Console& console, const automata::World& world, Format format) {
  std::vector<std::string> rows;
  for (const auto& [property, reach, direct, has_rule] : rank_by_influence(world)) {
    rows.push_back(fmt::format(R"({{"property":{},"reach":{},"direct":{},"has_rule":{}}})",
                               json_string(world.name_of(property)), reach, direct, has_rule));
  }
  print_objects(console, format, rows);
}

void print_ranking(const Console& console, const automata::World& world, Format format) {
  if (format == Format::json || format == Format::jsonl) {
    return print_ranking_as_json(console, world, format);
  }
  Rows rows{{"property", "reach", "direct", "has_rule"}};
  for (const automata::Influence& one : rank_by_influence(world)) {
    rows.push_back({world.name_of(one.property), std::to_string(one.reach), std::to_string(one.direct),
                    one.has_rule ? "yes" : "no"});
  }
  if (format == Format::csv) {
    return print_csv(console, rows);
  }
  print_table(console, rows.front(), std::span{rows}.subspan(1));
}

void print_graph(const Console& console, const automata::World& world, const std::string& form) {
  const std::vector<std::string> forms{"text", "dot"};
  if (std::ranges::find(forms, form) == forms.end()) {
    throw unknown_name("form of graph", form, forms);
  }
  print_lines(console.out, form == "dot" ? graph_as_dot(world) : graph_as_text(world));
}

Exit run_check(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  Symbols symbols;
  const auto [world, problems] = automata::check_world(read_source_file(arguments["FILE"]), symbols);
  print_problems(session.console, problems);
  if (!world) {
    return Exit::error;
  }
  if (const auto form = arguments.text("--graph")) {
    print_graph(session.console, *world, *form);
  } else {
    print_ranking(session.console, *world, format);
  }
  return Exit::done;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "List the problems in a .world file, and rank its properties by influence",
          .parameters = {{"FILE", "", "The world's file", Occurs::required},
                         {"--graph", "FORM", "Print the influence graph instead, as text or dot"},
                         format_option},
          .run = run_check};
}

}  // namespace hearsay::cli
