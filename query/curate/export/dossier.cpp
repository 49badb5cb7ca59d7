#include "query/curate/export/dossier.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/log/notation.h"
#include "query/curate/summary.h"
#include "query/curate/tell.h"

namespace hearsay::curate {
namespace {

constexpr std::size_t most_of_a_cast = 100;  // Each is related to every other.
constexpr std::size_t most_of_a_group = 8;
constexpr std::size_t length_of_a_fate = 4;
constexpr std::uint32_t generations_in_a_cast = 4;

/// Whom a tale names, in order: its people, or everything if it has none.
std::vector<Entity> cast_of(const Reader& reader, const Tale& tale) {
  std::vector<Entity> named;
  std::set<Entity> seen;
  for (const std::vector<Sentence>& paragraph : tale.paragraphs) {
    for (const Sentence& sentence : paragraph) {
      for (const Phrase::Part& part : sentence.words.parts) {
        if (part.entity && seen.insert(part.entity).second) {
          named.push_back(part.entity);
        }
      }
    }
  }
  std::vector<Entity> people = named;
  std::erase_if(people,
                [&](Entity one) { return reader.narrator().gender(one, reader.history().end()) == Gender::neuter; });
  return people.empty() ? named : people;
}

Phrase kin_in_cast(const Reader& reader, Entity member, std::span<const Entity> cast, Moment moment) {
  Phrase line;
  for (const Entity other : cast) {
    if (const auto relation =
            reader.kinship().relation(other, member, moment, reader.narrator(), generations_in_a_cast)) {
      line.add(fmt::format("{}{} of ", line.parts.empty() ? "" : "; ", relation->term));
      line.add(reader.narrator().words(other, moment));
    }
  }
  return line.as_sentence();
}

class DossierWriter {
 public:
  DossierWriter(const Reader& reader, const Markup& markup, Spool& out)
      : reader_(&reader), markup_(&markup), out_(&out) {}

  void write_story(const Tale& tale, Moment moment, int level) {
    out_->text += markup_->tale(tale);
    const std::vector<Entity> all = cast_of(*reader_, tale);
    const std::span<const Entity> cast = std::span{all}.first(std::min(all.size(), most_of_a_cast));
    if (!cast.empty()) {
      out_->text += markup_->heading(level, "The cast, as of " + reader_->narrator().when(moment.time));
    }
    for (const Entity member : cast) {
      write_member(member, cast, moment, level + 1);
    }
    if (cast.size() < all.size()) {
      out_->text += markup_->note(fmt::format("And {} more.", with_commas(all.size() - cast.size())));
    }
  }

 private:
  void write_member(Entity member, std::span<const Entity> cast, Moment moment, int level) {
    const Profile profile = profile_of(*reader_, member, moment);
    out_->text += markup_->heading(level, profile.subject.name + age_in_heading(profile));
    std::vector<Phrase> lines = facts_in_lines(*reader_, profile.groups, Spells::holding);
    if (Phrase kin = kin_in_cast(*reader_, member, cast, moment); !kin.parts.empty()) {
      lines.insert(lines.begin(), std::move(kin));
    }
    out_->text += lines.empty() ? "" : markup_->list(lines);
    const std::vector<Event> life = views_of(life_of(member));
    const std::span<const Event> later{std::ranges::upper_bound(life, moment.last, {}, &Event::id), life.end()};
    Tale fate = tell_life(*reader_, member, later, length_of_a_fate);
    if (!fate.paragraphs.empty()) {
      Sentence lead;
      lead.words.add("Later:");
      fate.paragraphs[0].insert(fate.paragraphs[0].begin(), lead);
    }
    out_->text += markup_->tale(fate);
  }

  [[nodiscard]] std::string age_in_heading(const Profile& profile) const {
    const EventId end = reader_->kinship().lifespan(profile.subject.entity).end;
    const auto age = std::ranges::find(profile.attributes, "age", &Profile::Attribute::name);
    if (end && end <= profile.moment.last) {
      return fmt::format(" ({})", profile.years);
    }
    return age == profile.attributes.end() ? "" : ", aged " + age->words.text();
  }

  /// The same people turn up in story after story, so the lives last read are kept.
  const std::vector<OwnedEvent>& life_of(Entity member) {
    constexpr std::size_t most_lives_kept = 2000;
    if (!lives_.contains(member)) {
      if (lives_.size() == most_lives_kept) {
        lives_.clear();
      }
      lives_[member] = life_events(*reader_, member);
    }
    return lives_[member];
  }

  const Reader* reader_;
  const Markup* markup_;
  Spool* out_;
  std::map<Entity, std::vector<OwnedEvent>> lives_;
};

std::string spell_in_years(const Reader& reader, Spell spell) {
  const auto year = [&](EventId event) {
    const Time time = reader.time_of(event);
    return reader.catalog().clock == Clock::steps ? reader.narrator().when(time) : std::to_string(time.date.year());
  };
  return spell.is_open() ? fmt::format(" (from {})", year(spell.start))
                         : fmt::format(" ({}–{})", year(spell.start), year(spell.end));
}

}  // namespace

std::string Markup::note(std::string_view text) const {
  Sentence sentence;
  sentence.words.add(text);
  return paragraph({&sentence, 1});
}

std::string Markup::tale(const Tale& tale) const {
  std::string text;
  for (const std::vector<Sentence>& sentences : tale.paragraphs) {
    text += paragraph(sentences);
  }
  return text;
}

std::vector<Phrase> facts_in_lines(const Reader& reader, std::span<const Profile::Group> groups, Spells spells) {
  const auto dated = [&](Phrase words, const Profile::Entry& entry) {
    words.add(spells == Spells::ever ? spell_in_years(reader, entry.spell) : "");
    return words;
  };
  std::vector<Phrase> lines;
  for (const Profile::Group& group : groups) {
    if (group.entries.size() == 1 || group.entries[0].others.parts.empty()) {
      for (const Profile::Entry& entry : group.entries) {
        lines.push_back(dated(entry.clause, entry).as_sentence());
      }
      continue;
    }
    Phrase line = group.heading;
    const std::size_t shown =
        spells == Spells::ever ? group.entries.size() : std::min(group.entries.size(), most_of_a_group);
    for (std::size_t position = 0; position < shown; ++position) {
      line.add(position == 0 ? ": " : "; ");
      line.add(dated(group.entries[position].others, group.entries[position]));
    }
    line.add(shown < group.entries.size() ? fmt::format("; and {} more", group.entries.size() - shown) : "");
    lines.push_back(line.as_sentence());
  }
  return lines;
}

void write_dossier(const Excerpt& excerpt, const Markup& markup, Spool& out) {
  const Reader& reader = excerpt.reader;
  out.text +=
      markup.heading(1, excerpt.title) + markup.note(fmt::format("From Hearsay: {}.", provenance_of(reader.history())));
  DossierWriter writer{reader, markup, out};
  if (!excerpt.stories) {
    writer.write_story(tell_history(reader), reader.history().end(), 2);
  }
  for (const Story& story : excerpt.stories.value_or(std::vector<Story>{})) {
    const bool is_alone = excerpt.stories->size() == 1;
    out.text += is_alone ? "" : markup.heading(2, story.title);
    const Moment moment = story.events.empty() ? reader.history().end() : reader.just_after(story.events.back());
    writer.write_story(tell_events(reader, story.events), moment, is_alone ? 2 : 3);
    if (!out.flush()) {
      return;
    }
  }
  out.text += markup.heading(2, "Timeline");
  out.text +=
      markup.note(excerpt.stories ? "These events, and all that led to them." : "Every event but the routine ones.");
  out.text += markup.start_timeline();
  excerpt.each(out, [&](const Event& event) {
    out.text +=
        markup.timeline_row(event, reader.narrator().when(event.time), reader.narrator().clause(event).as_sentence());
  });
  out.text += markup.end_timeline();
}

}  // namespace hearsay::curate
