#include "core/automata/problems.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/log/notation.h"

namespace hearsay::automata {

void Problems::add(const Error& report) {
  constexpr std::size_t most_met = 10'000;  // A total repeats an error for each entity, and placing each takes time.
  const bool is_new = std::ranges::none_of(
      errors_, [&](const Problem& known) { return std::string_view{known.report.what()} == report.what(); });
  if (++errors_met_ > most_met || (is_new && errors_.size() == most_listed)) {
    throw Error{fmt::format("stopped after {} errors", with_commas(is_new ? errors_.size() : most_met))};
  }
  if (is_new) {
    errors_.push_back({Severity::error, report});
  }
}

void Problems::error(std::size_t offset, std::string message, std::string hint) {
  add(source_.error(offset, std::move(message), std::move(hint)));
}

void Problems::unknown(std::size_t offset, std::string_view what, std::string_view name,
                       std::span<const std::string> known) {
  add(unknown_name(what, name, known, place_in(source_.file, source_.text, offset)));
}

void Problems::warn(std::size_t offset, std::string message, std::string hint) {
  if (warnings_.size() < most_listed) {
    warnings_.push_back({Severity::warning, source_.error(offset, std::move(message), std::move(hint))});
  }
}

void Problems::grow(std::size_t parts, std::size_t offset) {
  size_ += parts;
  if (size_ > size_limit) {
    throw source_.error(offset, fmt::format("this takes the world past {} parts", with_commas(size_limit)),
                        "a type's rule counts once for each of its entities, and so does what is inside count or sum");
  }
}

std::vector<Problem> Problems::sorted() const {
  std::multimap<std::pair<std::size_t, std::size_t>, const Problem*> by_place;
  for (const auto* list : {&errors_, &warnings_}) {
    for (const Problem& problem : *list) {
      by_place.emplace(std::pair{problem.report.place().line, problem.report.place().column}, &problem);
    }
  }
  std::vector<Problem> all;
  all.reserve(by_place.size());
  for (const auto& [place, problem] : by_place) {
    all.push_back(*problem);
  }
  return all;
}

}  // namespace hearsay::automata
