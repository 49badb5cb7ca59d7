#include "query/curate/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/reading.h"
#include "cli/sweep_report.h"
#include "core/log/notation.h"
#include "query/curate/json.h"
#include "query/sweep/sweep.h"

namespace hearsay::cli {
namespace {

using curate::Fate;
using curate::Measure;

/// What both kinds of comparison need in order to be printed.
struct DiffPage {
  std::string left;
  std::string right;
  std::size_t limit = 0;  ///< The most lines of each list.
  const Console& console;

  void heading(std::string_view text) const {
    console.out << '\n';
    print_heading(console, text);
  }
  void note_more(std::uint64_t count) const {
    if (count > limit) {
      console.out << styled(console, Style::faint,
                            fmt::format("  and {} more (see --limit)", with_commas(count - limit)))
                  << '\n';
    }
  }
};

void print_measures(const DiffPage& page, std::span<const Measure> measures) {
  for (const std::string section : {"world", "events", "patterns"}) {
    Rows rows;
    for (const Measure& measure : measures) {
      const bool differs = measure.left != measure.right;
      if (measure.section == section && (differs || section != "events")) {
        const auto [less, more] = std::minmax(measure.left, measure.right);
        rows.push_back({measure.name, with_commas(measure.left), with_commas(measure.right),
                        differs ? (measure.right > measure.left ? "+" : "-") + with_commas(more - less) : ""});
      }
    }
    if (!rows.empty()) {
      page.console.out << '\n';
      print_table(page.console, std::vector<std::string>{capitalised(section), page.left, page.right, "Change"}, rows);
    }
  }
}

void print_measures_as_csv(const Console& console, std::span<const Measure> measures) {
  Rows rows{{"section", "name", "a", "b"}};
  for (const Measure& measure : measures) {
    rows.push_back({measure.section, measure.name, std::to_string(measure.left), std::to_string(measure.right)});
  }
  print_csv(console, rows);
}

std::string title_of(const DiffPage& page, const Fate& fate, std::size_t count) {
  const std::string who = counted(count, spaced(fate.type));
  switch (fate.difference) {
    case Fate::Difference::only_left:
      return fmt::format("{} that {} never had", who, page.right);
    case Fate::Difference::only_right:
      return fmt::format("{} that {} never had", who, page.left);
    case Fate::Difference::married_otherwise:
      return who + " married otherwise";
    default:
      return who + " fared otherwise";
  }
}

void print_fates(const DiffPage& page, std::span<const Fate> fates) {
  std::vector<std::string> lesser;
  while (!fates.empty()) {
    const auto is_alike = [&](const Fate& fate) {
      return fate.difference == fates[0].difference && fate.type == fates[0].type;
    };
    const auto count = static_cast<std::size_t>(std::ranges::find_if_not(fates, is_alike) - fates.begin());
    const std::span<const Fate> alike = fates.first(count);
    fates = fates.subspan(count);
    // Of things that have no fate to tell, such as rings and lots, the number is enough.
    if (std::ranges::all_of(alike, [](const Fate& fate) { return fate.left.empty() && fate.right.empty(); })) {
      lesser.push_back(title_of(page, alike[0], count));
      continue;
    }
    page.heading(title_of(page, alike[0], count));
    Rows rows;
    for (const Fate& fate : alike.first(std::min(count, page.limit))) {
      const bool is_on_both = !fate.left_reference.empty() && !fate.right_reference.empty();
      const std::string who =
          fmt::format("  {} ({})", fate.name, fate.left_reference.empty() ? fate.right_reference : fate.left_reference);
      rows.push_back({who, is_on_both ? fmt::format("{}  →  {}", fate.left, fate.right) : fate.left + fate.right});
    }
    print_table(page.console, {}, rows);
    page.note_more(count);
  }
  if (!lesser.empty()) {
    page.console.out << '\n' << wrapped(page.console, printable(fmt::format("Also: {}.", fmt::join(lesser, "; "))));
  }
}

void print_comparison(const DiffPage& page, const curate::Comparison& comparison, Clock left_clock, Clock right_clock) {
  const std::string shared = counted(comparison.shared_events, "event");
  if (comparison.identical) {
    page.console.out << fmt::format("They are identical: the same {}.\n", shared);
    return;
  }
  page.console.out << (comparison.shared_events == 0 ? "They differ from the start.\n"
                                                     : fmt::format("They share their first {}. Then:\n", shared));
  const auto next = [](const std::string& name, const std::optional<curate::Happening>& happening, Clock clock) {
    return std::vector{"  " + name, happening ? to_string(happening->stamp.time, clock) : "",
                       happening ? happening->sentence : "It ends."};
  };
  print_table(
      page.console, {},
      Rows{next(page.left, comparison.next_left, left_clock), next(page.right, comparison.next_right, right_clock)});
  if (comparison.next_left && comparison.next_right &&
      comparison.next_left->sentence == comparison.next_right->sentence) {
    page.console.out << "  The two differ in a field, a cause or a time that the sentence leaves out.\n";
  }
  print_fates(page, comparison.fates);
  print_measures(page, comparison.measures);
}

Exit diff_histories(const Arguments& arguments, Session& session, std::size_t limit) {
  if (arguments.has("--from") || arguments.has("--to")) {
    throw Error{"--from and --to compare two dates of one history", "to compare two histories at a date, use --at"};
  }
  const Format format = format_of(arguments);
  const curate::Reader left{session.open(arguments["A"])};
  const curate::Reader right{session.open(arguments["B"])};
  const curate::Comparison comparison = curate::compare(
      {left, moment_by(arguments, "--at", left.history())}, {right, moment_by(arguments, "--at", right.history())},
      arguments.has("--no-patterns") ? curate::Patterns::left_out : curate::Patterns::counted);
  if (format == Format::text) {
    print_comparison({arguments["A"], arguments["B"], limit, session.console}, comparison, left.catalog().clock,
                     right.catalog().clock);
  } else if (format == Format::csv) {
    print_measures_as_csv(session.console, comparison.measures);
  } else {
    session.console.out << curate::to_json(comparison) << '\n';
  }
  return comparison.identical ? Exit::done : Exit::found;
}

void print_interval(const DiffPage& page, const curate::Interval& interval, Clock clock) {
  page.console.out << fmt::format("From {} to {}: {}.\n", page.left, page.right,
                                  counted(interval.events_between, "event"));
  for (const curate::Interval::Turnover& turnover : interval.turnovers) {
    page.heading(fmt::format("{}: {} {}", turnover.fact, with_commas(turnover.count),
                             turnover.began ? "newly so" : "no longer so"));
    Rows rows;
    for (const curate::Happening& example : turnover.examples) {
      rows.push_back(
          {fmt::format("  #{}", example.stamp.id.number), to_string(example.stamp.time, clock), example.sentence});
    }
    print_table(page.console, {}, rows);
    page.note_more(turnover.count);
  }
  print_measures(page, interval.measures);
}

Exit diff_dates(const Arguments& arguments, Session& session, std::size_t limit) {
  if (!arguments.has("--from") || arguments.has("--at")) {
    throw Error{"what should it be compared with?", "name a second history, or give --from DATE and --to DATE"};
  }
  const Format format = format_of(arguments);
  const curate::Reader reader{session.open(arguments["A"])};
  const Clock clock = reader.catalog().clock;
  const Moment from = moment_before(arguments, "--from", reader.history());
  const Moment to = moment_by(arguments, "--to", reader.history());
  if (from.time > to.time) {
    throw Error{fmt::format("--from is later than {}, where the comparison ends", to_string(to.time, clock))};
  }
  const curate::Interval interval =
      curate::compare_moments(reader, from, to, format == Format::text ? limit : SIZE_MAX);
  if (format == Format::text) {
    print_interval({to_string(from.time, clock), to_string(to.time, clock), limit, session.console}, interval, clock);
  } else if (format == Format::csv) {
    print_measures_as_csv(session.console, interval.measures);
  } else {
    session.console.out << curate::to_json(interval) << '\n';
  }
  return interval.events_between == 0 ? Exit::done : Exit::found;
}

Exit run_diff(const Arguments& arguments, Session& session) {
  if (arguments.has("B") && sweep::is_sweep(arguments["A"])) {
    return diff_sweeps(session.console, format_of(arguments), arguments["A"], arguments["B"]);
  }
  constexpr std::uint64_t usual_limit = 8;
  const std::size_t limit = arguments.whole("--limit").value_or(usual_limit);
  return arguments.has("B") ? diff_histories(arguments, session, limit) : diff_dates(arguments, session, limit);
}

}  // namespace

Command diff_command() {
  return {.name = "diff",
          .summary = "Compare two histories, two dates of one, or two sweeps",
          .parameters = {{"A", "", "A history's directory", Occurs::required},
                         {"B", "", "Another, such as a fork or a second seed"},
                         {"--at", "DATE", "Compare the two as of the end of this date"},
                         {"--from", "DATE", "Compare one history at the start of this date..."},
                         {"--to", "DATE", "...and at the end of this one"},
                         {"--limit", "N", "In text, the most lines of each list (8)"},
                         {"--no-patterns", "", "Do not count the matches of the stock patterns"},
                         format_option},
          .only_reads = true,
          .run = run_diff};
}

}  // namespace hearsay::cli
