#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/session.h"
#include "query/sift.h"

// QUERY and MATCH, as every command that takes them spells them.
namespace hearsay::cli {

inline constexpr Parameter pattern_parameter{"PATTERN", "", "A stock pattern's name"};
inline constexpr Parameter program_text_option{"-e", "TEXT", "A Sift program"};
inline constexpr Parameter program_file_option{"-f", "FILE", "A file that holds a Sift program"};
inline constexpr Parameter match_option{"--match", "N", "The number that sift prints beside a row"};
inline constexpr Parameter query_about_option{"--about", "ENTITY", "Only the matches that involve this entity"};
inline constexpr Parameter query_at_option{"--at", "DATE", "Ask as of the end of this date"};
inline constexpr Parameter query_limit_option{"--limit", "N", "At most this many matches"};
inline constexpr Parameter query_memory_option{"--memory", "MB", "The query's memory budget (4096)"};

/// What `--at`, `--about`, `--limit`, `--memory` and `--threads` ask for, of those that were given. Ctrl-C cancels the
/// query while an `Interruption` lives.
sift::Options query_options(const Arguments& arguments, const Facts& facts);

/// The program that `-e` or `-f` gives, if either does.
std::optional<SourceFile> program_of(const Arguments& arguments);

/// Whether the arguments name a query: by `-e`, by `-f`, or by a pattern's name in the positional argument.
bool names_query(const Arguments& arguments, const sift::Library& library, std::string_view positional);

/// The query that `-e`, `-f` or the positional argument names. Throws unless exactly one of them was given.
sift::Query prepare_query(const Arguments& arguments, const sift::Library& library, sift::Options options,
                          std::string_view positional = pattern_parameter.name);

/// The row that `--match` names, or nothing if that option was not given.
std::optional<sift::Row> chosen_match(const Arguments& arguments, sift::Query& query);

}  // namespace hearsay::cli
