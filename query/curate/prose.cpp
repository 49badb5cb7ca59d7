#include "query/curate/prose.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "query/curate/lineage.h"
#include "query/curate/references.h"

namespace hearsay::curate {
namespace {

constexpr std::size_t shortest_paragraph = 3;
constexpr std::size_t usual_paragraph = 5;
constexpr std::size_t longest_paragraph = 9;
constexpr int years_that_end_a_paragraph = 8;
constexpr int years_between_ages = 6;
constexpr double importance_of_exact_dates = 0.8;

/// Empty for a count that would start a sentence with digits.
std::string later(std::int64_t count, std::string_view unit) {
  if (count > 12) {
    return {};
  }
  return count == 1 ? fmt::format("the next {}", unit) : fmt::format("{} {}s later", number_word(count), unit);
}

class ProseWriter {
 public:
  ProseWriter(const Reader& reader, Entity focus) : reader_(&reader), focus_(focus), references_(reader, focus) {}

  Tale write(std::span<const Event> events) {
    std::vector<Phrase> clauses;
    for (const Event& event : events) {
      clauses.push_back(reader_->narrator().clause(event));
      for (const Phrase::Part& part : clauses.back().parts) {
        references_.expect(part.entity, just_before(event));
      }
    }
    for (std::size_t first = 0, end = 0; first < events.size(); first = end) {
      end = first + 1;
      while (end < events.size() && can_share_sentence(events[first], clauses[first], events[end], clauses[end])) {
        ++end;
      }
      Sentence sentence = tell(events[first], clauses[first], events.size() - first);
      add_followers(events.subspan(first, end - first), std::span{clauses}.subspan(first, end - first), sentence);
      sentence.words = sentence.words.as_sentence();
      tale_.paragraphs.back().push_back(std::move(sentence));
      previous_ = &events[end - 1];
    }
    return std::move(tale_);
  }

 private:
  /// Whether a later event says the same again, or the same of another subject.
  [[nodiscard]] bool can_share_sentence(const Event& first, const Phrase& said, const Event& later,
                                        const Phrase& clause) const {
    if (first.kind != later.kind || said.parts.size() < 2 || clause.parts.size() < 2) {
      return false;
    }
    if (said.text() == clause.text()) {
      return first.time == later.time;
    }
    const auto predicate = [](const Phrase& whole) { return whole.text().substr(whole.parts[0].text.size()); };
    const bool is_plain = !predicate(said).starts_with(" had ") && !predicate(said).starts_with(" no ");
    const bool has_pronoun = std::ranges::count(clause.parts, Phrase::Use::pronoun, &Phrase::Part::use) > 0;
    return leads_alone(said) && leads_alone(clause) && clause.parts[0].entity != focus_ && is_plain && !has_pronoun &&
           predicate(said) == predicate(clause);
  }

  /// ", as were Ann in 1892 and Tom in 1896".
  void add_followers(std::span<const Event> events, std::span<const Phrase> clauses, Sentence& sentence) {
    std::vector<std::size_t> followers;
    for (std::size_t position = 1; position < events.size(); ++position) {
      sentence.events.push_back(events[position].id);
      if (clauses[position].parts[0].entity != clauses[0].parts[0].entity) {
        followers.push_back(position);
      }
    }
    if (followers.empty()) {
      return;
    }
    const bool is_passive = clauses[0].parts[1].text.starts_with(" was ");
    sentence.words.add(is_passive ? std::array{", as was ", ", as were "}[followers.size() > 1 ? 1 : 0] : ", as did ");
    for (std::size_t position = 0; position < followers.size(); ++position) {
      const Event& event = events[followers[position]];
      sentence.words.add(list_separator(position, followers.size()));
      sentence.words.add(references_.name_after(clauses[followers[position]].parts[0], just_before(event)));
      if (events.back().time != events.front().time) {
        sentence.words.add(" " + brief_time(event, events.front()));
        gave_year_ = true;
      }
    }
  }

  [[nodiscard]] std::string brief_time(const Event& event, const Event& earlier) const {
    if (counts_steps() || reader_->narrator().counts_whole_years()) {
      return absolute_time(event);
    }
    const YearMonthDay day = event.time.date.parts();
    return day.year == earlier.time.date.year() ? fmt::format("that {}", month_name(day.month))
                                                : fmt::format("in {}", day.year);
  }

  Sentence tell(const Event& event, Phrase clause, std::size_t remaining) {
    if (starts_paragraph(event, remaining)) {
      tale_.paragraphs.emplace_back();
      references_.start_paragraph();
    }
    references_.start_sentence(just_before(event));
    Phrase words;
    const std::string opening = opening_for(event);
    // A kind with no sentence is worded as a label and its fields, which is no clause to hang an age on.
    const bool is_label = reader_->catalog()[event.kind].sentence.empty();
    words.add(opening.empty() ? "" : opening + (is_label ? ": " : ", "));
    if (focus_ && !is_label) {
      words.add(age_of_focus(event, clause));
    }
    const std::string aside = focus_ ? std::string{} : age_of_newcomer(event, clause);
    if (!aside.empty()) {
      clause.parts[1].text.insert(0, aside);
    }
    const bool is_repeat =
        !is_label && !said_.insert(clause.text()).second && clause.text().find(',') == std::string::npos;
    words.add(references_.reword(std::move(clause)));
    words.add(is_repeat ? " again" : "");
    return {std::move(words), {event.id}};
  }

  [[nodiscard]] bool starts_paragraph(const Event& event, std::size_t remaining) const {
    if (previous_ == nullptr) {
      return true;
    }
    const std::size_t length = tale_.paragraphs.back().size();
    if (remaining == 1 || length < shortest_paragraph) {
      return false;
    }
    const int years = event.time.date.year() - previous_->time.date.year();
    const bool time_moves = counts_steps() ? event.time != previous_->time : event.time.date != previous_->time.date;
    return years >= years_that_end_a_paragraph || (length >= usual_paragraph && time_moves) ||
           length >= longest_paragraph;
  }

  [[nodiscard]] bool counts_steps() const { return reader_->catalog().clock == Clock::steps; }

  std::string opening_for(const Event& event) {
    const bool goes_on = !tale_.paragraphs.back().empty();
    const bool is_simultaneous =
        goes_on && (counts_steps() ? event.time == previous_->time : event.time.date == previous_->time.date);
    if (is_simultaneous) {
      return link_to_previous(event);
    }
    links_used_.clear();
    std::string relative = goes_on ? relative_time(event) : std::string{};
    const bool had_year = std::exchange(gave_year_, relative.empty());
    const bool is_same_year = goes_on && !counts_steps() && event.time.date.year() == previous_->time.date.year();
    // A reader can count from a date just given, but soon loses count along "later" after "later".
    if (!relative.empty() && (had_year || is_same_year)) {
      gave_year_ = had_year && is_same_year;
      return relative;
    }
    gave_year_ = true;
    return absolute_time(event);
  }

  /// The words between two events of one day, none of which is used twice in that day.
  std::string link_to_previous(const Event& event) {
    std::string link = reader_->narrator().counts_whole_years() ? "that same year" : "that same day";
    if (counts_steps()) {
      link = "in the same step";
    }
    if (std::ranges::find(event.causes, trigger(previous_->id)) != event.causes.end() &&
        previous_->id != last_consequence_) {
      // Small talk is the occasion of what it triggers, more than the reason.
      const bool is_occasion = is_small(reader_->catalog()[previous_->kind]);
      link = is_occasion ? "after that" : std::array{"as a result", "because of that"}[consequences_++ % 2];
      last_consequence_ = event.id;
    }
    return links_used_.insert(link).second ? link : std::string{};
  }

  [[nodiscard]] std::string absolute_time(const Event& event) const {
    if (counts_steps()) {
      return "at " + reader_->narrator().when(event.time);
    }
    const YearMonthDay day = event.time.date.parts();
    if (reader_->narrator().counts_whole_years()) {
      return fmt::format("in {}{}", day.year < 100 ? "the year " : "", day.year);
    }
    if (previous_ == nullptr || reader_->catalog()[event.kind].importance >= importance_of_exact_dates) {
      return "on " + in_words(event.time.date);
    }
    return tale_.paragraphs.back().empty() ? fmt::format("in {} {}", month_name(day.month), day.year)
                                           : fmt::format("in {}", day.year);
  }

  /// Empty where the date itself is better.
  [[nodiscard]] std::string relative_time(const Event& event) const {
    if (counts_steps()) {
      const bool are_counted = event.time.step != Time::no_step && previous_->time.step != Time::no_step;
      return are_counted ? later(event.time.step - previous_->time.step, "step") : std::string{};
    }
    const YearMonthDay then = previous_->time.date.parts();
    const YearMonthDay now = event.time.date.parts();
    if (now.year == then.year && now.month == then.month) {
      std::string days = later(now.day - then.day, "day");
      return days.empty() ? "later that month" : days;
    }
    if (now.year == then.year) {
      return fmt::format("that {}", month_name(now.month));
    }
    const int years = now.year - then.year;
    const bool is_exact = years == 1 || whole_years_between(previous_->time.date, event.time.date) == years;
    const bool is_milestone = focus_ && reader_->catalog()[event.kind].importance >= importance_of_exact_dates;
    return is_exact && !is_milestone ? later(years, "year") : std::string{};
  }

  /// The age of someone alive, unless the clause gives it already.
  [[nodiscard]] std::optional<int> age_to_tell(Entity person, const Event& event, const Phrase& clause) const {
    const Value age = reader_->facts().attribute(person, "age", just_before(event));
    const Lifespan life = reader_->kinship().lifespan(person);
    if (!age.is_number() || age.number() < 2 || !life.born || (life.end && life.end < event.id) ||
        reader_->narrator().gender(person, just_before(event)) == Gender::neuter) {
      return std::nullopt;
    }
    const int years = static_cast<int>(age.number());
    return clause.text().find(fmt::format(" {}", years)) == std::string::npos ? std::optional{years} : std::nullopt;
  }

  Phrase age_of_focus(const Event& event, const Phrase& clause) {
    Phrase words;
    const std::optional<int> age = age_to_tell(focus_, event, clause);
    const bool is_last = event.id == reader_->kinship().lifespan(focus_).end;
    if (!age || (last_age_ && *age < *last_age_ + (is_last ? 1 : years_between_ages))) {
      return words;
    }
    const auto is_focus = [&](const Phrase::Part& part) { return part.entity == focus_; };
    if (clause.parts.size() > 1 && is_focus(clause.parts[0]) && clause.parts[1].text.starts_with(' ')) {
      last_age_ = age;
      words.add(fmt::format("at {}, ", *age));
    } else if (std::ranges::none_of(clause.parts, is_focus)) {
      last_age_ = age;
      words.add("when ");
      words.add(references_.name_before(focus_, clause));
      words.add(fmt::format(" was {}, ", *age));
    }
    return words;
  }

  [[nodiscard]] std::string age_of_newcomer(const Event& event, const Phrase& clause) const {
    if (clause.parts.size() < 2 || !leads_alone(clause) || references_.knows(clause.parts[0].entity)) {
      return {};
    }
    const std::optional<int> age = age_to_tell(clause.parts[0].entity, event, clause);
    return age ? fmt::format(", {},", *age) : std::string{};
  }

  /// Whether a clause of two parts or more has one name, and only that, for its subject.
  static bool leads_alone(const Phrase& clause) {
    const std::string& after = clause.parts[1].text;
    return clause.parts[0].use == Phrase::Use::name && after.starts_with(' ') && !after.starts_with(" and ");
  }

  const Reader* reader_;
  Entity focus_;
  References references_;
  Tale tale_;
  const Event* previous_ = nullptr;
  std::optional<int> last_age_;
  std::set<std::string> said_;
  std::set<std::string> links_used_;
  std::size_t consequences_ = 0;
  EventId last_consequence_;
  bool gave_year_ = false;
};

}  // namespace

std::vector<EventId> Tale::events() const {
  std::set<EventId> all;
  for (const std::vector<Sentence>& paragraph : paragraphs) {
    for (const Sentence& sentence : paragraph) {
      all.insert(sentence.events.begin(), sentence.events.end());
    }
  }
  return {all.begin(), all.end()};
}

Tale narrate(const Reader& reader, std::span<const Event> events, Entity focus) {
  return ProseWriter{reader, focus}.write(events);
}

}  // namespace hearsay::curate
