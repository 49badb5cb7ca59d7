#include "query/curate/tell.h"

#include <fmt/format.h>

#include <ostream>

#include "cli/commands/all.h"
#include "cli/reading.h"
#include "cli/stories.h"
#include "query/curate/json.h"
#include "query/curate/version.h"

namespace hearsay::cli {
namespace {

std::string ids_of(const curate::Sentence& sentence) {
  std::string ids;
  for (const EventId event : sentence.events) {
    ids += fmt::format("{}{}", ids.empty() ? "" : " ", event.number);
  }
  return ids;
}

void print_tale(const curate::Tale& tale, bool with_ids, const Console& console) {
  if (!tale.title.empty()) {
    print_heading(console, tale.title);
  }
  for (const std::vector<curate::Sentence>& paragraph : tale.paragraphs) {
    std::vector<std::string> sentences;
    sentences.reserve(paragraph.size());
    for (const curate::Sentence& sentence : paragraph) {
      sentences.push_back(printable(sentence.words.text()) + (with_ids ? fmt::format(" [{}]", ids_of(sentence)) : ""));
    }
    console.out << (tale.title.empty() && &paragraph == tale.paragraphs.data() ? "" : "\n")
                << wrapped(console, fmt::to_string(fmt::join(sentences, " ")));
  }
  if (tale.paragraphs.empty()) {
    console.out << "\nThe log has nothing of note to tell. `log --about` lists even the routine.\n";
  }
}

curate::Tale tale_for(const Arguments& arguments, Session& session) {
  const curate::Reader reader{session.open(arguments["HISTORY"])};
  const std::optional<std::uint64_t> length = arguments.whole("--length", 1, 10'000);
  if (const std::optional<std::string> name = arguments.text("--told-by")) {
    const Entity teller = reader.facts().resolve(*name);
    if (const std::optional<curate::Story> story = chosen_story(arguments, session)) {
      return curate::tell_events_as(reader, teller, story->events, length.value_or(curate::usual_tale_length));
    }
    return curate::tell_life_as(reader, teller, reader.facts().resolve(arguments.text(subject_name).value_or(*name)),
                                length.value_or(curate::usual_life_length));
  }
  if (const std::optional<curate::Story> story = chosen_story(arguments, session)) {
    curate::Tale tale = curate::tell_events(reader, story->events, length.value_or(curate::usual_tale_length));
    tale.title = story->title;
    return tale;
  }
  if (!arguments.has(subject_name)) {
    return curate::tell_history(reader, length.value_or(curate::usual_life_length));
  }
  return curate::tell_life(reader, reader.facts().resolve(arguments[subject_name]),
                           length.value_or(curate::usual_life_length));
}

Exit run_tell(const Arguments& arguments, Session& session) {
  const Format format = format_of(arguments);
  const curate::Tale tale = tale_for(arguments, session);
  if (format == Format::text) {
    print_tale(tale, arguments.has("--ids"), session.console);
  } else if (format == Format::csv) {
    Rows rows{{"text", "events"}};
    for (const std::vector<curate::Sentence>& paragraph : tale.paragraphs) {
      for (const curate::Sentence& sentence : paragraph) {
        rows.push_back({sentence.words.text(), ids_of(sentence)});
      }
    }
    print_csv(session.console, rows);
  } else {
    session.console.out << curate::to_json(tale) << '\n';
  }
  return Exit::done;
}

}  // namespace

Command tell_command() {
  return {.name = "tell",
          .summary = "Tell an event's tale, a match or a life, in prose",
          .parameters = story_parameters("An event's number, an entity, or a pattern's name with --match",
                                         {{"--told-by", "ENTITY", "Tell only what this character knew, as they had it"},
                                          {"--length", "N", "Choose at most this many events"},
                                          {"--ids", "", "Follow each sentence with the numbers of its events"},
                                          format_option}),
          .only_reads = true,
          .run = run_tell};
}

}  // namespace hearsay::cli
