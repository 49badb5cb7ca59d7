#pragma once

#include <nlohmann/json.hpp>
#include <span>

#include "query/curate/prose.h"
#include "query/curate/reader.h"

// The pieces that several answers are made of.
namespace hearsay::cli::explorer {

using Json = nlohmann::json;

std::string dumped(const Json& json);

/// A place on the date slider: a day's number, or a step.
std::int64_t tick_of(Time time, const Catalog& catalog);
Json named_json(const curate::Named& named, const Catalog& catalog);
/// Text stays text: a phrase goes as its parts, and the page makes links of those that name something.
Json phrase_json(const curate::Phrase& phrase, const Catalog& catalog);
Json line_json(const curate::Reader& reader, const Event& event);
Json tale_json(const curate::Tale& tale, const Catalog& catalog);

template <class Range, class Shape>
Json array_of(const Range& range, Shape shape) {
  Json array = Json::array();
  for (const auto& member : range) {
    array.push_back(shape(member));
  }
  return array;
}

}  // namespace hearsay::cli::explorer
