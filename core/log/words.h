#pragma once

#include <string>
#include <vector>

#include "core/log/content.h"

// For content that declares kinds of its own, and so gives their words outside `[kinds]`.
namespace hearsay {

/// The text of a sentence, which may name only the fields that are there.
std::string checked_sentence(const Node& node, const std::vector<Field>& fields, const Catalog& catalog);

/// Copies the tags, importance, description and sentences that the table has.
void annotate_kind(Kind& kind, const Node& node, const Catalog& catalog);

}  // namespace hearsay
