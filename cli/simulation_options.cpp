#include "cli/simulation_options.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/output.h"
#include "cli/progress.h"
#include "core/log/notation.h"
#include "core/settings.h"
#include "query/english.h"

namespace hearsay::cli {
namespace {

bool names_a_file(const std::string& setting) {
  return find_setting(setting) == nullptr &&
         (setting.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(setting));
}

}  // namespace

std::vector<Parameter> with_run_parameters(std::vector<Parameter> first) {
  first.insert(first.end(), {{"--until", "DATE", "Stop at the end of this date"},
                             {"--steps", "N", "Stop after this step"},
                             {"--days-per-year", "N", "Days of each year in full detail, from 1 to 365"},
                             {"--knowledge", "MODE", "always, final-week or off"},
                             {"--pack", "DIR", "Lay a folder of content over the defaults", Occurs::repeated},
                             {"--set", "KEY=VALUE", "Change one value of the content", Occurs::repeated},
                             threads_option});
  return first;
}

const Setting& setting_of(const Arguments& arguments) {
  const std::string name = arguments.text("--setting").value_or("town");
  if (const Setting* const setting = find_setting(names_a_file(name) ? setting_for_files : name)) {
    return *setting;
  }
  std::vector<std::string> names;
  for (const Setting* setting : all_settings()) {
    names.emplace_back(setting->name());
  }
  throw unknown_name("setting", name, names);
}

const Setting& setting_of(const History& history) {
  if (const Setting* const setting = find_setting(history.manifest().setting)) {
    return *setting;
  }
  throw Error{fmt::format("this history was made by '{}', so there are no rules to run it on with",
                          history.manifest().setting)};
}

std::vector<SourceFile> overlays_of(const Arguments& arguments) {
  std::vector<SourceFile> overlays;
  if (const auto setting = arguments.text("--setting"); setting && names_a_file(*setting)) {
    overlays.push_back(read_source_file(*setting));
    const std::filesystem::path name = std::filesystem::path{*setting}.filename();
    overlays.back().name = name.extension() == ".world" ? name.string() : name.string() + ".world";
  }
  for (const std::string& pack : arguments.all("--pack")) {
    std::ranges::move(read_pack(pack), std::back_inserter(overlays));
  }
  if (const auto days = arguments.whole("--days-per-year", 1, 365)) {
    overlays.push_back(setting_as_file(fmt::format("time.days_per_year={}", *days)));
  }
  if (const auto mode = arguments.text("--knowledge")) {
    overlays.push_back(setting_as_file("knowledge.mode=" + *mode));
  }
  for (const std::string& assignment : arguments.all("--set")) {
    overlays.push_back(setting_as_file(assignment));
  }
  return overlays;
}

RunOptions run_options_of(const Arguments& arguments) {
  if (arguments.has("--until") && arguments.has("--steps")) {
    throw Error{"--until and --steps both say where to stop", "give one of them"};
  }
  return {.until = arguments.text("--until"),
          .last_step = arguments.whole("--steps"),
          .writer = {.threads = threads_of(arguments)}};
}

void run_to_end(Simulation& simulation, const std::string& folder, const Arguments& arguments, const Console& console) {
  const Recorder& log = simulation.recorder();
  const Clock clock = log.catalog().clock;
  const Format format = format_of(arguments);
  {
    const Interruption interruption;
    Progress progress{console};
    simulation.run([&] {
      progress.update(simulation.progress(), [&] {
        return fmt::format("{}  {} events", to_string(log.now(), clock), with_commas(log.last().number));
      });
      return !Interruption::flag();
    });
  }
  const Head& head = simulation.head();
  if (!head.complete) {
    throw Error{fmt::format("interrupted at {}; everything up to then is kept", to_string(log.now(), clock)),
                fmt::format("go on with `hearsay simulate {} --resume`", folder)};
  }
  if (format == Format::csv) {
    console.out << fmt::format("events,digest\n{},{}\n", head.last_event.number, to_string(head.digest));
  } else if (format != Format::text) {
    console.out << fmt::format("{{\"events\":{},\"digest\":\"{}\"}}\n", head.last_event.number, to_string(head.digest));
  } else {
    console.out << fmt::format("{}: {} from {} to {}, digest {}\n", styled(console, Style::strong, printable(folder)),
                               counted(head.last_event.number, "event"),
                               to_string(head.first_timestep.value_or(head.until), clock), to_string(head.until, clock),
                               to_string(head.digest));
  }
}

}  // namespace hearsay::cli
