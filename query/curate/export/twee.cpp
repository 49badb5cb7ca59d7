#include <fmt/format.h>

#include <map>

#include "core/log/dice.h"
#include "query/curate/export/formats.h"
#include "query/curate/summary.h"

// Twee 3, the text form of a Twine story. Each event is a passage.
namespace hearsay::curate {
namespace {

/// Story formats give meanings to nearly all punctuation.
std::string twee_text(std::string_view text) { return with_references(text, "!\"#$%&'()*+/:<=>?@[\\]^_`{|}~-"); }

/// A version 4 UUID in form, but the same for the same story, so that Twine sees a new export as a revision.
std::string story_id(const Excerpt& excerpt) {
  const auto digest = static_cast<std::uint64_t>(excerpt.reader.history().head().digest);
  const std::string digits = fmt::format("{:016X}{:016X}", scramble(digest, name_hash(excerpt.title), 0),
                                         scramble(digest, name_hash(excerpt.title), 1));
  return fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3),
                     digits.substr(17, 3), digits.substr(20));
}

std::string twee_link(std::string_view text, EventId event) {
  return fmt::format("[[{}->Event {}]]", text, event.number);
}

/// A whole history has too many effects to hold, so its passages only lead back, and on to the next.
std::multimap<EventId, EventId> effects_in(const Excerpt& excerpt) {
  std::multimap<EventId, EventId> effects;
  if (excerpt.stories) {
    excerpt.events([&](const Event& event) {
      for (const Cause cause : event.causes) {
        effects.emplace(cause.event, event.id);
      }
      return true;
    });
  }
  return effects;
}

}  // namespace

void write_twee(const Excerpt& excerpt, Spool& out) {
  const History& history = excerpt.reader.history();
  const Narrator& narrator = excerpt.reader.narrator();
  out.text += fmt::format(R"(:: StoryTitle
Hearsay {}

:: StoryData
{{"ifid": "{}", "format": "Harlowe", "format-version": "3.3.9", "start": "Start"}}

:: Start
{}

{}

)",
                          to_string(history.head().digest), story_id(excerpt), twee_text(excerpt.title),
                          twee_text(provenance_of(history)));
  for (const Story& story : excerpt.stories.value_or(std::vector<Story>{})) {
    if (!story.events.empty()) {
      out.text += fmt::format("{} {}\n", excerpt.stories->size() > 1 ? twee_text(story.title) : "",
                              twee_link("Go to the story", story.events.front()));
    }
  }
  const std::multimap<EventId, EventId> effects = effects_in(excerpt);
  std::string_view onward = "Begin at the beginning";
  excerpt.each(out, [&](const Event& event) {
    out.text += fmt::format("{}\n\n:: Event {}\n{}. {}\n\n", twee_link(std::exchange(onward, "Next"), event.id),
                            event.id.number, twee_text(capitalised(narrator.when(event.time))),
                            twee_text(narrator.sentence(event)));
    for (const Cause cause : event.causes) {
      out.text += twee_link(fmt::format("Why? The {}", name_of(cause.role)), cause.event) + '\n';
    }
    for (auto [effect, end] = effects.equal_range(event.id); effect != end; ++effect) {
      out.text += twee_link("What came of it", effect->second) + '\n';
    }
  });
  out.text += "[[Back to the start->Start]]\n";
}

}  // namespace hearsay::curate
