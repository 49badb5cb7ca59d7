#include "cli/query_options.h"

#include <algorithm>
#include <memory>

#include "core/log/content.h"
#include "core/log/notation.h"
#include "query/curate/narrator.h"

namespace hearsay::cli {

sift::Options query_options(const Arguments& arguments, const Facts& facts) {
  sift::Options options{.limit = arguments.whole(query_limit_option.name, 0, INT64_MAX),
                        .cancel = &Interruption::flag()};
  if (const auto date = arguments.text(query_at_option.name)) {
    options.at = parse_time(*date, facts.catalog().clock, Bound::upper);
  }
  if (const auto entity = arguments.text(query_about_option.name)) {
    options.about = facts.resolve(*entity);
  }
  if (const auto megabytes = arguments.whole(query_memory_option.name, 1)) {
    options.memory_budget = *megabytes << 20U;
  }
  options.threads = threads_of(arguments);
  options.word_event = [&facts, narrator = std::shared_ptr<curate::Narrator>{}](EventId event) mutable {
    narrator = narrator ? narrator : std::make_shared<curate::Narrator>(facts);
    return narrator->clause(facts.history().event(event).view()).text();
  };
  return options;
}

std::optional<SourceFile> program_of(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text(program_text_option.name);
  const std::optional<std::string> file = arguments.text(program_file_option.name);
  if (text && file) {
    throw Error{"give one query", "-e TEXT or -f FILE"};
  }
  if (file) {
    return read_source_file(*file);
  }
  return text ? std::optional{SourceFile{"", *text}} : std::nullopt;
}

bool names_query(const Arguments& arguments, const sift::Library& library, std::string_view positional) {
  return arguments.has(program_text_option.name) || arguments.has(program_file_option.name) ||
         std::ranges::count(library.patterns(), arguments.text(positional), &sift::Definition::name) > 0;
}

sift::Query prepare_query(const Arguments& arguments, const sift::Library& library, sift::Options options,
                          std::string_view positional) {
  const std::optional<std::string> name = arguments.text(positional);
  const std::optional<SourceFile> program = program_of(arguments);
  if (name.has_value() == program.has_value()) {
    throw Error{"give one query", "a pattern's name, -e TEXT or -f FILE"};
  }
  if (name && (name->find('?') != std::string::npos || name->ends_with(".sift"))) {
    throw Error{"that is no pattern's name", "put -e before the text of a query, or -f before its file"};
  }
  return name ? library.prepare_pattern(*name, std::move(options)) : library.prepare(*program, std::move(options));
}

std::optional<sift::Row> chosen_match(const Arguments& arguments, sift::Query& query) {
  const std::optional<std::uint64_t> number = arguments.whole(match_option.name, 1, INT64_MAX);
  return number ? std::optional{query.match(*number)} : std::nullopt;
}

}  // namespace hearsay::cli
