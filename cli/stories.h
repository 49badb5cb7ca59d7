#pragma once

#include <optional>
#include <vector>

#include "cli/command.h"
#include "query/curate/export.h"

// EVENT, QUERY and MATCH, as `why`, `tell` and `export` take them.
namespace hearsay::cli {

inline constexpr std::string_view subject_name = "SUBJECT";

/// HISTORY, a SUBJECT with this help, the options that name a query or a match, and then `others`.
std::vector<Parameter> story_parameters(std::string_view subject_help, std::vector<Parameter> others);

/// The event or the match that the arguments name. Nothing if they name no event and no query.
std::optional<curate::Story> chosen_story(const Arguments& arguments, Session& session);
/// The same, except that a query without `--match` gives all its matches.
std::optional<std::vector<curate::Story>> chosen_stories(const Arguments& arguments, Session& session);

/// For a SUBJECT that is missing, or names no event and no pattern.
Error unknown_subject(const Arguments& arguments, Session& session);

}  // namespace hearsay::cli
