#include "cli/sweep_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "cli/reading.h"
#include "core/log/notation.h"
#include "query/curate/records.h"
#include "query/sweep/sweep.h"

namespace hearsay::cli {
namespace {

std::string score_of(const sweep::Result& result, std::string_view measure) {
  const std::optional<double> score = sweep::score(result, measure);
  return score ? fmt::format("{}", std::round(*score * 100) / 100) : "";
}

void print_contrasts(const Console& console, const std::vector<sweep::Contrast>& contrasts, const std::string& before,
                     const std::string& after) {
  const auto mean = [](const sweep::Spread& spread) {
    return spread.seeds == 0 ? "" : fmt::format("{:.2f}", spread.mean);
  };
  const auto deviation = [](const sweep::Spread& spread) {
    return spread.seeds < 2 ? "" : fmt::format("{:.2f}", spread.deviation);
  };
  std::vector<std::vector<std::string>> rows;
  for (const sweep::Contrast& contrast : contrasts) {
    rows.push_back({contrast.name, mean(contrast.before), deviation(contrast.before), mean(contrast.after),
                    deviation(contrast.after)});
    const bool in_both = contrast.before.seeds > 0 && contrast.after.seeds > 0;
    rows.back().push_back(in_both ? fmt::format("{:.2f}", contrast.change()) : "");
    rows.back().push_back(
        contrast.before.seeds > 1 && contrast.after.seeds > 1 ? fmt::format("{:.2f}", contrast.standard_error()) : "");
  }
  print_table(console, std::vector<std::string>{"per seed", before, "sd", after, "sd", "change", "error"}, rows);
}

}  // namespace

void print_ranking(const Console& console, Format format, std::span<const sweep::Result> results,
                   std::string_view measure) {
  if (format == Format::json || format == Format::jsonl) {
    std::vector<std::string> objects;
    std::ranges::transform(results, std::back_inserter(objects),
                           [](const sweep::Result& result) { return to_json(result); });
    print_objects(console, format, objects);
    return;
  }
  const bool has_score = measure != sweep::by_matches;
  std::vector<std::vector<std::string>> rows{{"seed", std::string{measure}, "matches", "story"}};
  for (const sweep::Result& result : results) {
    rows.push_back({std::to_string(result.seed), score_of(result, measure), std::to_string(result.matches()),
                    result.best() != nullptr ? result.best()->story : ""});
  }
  for (std::vector<std::string>& row : rows) {
    row.erase(row.begin() + 1, row.begin() + (has_score ? 1 : 2));
  }
  if (format == Format::csv) {
    print_csv(console, rows);
  } else {
    print_table(console, rows.front(), std::span{rows}.subspan(1));
  }
}

Exit diff_sweeps(const Console& console, Format format, const std::filesystem::path& before,
                 const std::filesystem::path& after) {
  const std::vector<sweep::Result> old_results = sweep::read_results(before);
  const std::vector<sweep::Result> new_results = sweep::read_results(after);
  const std::vector<sweep::Contrast> contrasts = sweep::contrast(old_results, new_results);
  const bool identical = old_results == new_results;
  if (format == Format::text) {
    print_contrasts(console, contrasts, before.string(), after.string());
    console.out << fmt::format(
        "\nMeans over {} and {} seeds. {}\n", with_commas(old_results.size()), with_commas(new_results.size()),
        identical ? "The sweeps are identical." : "A change of less than twice its error may be chance.");
  } else if (format == Format::csv) {
    console.out << "name,mean_a,deviation_a,mean_b,deviation_b,change,standard_error\n";
    for (const sweep::Contrast& contrast : contrasts) {
      std::vector<std::string> row{contrast.name};
      for (const double figure : {contrast.before.mean, contrast.before.deviation, contrast.after.mean,
                                  contrast.after.deviation, contrast.change(), contrast.standard_error()}) {
        row.push_back(fmt::format("{}", figure));
      }
      console.out << curate::csv_row(row);
    }
  } else {
    console.out << sweep::to_json(contrasts, identical) << '\n';
  }
  return identical ? Exit::done : Exit::found;
}

}  // namespace hearsay::cli
