#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/pager.h"
#include "cli/progress.h"
#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/reader.h"

namespace hearsay::cli {
namespace {

Scan scan_for(const Arguments& arguments, const Facts& facts) {
  const Moment from = moment_before(arguments, "--from", facts.history());
  Scan scan{.first = from.last.next(), .last = moment_by(arguments, "--to", facts.history()).last};
  if (arguments.has("--from") && arguments.has("--to") &&
      from.time > parse_time(arguments["--to"], facts.catalog().clock, Bound::upper)) {
    throw Error{"--from is later than --to"};
  }
  if (arguments.has("--kind")) {
    scan.kinds = kinds_named(arguments.all("--kind"), facts.catalog());
  }
  if (arguments.has("--about")) {
    scan.about = facts.resolve(arguments["--about"]);
  }
  return scan;
}

void print_log(const Facts& facts, const curate::EventSource& events, const Console& console) {
  const curate::Narrator narrator{facts};
  const std::size_t id_width = std::to_string(facts.history().last_event().number).size();
  Pager pager{console};
  events([&](const Event& event) {
    const std::string stamp =
        fmt::format("{:>{}}  {}", event.id.number, id_width, to_string(event.time, facts.catalog().clock));
    return pager.write(
        fmt::format("{}  {}\n", styled(console, Style::faint, stamp), printable(narrator.sentence(event))));
  });
}

Exit run_log(const Arguments& arguments, Session& session) {
  const Console& console = session.console;
  const Format format = format_of(arguments);
  const Facts& facts = session.open(arguments["HISTORY"]);
  Scan scan = scan_for(arguments, facts);
  scan.with_causes = format != Format::text;
  if (format == Format::text && console.out_is_terminal && !scan.kinds && !arguments.has("--all")) {
    scan.kinds = curate::notable_kinds(facts.catalog());
  }
  const std::uint64_t limit = arguments.whole("--limit").value_or(UINT64_MAX);
  Progress progress{console};
  const curate::EventSource events = [&](const curate::EventVisitor& visit) {
    std::uint64_t visited = 0;
    facts.history().scan(scan, [&](const Event& event) {
      if (visited % 4096 == 0 && !console.out_is_terminal) {
        progress.update(static_cast<double>(event.id.number) / scan.last.number, [] { return "listing"; });
      }
      return visited++ < limit && visit(event);
    });
  };
  if (format == Format::text) {
    print_log(facts, events, console);
  } else {
    curate::write_listing(facts.history(), events, listing_for(format), scan.kinds, console.out);
    console.out << (format == Format::json ? "\n" : "");
  }
  return Exit::done;
}

}  // namespace

Command log_command() {
  return {.name = "log",
          .summary = "List events in order",
          .parameters = {history_parameter,
                         {"--kind", "KIND", "Only this kind, and those that extend it", Occurs::repeated},
                         {"--about", "ENTITY", "Only events that involve this entity"},
                         {"--from", "DATE", "From the start of this date"},
                         {"--to", "DATE", "To the end of this date"},
                         {"--all", "", "On a terminal, list routine kinds too"},
                         {"--limit", "N", "At most this many events"},
                         format_option},
          .only_reads = true,
          .run = run_log};
}

}  // namespace hearsay::cli
