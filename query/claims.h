#pragma once

#include <string>
#include <string_view>

#include "core/log/catalog.h"

namespace hearsay {

/// A claim as it reads after its subject: "had " and " hair", on either side of the value's own words.
struct ClaimWords {
  std::string before;
  bool gives_value = false;
  std::string after;
};

/// By the catalog's words for that value, or for its type of entity, or for any. `value` is spelled as in the log.
ClaimWords claim_words(const Catalog& catalog, std::string_view facet, std::string_view value);

}  // namespace hearsay
