#pragma once

#include <string>
#include <vector>

#include "query/sift.h"

// For a summary that gives each pattern one line.
namespace hearsay::sift {

/// A whole row on one line: its `tell`, or else its columns, as "heir: Ada Quill, years: 3".
std::string row_in_words(const Query& query, const Row& row);
/// The patterns that find whole stories. One without a sentence is a part of others, unless none has one.
std::vector<std::string> story_patterns(const Library& library);

}  // namespace hearsay::sift
