#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/all.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/json.h"
#include "query/curate/summary.h"

namespace hearsay::cli {
namespace {

std::string span_of(const curate::Summary& summary) {
  if (!summary.head.first_timestep || !summary.end) {
    return "nothing yet";
  }
  std::string span = fmt::format("{} to {}", to_string(*summary.head.first_timestep, summary.clock),
                                 to_string(*summary.end, summary.clock));
  if (!summary.head.complete) {
    span +=
        fmt::format(" (unfinished: `simulate --resume` goes on to {})", to_string(summary.head.until, summary.clock));
  }
  return span;
}

void print_summary(curate::Summary summary, const Console& console) {
  print_table(console, {},
              Rows{{"Setting", summary.manifest.setting},
                   {"Seed", std::to_string(summary.manifest.seed)},
                   {"Covers", span_of(summary)},
                   {"Events", with_commas(summary.head.last_event.number)},
                   {"Digest", to_string(summary.head.digest)}});
  std::ranges::stable_sort(summary.kinds, std::greater{}, &curate::Tally::count);
  Rows rows;
  for (const curate::Tally& kind : summary.kinds) {
    if (kind.count > 0) {
      rows.push_back({kind.name, with_commas(kind.count), kind.description});
    }
  }
  console.out << '\n';
  print_table(console, std::vector<std::string>{"Kind", "Events", ""}, rows);
}

Exit run_info(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const curate::Summary summary = curate::summarise(session.open(arguments["HISTORY"]).history());
  if (format == Format::text) {
    print_summary(summary, session.console);
  } else if (format == Format::csv) {
    Rows rows{{"kind", "events"}};
    for (const curate::Tally& kind : summary.kinds) {
      rows.push_back({kind.name, std::to_string(kind.count)});
    }
    print_csv(session.console, rows);
  } else {
    session.console.out << curate::to_json(summary) << '\n';
  }
  return Exit::done;
}

}  // namespace

Command info_command() {
  return {.name = "info",
          .summary = "Say what a history holds",
          .parameters = {history_parameter, format_option},
          .only_reads = true,
          .run = run_info};
}

}  // namespace hearsay::cli
