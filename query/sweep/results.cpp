#include "query/sweep/results.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/log/error.h"

namespace hearsay::sweep {
namespace {

using Samples = std::map<std::string, std::vector<double>>;

Samples samples_in(const std::vector<Result>& results) {
  Samples samples;
  for (const Result& result : results) {
    samples["events"].push_back(static_cast<double>(result.events));
    for (const auto& [name, finding] : result.findings) {
      samples[name].push_back(static_cast<double>(finding.matches));
      if (name == query_name) {
        for (const auto& [column, number] : finding.numbers) {
          samples["?" + column].push_back(number);
        }
      }
    }
  }
  return samples;
}

Spread spread_of(const std::vector<double>& values) {
  if (values.empty()) {
    return {};
  }
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) {
    squares += (value - mean) * (value - mean);
  }
  return {.seeds = values.size(), .mean = mean, .deviation = count > 1 ? std::sqrt(squares / (count - 1)) : 0};
}

void check_measure(const std::vector<Result>& results, std::string_view measure) {
  std::set<std::string> measures{std::string{by_matches}};
  for (const Result& result : results) {
    if (score(result, measure)) {
      return;
    }
    if (score(result, by_surprise)) {
      measures.emplace(by_surprise);
    }
    for (const auto& [name, finding] : result.findings) {
      for (const auto& [column, number] : finding.numbers) {
        measures.insert(column);
      }
    }
  }
  if (std::ranges::any_of(results, [](const Result& result) { return result.matches() > 0; })) {
    throw unknown_name("measure", measure, std::vector<std::string>(measures.begin(), measures.end()));
  }
}

}  // namespace

std::uint64_t Result::matches() const {
  std::uint64_t total = 0;
  for (const auto& [name, finding] : findings) {
    total += finding.matches;
  }
  return total;
}

const Finding* Result::best() const {
  const Finding* best = nullptr;
  for (const auto& [name, finding] : findings) {
    if (finding.matches > 0 && (best == nullptr || finding.surprise > best->surprise)) {
      best = &finding;
    }
  }
  return best;
}

std::optional<double> score(const Result& result, std::string_view measure) {
  if (measure == by_matches) {
    return static_cast<double>(result.matches());
  }
  if (measure == by_surprise) {
    return result.best() != nullptr ? result.best()->surprise : std::nullopt;
  }
  const std::string column{measure.substr(measure.starts_with('?') ? 1 : 0)};
  std::optional<double> greatest;
  for (const auto& [name, finding] : result.findings) {
    if (const auto number = finding.numbers.find(column); number != finding.numbers.end()) {
      greatest = std::max(greatest.value_or(number->second), number->second);
    }
  }
  return greatest;
}

void rank(std::vector<Result>& results, std::string_view measure) {
  check_measure(results, measure);
  std::ranges::sort(results, [&](const Result& one, const Result& other) {
    return std::pair{score(other, measure), one.seed} < std::pair{score(one, measure), other.seed};
  });
}

double Contrast::standard_error() const {
  const auto variance_of_mean = [](const Spread& spread) {
    return spread.seeds == 0 ? 0 : spread.deviation * spread.deviation / static_cast<double>(spread.seeds);
  };
  return std::sqrt(variance_of_mean(before) + variance_of_mean(after));
}

std::vector<Contrast> contrast(const std::vector<Result>& before, const std::vector<Result>& after) {
  std::map<std::string, Contrast> by_name;
  for (const auto& [name, values] : samples_in(before)) {
    by_name[name].before = spread_of(values);
  }
  for (const auto& [name, values] : samples_in(after)) {
    by_name[name].after = spread_of(values);
  }
  std::vector<Contrast> contrasts;
  contrasts.reserve(by_name.size());
  for (const auto& [name, both] : by_name) {
    contrasts.push_back({name, both.before, both.after});
  }
  return contrasts;
}

}  // namespace hearsay::sweep
