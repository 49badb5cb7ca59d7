#include "query/curate/export.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"
#include "query/curate/export/formats.h"
#include "query/curate/lineage.h"
#include "query/curate/records.h"
#include "query/json_string.h"

namespace hearsay::curate {
namespace {

EventSource with_progress(EventSource events, EventId last, const OnProgress& on_progress) {
  if (!on_progress) {
    return events;
  }
  return [events = std::move(events), last, &on_progress, seen = 0U](const EventVisitor& visit) mutable {
    constexpr unsigned events_between_reports = 4096;
    events([&](const Event& event) {
      if (++seen % events_between_reports == 0) {
        on_progress(static_cast<double>(event.id.number) / last.number);
      }
      return visit(event);
    });
  };
}

bool is_document(ExportFormat format) { return format == ExportFormat::md || format == ExportFormat::html; }

Excerpt whole_history(const Reader& reader, ExportFormat format) {
  // Nobody reads a timeline with all the small talk in it.
  const Scan scan{.kinds = is_document(format) ? std::optional{notable_kinds(reader.catalog())} : std::nullopt};
  const Manifest& manifest = reader.history().manifest();
  return {reader, std::nullopt, events_of(reader.history(), scan),
          reader.facts().setting() == nullptr ? "An imported history"
                                              : fmt::format("A history: {}, seed {}", manifest.setting, manifest.seed)};
}

Excerpt stories_with_causes(const Reader& reader, std::vector<Story> stories) {
  std::vector<EventId> roots;
  std::vector<EventId> untitled;
  for (Story& story : stories) {
    std::ranges::sort(story.events);
    roots.insert(roots.end(), story.events.begin(), story.events.end());
    if (story.title.empty() && !story.events.empty()) {
      untitled.push_back(story.events.back());
    }
  }
  const std::vector<OwnedEvent> endings = reader.history().events(untitled);
  for (Story& story : stories) {
    if (story.title.empty() && !story.events.empty()) {
      story.title = reader.narrator().sentence(
          std::ranges::lower_bound(endings, story.events.back(), {}, &OwnedEvent::id)->view());
    }
  }
  std::string title = stories.size() == 1 ? stories[0].title : counted(stories.size(), "story");
  return {reader, std::move(stories), events_of(reader.history(), events_within(reader.history(), roots, {})),
          std::move(title)};
}

/// The records that give `import` each entity's name and attributes, as they last stood.
void write_entity_records(const Excerpt& excerpt, Spool& out) {
  const Facts& facts = excerpt.reader.facts();
  JsonRecords records{facts.history()};
  for (const Entity entity : excerpt.entities()) {
    std::string members;
    for (const FactId id : facts.catalog().facts().ids()) {
      const Fact& fact = facts.catalog()[id];
      const bool is_timeless = fact.shape == FactShape::attribute && !fact.on_demand;
      if (const Value value = is_timeless ? facts.attribute(entity, id, facts.history().end()) : Value{};
          value.present()) {
        members += fmt::format(",{}:", json_string(fact.name));
        records.append(value, members);
      }
    }
    if (!members.empty()) {
      out.text += fmt::format("{{\"entity\":{}{}}}\n", json_string(to_string(entity, facts.catalog())), members);
    }
    out.drain();
  }
}

}  // namespace

std::set<Entity> Excerpt::entities() const {
  if (!stories) {
    return {reader.history().entities().begin(), reader.history().entities().end()};
  }
  std::set<Entity> all;
  events([&](const Event& event) {
    const std::vector<Entity> some = entities_in(event, reader.catalog());
    all.insert(some.begin(), some.end());
    return true;
  });
  return all;
}

std::string with_references(std::string_view text, std::string_view marks) {
  std::string safe;
  safe.reserve(text.size());
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_mark = absl::ascii_ispunct(byte) && marks.find(letter) != std::string_view::npos;
    if (is_mark || letter == '\n' || letter == '\r' || letter == '\t') {
      safe += fmt::format("&#{};", byte);
    } else if (absl::ascii_iscntrl(byte)) {
      safe += "\uFFFD";
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string xml_text(std::string_view text) {
  std::string safe = with_references(text, "<>&\"");
  // XML forbids these two as it does control characters.
  absl::StrReplaceAll({{"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}}, &safe);
  return safe;
}

void export_history(const Reader& reader, std::optional<std::vector<Story>> stories, ExportFormat format,
                    std::ostream& out, const OnProgress& on_progress) {
  Excerpt excerpt = stories ? stories_with_causes(reader, std::move(*stories)) : whole_history(reader, format);
  excerpt.events = with_progress(std::move(excerpt.events), reader.history().last_event(), on_progress);
  Spool spool{out};
  switch (format) {
    case ExportFormat::prov:
      write_prov(excerpt, spool);
      break;
    case ExportFormat::graphml:
      write_graphml(excerpt, spool);
      break;
    case ExportFormat::dot:
      write_dot(excerpt, spool);
      break;
    case ExportFormat::jsonl:
      write_listing(reader.history(), excerpt.events, Listing::json_lines, {}, out);
      if (reader.catalog().find_attribute("name")) {
        write_entity_records(excerpt, spool);
      }
      break;
    case ExportFormat::csv:
      write_listing(reader.history(), excerpt.events, Listing::csv, {}, out);
      break;
    case ExportFormat::gedcom:
      write_gedcom(excerpt, spool);
      break;
    case ExportFormat::twee:
      write_twee(excerpt, spool);
      break;
    case ExportFormat::md:
      write_markdown(excerpt, spool);
      break;
    case ExportFormat::html:
      write_html(excerpt, spool);
      break;
  }
  spool.flush();
}

}  // namespace hearsay::curate
