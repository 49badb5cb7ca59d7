#include "query/sweep/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "cli/cluster.h"
#include "cli/commands/all.h"
#include "cli/progress.h"
#include "cli/query_options.h"
#include "cli/simulation_options.h"
#include "cli/sweep_report.h"
#include "core/log/notation.h"
#include "query/english.h"

namespace hearsay::cli {
namespace {

constexpr std::uint64_t most_seeds = 1'000'000;
constexpr std::uint64_t seeds_shown_as_text = 20;

/// Two whole numbers with a mark between them.
std::optional<std::pair<std::uint64_t, std::uint64_t>> number_pair(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const auto first = parse_number<std::uint64_t>(text.substr(0, at));
  const auto second = parse_number<std::uint64_t>(text.substr(at + mark.size()));
  return first && second ? std::optional{std::pair{*first, *second}} : std::nullopt;
}

/// Every `count`th seed, starting with the one at `index`.
std::vector<sweep::Seed> share_of(const std::vector<sweep::Seed>& seeds, std::uint64_t index, std::uint64_t count) {
  std::vector<sweep::Seed> share;
  for (std::size_t position = 0; position < seeds.size(); ++position) {
    if (position % count == index) {
      share.push_back(seeds[position]);
    }
  }
  return share;
}

std::vector<sweep::Seed> seeds_of(const Arguments& arguments) {
  const std::string& text = arguments["--seeds"];
  const auto range = number_pair(text, "..");
  if (!range || range->first > range->second) {
    throw Error{fmt::format("--seeds takes a range such as 1..100, not '{}'", text)};
  }
  if (range->second - range->first >= most_seeds) {
    throw Error{fmt::format("a sweep takes at most {} seeds at a time", with_commas(most_seeds))};
  }
  std::vector<sweep::Seed> seeds(range->second - range->first + 1);
  std::iota(seeds.begin(), seeds.end(), range->first);

  const auto shard = number_pair(arguments.text("--shard").value_or("1/1"), "/");
  if (!shard || shard->first < 1 || shard->first > shard->second) {
    throw Error{fmt::format("--shard takes I/N, with I from 1 to N, not '{}'", arguments["--shard"])};
  }
  return share_of(seeds, shard->first - 1, shard->second);
}

sweep::Plan plan_of(const Arguments& arguments) {
  sweep::Plan plan{.setting = &setting_of(arguments),
                   .overlays = overlays_of(arguments),
                   .run = run_options_of(arguments),
                   .program = program_of(arguments),
                   .patterns = arguments.all("PATTERN")};
  if (plan.program && !plan.patterns.empty()) {
    throw Error{"a sweep runs either patterns or a query, but both were given"};
  }
  std::ranges::sort(plan.patterns);
  return plan;
}

/// Runs `work` with a crew that shows its progress, and stops at Ctrl-C.
void with_crew(const Console& console, unsigned threads, std::string_view things,
               const std::function<void(const sweep::Crew&)>& work) {
  const Interruption interruption;
  Progress progress{console};
  work({.threads = threads, .cancel = &Interruption::flag(), .on_progress = [&](std::size_t done, std::size_t total) {
          progress.update(static_cast<double>(done) / static_cast<double>(total),
                          [&] { return fmt::format("{} of {} {}", with_commas(done), with_commas(total), things); });
        }});
}

void print_next_steps(const Console& console, const std::string& folder, std::span<const sweep::Result> results,
                      std::size_t kept) {
  const auto matched = std::ranges::count_if(results, [](const sweep::Result& result) { return result.matches() > 0; });
  const std::string next =
      kept > 0 ? fmt::format("The best is kept as {}.", sweep::history_path(folder, results[0].seed).string())
               : "Run this again with --keep N for the histories of the best N.";
  console.out << '\n'
              << styled(console, Style::faint,
                        printable(fmt::format("{} of {} matched. {}", with_commas(matched),
                                              counted(results.size(), "seed"), next)))
              << '\n';
}

Exit run_sweep(const Arguments& arguments, Session& session) {
  const Console& console = session.console;
  const Format format = format_of(arguments);
  const std::string& folder = arguments["DIR"];
  const sweep::Plan plan = plan_of(arguments);
  const std::vector<sweep::Seed> seeds = seeds_of(arguments);
  const std::string measure = arguments.text("--rank").value_or(std::string{sweep::by_matches});
  const std::size_t shown = std::min(
      seeds.size(), arguments.whole("--limit").value_or(format == Format::text ? seeds_shown_as_text : most_seeds));
  // The best of a shard need not be among the best of all.
  const std::size_t kept = std::min(seeds.size(), arguments.has("--shard") ? 0 : arguments.whole("--keep").value_or(0));

  const Cluster cluster;
  const unsigned threads = arguments.has("--threads") ? plan.run.writer.threads : cluster.cores();
  if (cluster.size() > 1) {
    with_crew(console, threads, "seeds", [&](const sweep::Crew& crew) {
      sweep::run(folder, plan, share_of(seeds, cluster.rank(), cluster.size()), crew);
    });
  }
  cluster.disband();
  if (cluster.rank() != 0) {
    return Exit::done;
  }

  std::vector<sweep::Result> results;
  with_crew(console, threads, "seeds",
            [&](const sweep::Crew& crew) { results = sweep::run(folder, plan, seeds, crew); });
  sweep::rank(results, measure);
  with_crew(console, threads, "histories",
            [&](const sweep::Crew& crew) { sweep::keep(folder, plan, std::span{results}.first(kept), crew); });
  print_ranking(console, format, std::span{results}.first(shown), measure);
  if (arguments.has("--shard")) {
    console.err << "When every shard is done, run this without --shard to rank all the seeds and keep the best.\n";
  } else if (format == Format::text) {
    print_next_steps(console, folder, results, kept);
  }
  return Exit::done;
}

}  // namespace

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Search many seeds for a story",
          .parameters = with_run_parameters(
              {{"DIR", "", "Where the results go; a stopped sweep goes on from it", Occurs::required},
               {"PATTERN", "", "Stock patterns to look for; by default, all that have a sentence", Occurs::repeated},
               program_text_option,
               program_file_option,
               {"--seeds", "A..B", "The seeds to try", Occurs::required},
               {"--rank", "MEASURE", "matches (the default), surprise, or a column of the first row"},
               {"--keep", "N", "Keep the histories of the best N seeds"},
               {"--limit", "N", "Print only the best N seeds"},
               {"--shard", "I/N", "Do only the Ith of every N seeds, as one job of an array"},
               setting_option,
               format_option}),
          .run = run_sweep};
}

}  // namespace hearsay::cli
