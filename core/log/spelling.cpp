// Guessing what a misspelled name was meant to be.
#include "core/log/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/log/error.h"
#include "core/log/notation.h"

namespace hearsay {

std::size_t slips_between(std::string_view a, std::string_view b) {
  // Generated names often differ only in a short stretch, and the table need cover no more.
  const auto shared_start = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(shared_start);
  b.remove_prefix(shared_start);
  while (!a.empty() && b.ends_with(a.back())) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> slips((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = slips[i * width + j];
      if (i == 0 || j == 0) {
        here = i + j;
        continue;
      }
      here = std::min({slips[(i - 1) * width + j] + 1, slips[i * width + j - 1] + 1,
                       slips[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        here = std::min(here, slips[(i - 2) * width + j - 2] + 1);
      }
    }
  }
  return slips.back();
}

std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> candidates) {
  constexpr std::size_t longest_name = 200;
  if (name.size() > longest_name) {
    return std::nullopt;
  }
  const std::string wanted = fold_case(name);
  std::size_t fewest = std::max<std::size_t>(2, wanted.size() / 3) + 1;
  std::optional<std::string> nearest;
  for (const std::string& candidate : candidates) {
    if (std::max(candidate.size(), wanted.size()) - std::min(candidate.size(), wanted.size()) >= fewest) {
      continue;
    }
    const std::size_t slips = slips_between(wanted, fold_case(candidate));
    if (slips < fewest && slips < std::max(wanted.size(), candidate.size())) {
      fewest = slips;
      nearest = candidate;
    }
  }
  return nearest;
}

Error unknown_name(std::string_view what, std::string_view name, std::span<const std::string> candidates, Place place) {
  constexpr std::size_t most_listed = 12;
  std::string hint;
  if (const auto nearest = nearest_name(name, candidates)) {
    hint = fmt::format("did you mean '{}'?", *nearest);
  } else if (!candidates.empty()) {
    hint = fmt::format("try one of: {}{}", fmt::join(candidates.first(std::min(candidates.size(), most_listed)), ", "),
                       candidates.size() > most_listed ? ", …" : "");
  }
  return Error{fmt::format("unknown {} '{}'", what, name), std::move(hint), std::move(place)};
}

}  // namespace hearsay
