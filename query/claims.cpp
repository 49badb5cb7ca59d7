#include "query/claims.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"
#include "query/english.h"

namespace hearsay {
namespace {

ClaimWords parted_at_slot(const std::string& words, std::string_view value) {
  const std::size_t open = words.find('{');
  const std::size_t close = words.find('}', open);
  if (close == std::string::npos) {
    return {.before = words};
  }
  ClaimWords parted{.before = words.substr(0, open), .gives_value = true, .after = words.substr(close + 1)};
  if (close > open + 1) {
    const std::string noun = with_article(value);
    parted.before += noun.substr(0, noun.size() - value.size());
  }
  return parted;
}

}  // namespace

ClaimWords claim_words(const Catalog& catalog, std::string_view facet, std::string_view value) {
  const auto of_facet = std::ranges::equal_range(catalog.claims, facet, std::less<>{}, &SentenceVariant::field);
  const std::optional<Reference> reference = parse_reference(value);
  for (const std::string_view key : {value, reference ? reference->type : value, SentenceVariant::any_value}) {
    if (const auto found = std::ranges::find(of_facet, key, &SentenceVariant::value); found != of_facet.end()) {
      return parted_at_slot(found->sentence, value);
    }
  }
  return {.before = fmt::format("had the {} ", spaced(facet)), .gives_value = true};
}

}  // namespace hearsay
