#include "store/verify.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "query/english.h"

namespace hearsay::cli {
namespace {

Verdict verdict_on(const Arguments& arguments, Session& session) {
  try {
    const Facts& facts = session.open(arguments["HISTORY"]);
    Progress progress{session.console};
    return verify(facts.history(), facts.setting(),
                  {.rebuild = arguments.has("--rebuild"),
                   .on_progress = [&](double fraction) { progress.update(fraction, [] { return "checking"; }); }});
  } catch (const Damage& damage) {
    return {.damage = {damage.message()}};
  }
}

void print_verdict(const Verdict& verdict, const Console& console) {
  if (verdict.damage.empty()) {
    console.out << fmt::format("The log is sound. Checked: {}, with causes and digest, and {}.\n",
                               counted(verdict.sound_through.number, "event"),
                               counted(verdict.snapshots_checked, "snapshot"));
  } else if (verdict.sound_through) {
    console.out << fmt::format("The log is sound as far as event {}.\n", verdict.sound_through.number);
  }
  if (verdict.caches_rebuilt > 0) {
    console.out << fmt::format("Caches made again from the log: {}.\n", verdict.caches_rebuilt);
  }
}

Exit run_verify(const Arguments& arguments, Session& session) {
  const Console& console = session.console;
  const Format format = format_of(arguments);
  const Verdict verdict = verdict_on(arguments, session);
  const bool is_sound = verdict.damage.empty() && verdict.bad_caches.empty();
  if (format == Format::text) {
    print_verdict(verdict, console);
  } else {
    console.out << fmt::format(
        fmt::runtime(format == Format::csv ? "sound,events,snapshots,rebuilt\n{},{},{},{}\n"
                                           : "{{\"sound\":{},\"events\":{},\"snapshots\":{},\"rebuilt\":{}}}\n"),
        is_sound, verdict.sound_through.number, verdict.snapshots_checked, verdict.caches_rebuilt);
  }
  for (const std::string& damage : verdict.damage) {
    console.err << printable(damage) << '\n';
  }
  for (const std::string& cache : verdict.bad_caches) {
    console.err << printable(cache) << " is damaged: `--rebuild` makes it again from the log\n";
  }
  return is_sound ? Exit::done : Exit::found;
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check a history's checksums, causes, digest and snapshots",
          .parameters = {history_parameter, {"--rebuild", "", "Make damaged or outdated caches again"}, format_option},
          .run = run_verify};
}

}  // namespace hearsay::cli
