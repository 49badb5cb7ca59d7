#include "cli/stories.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/query_options.h"
#include "cli/reading.h"

namespace hearsay::cli {
namespace {

enum class Matches : std::uint8_t { one, any };

std::vector<curate::Story> stories_of(sift::Query& query, const Arguments& arguments, const Console& console,
                                      Matches matches) {
  if (const std::optional<sift::Row> row = chosen_match(arguments, query)) {
    return {{row->text, row->events}};
  }
  if (matches == Matches::one) {
    throw Error{"which match?", "add `--match N`, with the number that `sift` prints beside a row"};
  }
  std::vector<curate::Story> stories;
  query.run([&](const sift::Row& row) {
    stories.push_back({row.text, row.events});
    return true;
  });
  if (stories.empty()) {
    print_lines(console.err, query.why_empty());
  }
  return stories;
}

std::optional<std::vector<curate::Story>> find_stories(const Arguments& arguments, Session& session, Matches matches) {
  const Facts& facts = session.open(arguments["HISTORY"]);
  const bool has_program = arguments.has(program_text_option.name) || arguments.has(program_file_option.name);
  const std::optional<std::string> subject = arguments.text(subject_name);
  std::optional<std::vector<curate::Story>> stories;
  if (const auto event = subject && !has_program ? event_named(*subject, facts.history()) : std::nullopt) {
    stories = {{.events = {*event}}};
  } else if (subject || has_program) {
    const sift::Library& library = session.library(facts);
    if (names_query(arguments, library, subject_name)) {
      sift::Query query = prepare_query(arguments, library, query_options(arguments, facts), subject_name);
      return stories_of(query, arguments, session.console, matches);
    }
  }
  for (const Parameter& option : {match_option, query_about_option, query_at_option, query_limit_option}) {
    if (arguments.has(option.name)) {
      throw subject && !stories
          ? unknown_subject(arguments, session)
          : Error{fmt::format("{} goes with a query", option.name), "name a pattern, or give -e or -f"};
    }
  }
  return stories;
}

}  // namespace

std::vector<Parameter> story_parameters(std::string_view subject_help, std::vector<Parameter> others) {
  others.insert(others.begin(), {history_parameter,
                                 {subject_name, "", subject_help},
                                 program_text_option,
                                 program_file_option,
                                 match_option,
                                 query_about_option,
                                 query_at_option});
  return others;
}

std::optional<curate::Story> chosen_story(const Arguments& arguments, Session& session) {
  const auto stories = find_stories(arguments, session, Matches::one);
  if (stories && stories->front().events.empty()) {
    throw Error{"no event witnesses that match", "a row of totals has none; ask for the events themselves"};
  }
  return stories ? std::optional{stories->front()} : std::nullopt;
}

std::optional<std::vector<curate::Story>> chosen_stories(const Arguments& arguments, Session& session) {
  return find_stories(arguments, session, Matches::any);
}

Error unknown_subject(const Arguments& arguments, Session& session) {
  const std::optional<std::string> subject = arguments.text(subject_name);
  if (!subject) {
    return Error{"which event or match?", "give an event's number from `log`, or a pattern with `--match N`"};
  }
  const sift::Library& library = session.library(session.open(arguments["HISTORY"]));
  return unknown_name("event or pattern", *subject, names_in(library.patterns()));
}

}  // namespace hearsay::cli
