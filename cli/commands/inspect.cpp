#include "store/inspect.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/narrator.h"
#include "query/json_string.h"

namespace hearsay::cli {
namespace {

/// Text shows this many of the likeliest options, and the one that was taken.
constexpr std::size_t options_shown = 8;

/// "Hot-headed, kind" is hot_headed and kind.
std::vector<std::string> traits_listed(const std::string& list) {
  std::vector<std::string> traits;
  for (const absl::string_view name : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    traits.push_back(
        absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)), {{"-", "_"}, {" ", "_"}}));
  }
  return traits;
}

void print_prospects(const Console& console, const Deliberation& deliberation, bool all) {
  Rows rows;
  for (const Prospect& prospect : deliberation.prospects) {
    if (all || prospect.taken || rows.size() < options_shown) {
      rows.push_back({prospect.taken ? "taken" : "", prospect.action, prospect.motive,
                      fmt::format("{:.1f}", prospect.score), fmt::format("{:.2f}", 100 * prospect.chance)});
    }
  }
  print_table(console, std::vector<std::string>{"", "Action", "Motive", "Score", "Chance %"}, rows);
  if (const std::size_t left_out = deliberation.prospects.size() - rows.size(); left_out > 0) {
    console.out << styled(console, Style::faint, fmt::format("and {} less likely: --all lists them", left_out)) << '\n';
  }
}

void print_rule_trials(const Console& console, const Deliberation& deliberation) {
  Rows rows;
  for (const RuleTrial& rule : deliberation.rules) {
    const std::string unfired = rule.holds ? "outranked" : "";
    rows.push_back({rule.fired ? "fired" : unfired, rule.rule, rule.outcome, rule.condition});
  }
  if (rows.empty()) {
    console.out << "\nNo response rule answers it.\n";
    return;
  }
  console.out << '\n';
  print_table(console, std::vector<std::string>{"", "Response", "Outcome", "If"}, rows);
}

void print_deliberation(const Console& console, const std::string& heading, const Deliberation& deliberation,
                        bool all) {
  console.out << '\n';
  print_heading(console,
                printable(fmt::format("{} {}", heading,
                                      deliberation.traits.empty() ? "no traits" : listed(deliberation.traits))));
  if (deliberation.compulsion.empty()) {
    console.out << fmt::format("Mood {}, temperature {:.1f}.\n", deliberation.mood, deliberation.temperature);
    print_prospects(console, deliberation, all);
  } else {
    console.out << printable(fmt::format("The situation '{}' left no other choice.", deliberation.compulsion)) << '\n';
  }
  print_rule_trials(console, deliberation);
}

std::string deliberation_json(const Deliberation& deliberation) {
  std::vector<std::string> traits;
  std::vector<std::string> options;
  std::vector<std::string> rules;
  std::ranges::transform(deliberation.traits, std::back_inserter(traits), json_string);
  std::ranges::transform(deliberation.prospects, std::back_inserter(options), [](const Prospect& one) {
    return fmt::format(R"({{"action":{},"motive":{},"score":{},"chance":{},"taken":{}}})", json_string(one.action),
                       json_string(one.motive), one.score, one.chance, one.taken);
  });
  std::ranges::transform(deliberation.rules, std::back_inserter(rules), [](const RuleTrial& one) {
    return fmt::format(R"({{"rule":{},"if":{},"outcome":{},"holds":{},"fired":{}}})", json_string(one.rule),
                       json_string(one.condition), json_string(one.outcome), one.holds, one.fired);
  });
  return fmt::format(R"({{"traits":[{}],"mood":{},"temperature":{},"situation":{},"options":[{}],"rules":[{}]}})",
                     fmt::join(traits, ","), deliberation.mood, deliberation.temperature,
                     deliberation.compulsion.empty() ? "null" : json_string(deliberation.compulsion),
                     fmt::join(options, ","), fmt::join(rules, ","));
}

void add_prospect_rows(Rows& rows, const std::string& which, const Deliberation& deliberation) {
  for (const Prospect& one : deliberation.prospects) {
    rows.push_back({which, one.action, one.motive, fmt::to_string(one.score), fmt::to_string(one.chance),
                    fmt::to_string(one.taken)});
  }
}

void print_inspection(const Console& console, const Facts& facts, const Inspection& inspection, bool all) {
  const curate::Narrator narrator{facts};
  const OwnedEvent event = facts.history().event(inspection.event);
  const std::string name = facts.name(inspection.chooser, curate::just_before(event));
  console.out << wrapped(console, printable(narrator.when(event.time) + ": " + narrator.sentence(event.view())));
  print_deliberation(console, name + ":", *inspection.actual, all);
  if (inspection.imagined) {
    print_deliberation(console, "With the same luck, had " + name + " been:", *inspection.imagined, all);
  }
}

Exit run_inspect(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const Facts& facts = session.open(arguments["HISTORY"]);
  const std::optional<EventId> event = event_named(arguments["EVENT"], facts.history());
  if (!event) {
    throw Error{fmt::format("'{}' is not the number of an event", arguments["EVENT"]), "`hearsay log` lists them"};
  }
  if (facts.setting() == nullptr) {
    throw Error{"this history was not made by Hearsay's own rules, so its choices cannot be made again",
                "`hearsay why` gives an event's causes"};
  }
  const std::optional<std::string> traits = arguments.text("--traits");
  const Inspection inspection = inspect(facts.history(), *facts.setting(),
                                        {*event, traits ? std::optional{traits_listed(*traits)} : std::nullopt});
  if (format == Format::text) {
    print_inspection(session.console, facts, inspection, arguments.has("--all"));
  } else if (format == Format::csv) {
    Rows rows{{"traits", "action", "motive", "score", "chance", "taken"}};
    add_prospect_rows(rows, "actual", *inspection.actual);
    add_prospect_rows(rows, "imagined", inspection.imagined.value_or(Deliberation{}));
    print_csv(session.console, rows);
  } else {
    session.console.out << fmt::format(
                               R"({{"event":{},"chooser":{},"actual":{}{}}})", event->number,
                               json_string(to_string(inspection.chooser, facts.catalog())),
                               deliberation_json(*inspection.actual),
                               inspection.imagined ? R"(,"imagined":)" + deliberation_json(*inspection.imagined) : "")
                        << '\n';
  }
  return Exit::done;
}

}  // namespace

Command inspect_command() {
  return {.name = "inspect",
          .summary = "Show the options, scores and response rule behind an action",
          .parameters = {history_parameter,
                         {"EVENT", "", "The number of an interaction", Occurs::required},
                         {"--traits", "A,B", "Also show what they would have done with these traits instead"},
                         {"--all", "", "List the unlikely options too"},
                         format_option},
          .only_reads = true,
          .run = run_inspect};
}

}  // namespace hearsay::cli
