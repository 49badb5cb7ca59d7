#include "query/curate/narrator.h"

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/log/notation.h"
#include "core/log/sentence_template.h"
#include "query/claims.h"

namespace hearsay::curate {
namespace {

/// An event or a fact, as something to word.
struct Topic {
  std::string_view name;
  std::span<const Field> fields;
  Event event;  ///< For a fact, only its cells.
  Moment moment;
  std::optional<ClaimFields> claims;
  bool is_nested = false;  ///< Inside another's sentence, where it may quote no further event.
};

bool is_imported_id(const Field& field) { return field.name == "source_id" || field.name == "file_id"; }

Value attribute_around(const Facts& facts, Entity entity, std::string_view attribute, Moment moment) {
  const Value before = facts.attribute(entity, attribute, moment);
  // What the event itself brings about, as a birth does a name, is only known after it.
  return before.present() ? before : facts.attribute(entity, attribute, {moment.last.next(), moment.time});
}

}  // namespace

struct Narrator::Data {
  using Form = SentenceTemplate::Form;
  using Piece = SentenceTemplate::Piece;
  static constexpr std::size_t most_quotes_kept = 1 << 16;

  const Facts& facts;
  std::map<const std::string*, SentenceTemplate> templates;
  absl::flat_hash_map<EventId, Phrase> quotes;  // Gossip repeats a few events many times.
  std::optional<bool> counts_whole_years;

  Phrase clause(const Event& event, bool is_nested) {
    const Kind& kind = facts.catalog()[event.kind];
    return clause(sentence_for(kind, event),
                  {kind.name, kind.fields, event, just_before(event), claim_fields(kind), is_nested});
  }

  [[nodiscard]] const std::string& sentence_for(const Kind& kind, const Event& event) const {
    for (const SentenceVariant& variant : kind.variants) {
      const std::optional<std::size_t> field = kind.find_field(variant.field);
      const auto matches = [&](Value value) { return spelling(value) == variant.value; };
      if (field && std::ranges::any_of(event.values(*field), matches)) {
        return variant.sentence;
      }
    }
    return kind.sentence;
  }

  [[nodiscard]] std::string spelling(Value value) const {
    return to_string(value, facts.catalog(), facts.history().symbols());
  }

  Phrase clause(const std::string& sentence, const Topic& topic) {
    if (sentence.empty()) {
      return by_fields(topic);
    }
    auto parsed = templates.find(&sentence);
    if (parsed == templates.end()) {
      parsed = templates
                   .emplace(&sentence,
                            parse_sentence(sentence, topic.fields, facts.catalog(), {.file = std::string{topic.name}}))
                   .first;
    }
    Phrase phrase;
    for (const SentenceTemplate::Stretch& stretch : parsed->second.stretches) {
      phrase.add(fill(stretch, topic));
    }
    return phrase;
  }

  Phrase fill(const SentenceTemplate::Stretch& stretch, const Topic& topic) {
    Phrase phrase;
    for (const Piece& piece : stretch.pieces) {
      const Phrase filled = fill(piece, topic);
      if (!filled.parts.empty()) {
        phrase.add(filled);
      } else if (stretch.is_optional) {
        return {};
      } else {
        phrase.add(stand_in(piece, topic));
      }
    }
    return phrase;
  }

  static std::string_view stand_in(const Piece& piece, const Topic& topic) {
    if (piece.form == Form::claims || piece.form == Form::claims_as_verbs) {
      return piece.form == Form::claims ? "nothing" : "was there";
    }
    if (const std::optional<Case> its_case = case_of(piece.form)) {
      return pronoun(Gender::plural, *its_case);
    }
    if (!topic.event.id) {
      return "…";
    }
    return topic.fields[piece.field].types == Types::only(Type::entity) && piece.text.empty() ? "someone" : "something";
  }

  static std::optional<Case> case_of(Form form) {
    switch (form) {
      case Form::they:
        return Case::subject;
      case Form::them:
        return Case::object;
      case Form::their:
        return Case::possessive;
      default:
        return std::nullopt;
    }
  }

  /// Empty if the piece's field is absent.
  Phrase fill(const Piece& piece, const Topic& topic) {
    Phrase phrase;
    if (piece.form == Form::words) {
      phrase.add(piece.text);
      return phrase;
    }
    if (piece.form == Form::claims) {
      return topic.claims ? claims(topic) : phrase;
    }
    if (piece.form == Form::claims_as_verbs) {
      return topic.claims ? claims_as_verbs(topic) : phrase;
    }
    const std::vector<Value> values = values_for(piece, topic);
    if (values.empty()) {
      return phrase;
    }
    if (const std::optional<Case> its_case = case_of(piece.form)) {
      const Entity one = values.size() == 1 && values[0].type() == Type::entity ? values[0].entity() : Entity{};
      phrase.add(std::string{pronoun(one ? gender(one, topic.moment) : Gender::plural, *its_case)},
                 Phrase::Use::pronoun, one);
    } else if (piece.form == Form::with_article) {
      phrase.add(with_article(list(values, topic).text()));
    } else if (const Value whose = topic.event.cells[piece.field];
               piece.text == "short_name" && whose.type() == Type::entity) {
      phrase.add(list(values, topic).text(), Phrase::Use::name, whose.entity());
    } else {
      phrase = list(values, topic);
    }
    return phrase;
  }

  [[nodiscard]] std::vector<Value> values_for(const Piece& piece, const Topic& topic) const {
    std::vector<Value> values;
    for (Value value : topic.event.values(piece.field)) {
      if (!piece.text.empty() && !(piece.text == "short_name" && has_namesake(value, topic))) {
        value =
            value.type() == Type::entity ? attribute_around(facts, value.entity(), piece.text, topic.moment) : Value{};
      }
      if (value.present()) {
        values.push_back(value);
      }
    }
    return values;
  }

  /// Whether someone else in the event has the same first name, which then would not say who is meant.
  [[nodiscard]] bool has_namesake(Value person, const Topic& topic) const {
    const auto first_name = [&](Value one) {
      return one.type() == Type::entity ? attribute_around(facts, one.entity(), "short_name", topic.moment) : Value{};
    };
    const Value name = first_name(person);
    return name.present() && std::ranges::any_of(topic.event.cells, [&](Value other) {
             return other != person && first_name(other) == name;
           });
  }

  Phrase list(std::span<const Value> values, const Topic& topic) {
    Phrase phrase;
    for (std::size_t position = 0; position < values.size(); ++position) {
      phrase.add(list_separator(position, values.size()));
      add_value(phrase, values[position], topic, values.size() == 1 ? Phrase::Use::name : Phrase::Use::listed_name);
    }
    return phrase;
  }

  Phrase claims(const Topic& topic) {
    const std::span<const Value> facets = topic.event.values(topic.claims->facet);
    const auto values = topic.claims->value ? topic.event.values(*topic.claims->value) : std::span<const Value>{};
    Phrase phrase;
    for (std::size_t claim = 0; claim < facets.size(); ++claim) {
      phrase.add(list_separator(claim, facets.size()));
      add_value(phrase, facets[claim], topic, Phrase::Use::listed_name);
      if (claim < values.size() && values[claim].present()) {
        phrase.add(" was ");
        add_value(phrase, values[claim], topic, Phrase::Use::listed_name);
      }
    }
    return phrase;
  }

  Phrase claims_as_verbs(const Topic& topic) {
    const std::span<const Value> facets = topic.event.values(topic.claims->facet);
    const auto values = topic.claims->value ? topic.event.values(*topic.claims->value) : std::span<const Value>{};
    std::vector<Phrase> predicates;
    for (std::size_t claim = 0; claim < std::min(facets.size(), values.size()); ++claim) {
      if (!values[claim].present()) {
        continue;
      }
      const ClaimWords words = claim_words(facts.catalog(), spelling(facets[claim]), spelling(values[claim]));
      Phrase& predicate = predicates.emplace_back();
      predicate.add(words.before);
      if (words.gives_value) {
        add_value(predicate, values[claim], topic, Phrase::Use::listed_name);
      }
      predicate.add(words.after);
    }
    return said_together(std::move(predicates));
  }

  /// "hf died (victim: Lubom; cause: struck)".
  Phrase by_fields(const Topic& topic) {
    Phrase phrase;
    phrase.add(spaced(topic.name));
    bool is_first = true;
    for (std::size_t field = 0; field < topic.fields.size(); ++field) {
      const std::vector<Value> values = values_for({.field = field}, topic);
      if ((values.empty() && topic.event.id) || is_imported_id(topic.fields[field])) {
        continue;
      }
      phrase.add(
          fmt::format("{}{}: {}", is_first ? " (" : "; ", spaced(topic.fields[field].name), values.empty() ? "…" : ""));
      for (std::size_t position = 0; position < values.size(); ++position) {
        phrase.add(position == 0 ? "" : ", ");
        add_value(phrase, values[position], {.moment = topic.moment, .is_nested = true}, Phrase::Use::listed_name);
      }
      is_first = false;
    }
    phrase.add(is_first ? "" : ")");
    return phrase;
  }

  void add_value(Phrase& phrase, Value value, const Topic& topic, Phrase::Use use) {
    switch (value.type()) {
      case Type::entity:
        return phrase.add(facts.name(value.entity(), topic.moment), use, value.entity());
      case Type::event:
        return topic.is_nested ? phrase.add(fmt::format("event {}", value.event().number))
                               : phrase.add(quote(value.event()));
      case Type::date:
        return phrase.add(in_words(value.date()));
      case Type::truth:
        return phrase.add(value.truth() ? "yes" : "no");
      default:
        return phrase.add(spaced(spelling(value)));
    }
  }

  Phrase quote(EventId event) {
    if (const auto kept = quotes.find(event); kept != quotes.end()) {
      return kept->second;
    }
    if (quotes.size() == most_quotes_kept) {
      quotes.clear();
    }
    Phrase phrase = clause(facts.history().event(event).view(), true);
    quotes.emplace(event, phrase);
    return phrase;
  }

  [[nodiscard]] Gender gender(Entity entity, Moment moment) const {
    const Value sex = attribute_around(facts, entity, "sex", moment);
    if (!sex.present()) {
      return Gender::neuter;
    }
    const std::string word = spelling(sex);
    if (word == "female") {
      return Gender::female;
    }
    return word == "male" ? Gender::male : Gender::plural;
  }
};

std::optional<ClaimFields> claim_fields(const Kind& kind) {
  const std::optional<std::size_t> facet = kind.find_field("facet");
  if (!facet) {
    return std::nullopt;
  }
  return ClaimFields{*facet, kind.find_field("value"), kind.find_field("source")};
}

Narrator::Narrator(const Facts& facts) : data_(new Data{.facts = facts}) {}
Narrator::Narrator(Narrator&&) noexcept = default;
Narrator::~Narrator() = default;

Phrase Narrator::clause(const Event& event) const { return data_->clause(event, false); }

Phrase Narrator::clause(FactId fact, std::span<const Value> arguments, Moment moment) const {
  const Fact& described = data_->facts.catalog()[fact];
  return data_->clause(described.sentence, {described.name, described.parameters, Event{.cells = arguments}, moment});
}

Phrase Narrator::words(Value value, Moment moment) const {
  Phrase phrase;
  data_->add_value(phrase, value, {.moment = moment}, Phrase::Use::name);
  return phrase;
}

Gender Narrator::gender(Entity entity, Moment moment) const { return data_->gender(entity, moment); }

Named Narrator::named(Entity entity, Moment moment) const { return {entity, data_->facts.name(entity, moment)}; }

std::string Narrator::when(Time time) const {
  if (data_->facts.catalog().clock == Clock::steps) {
    return to_string(time, Clock::steps);
  }
  return counts_whole_years() ? std::to_string(time.date.year()) : in_words(time.date);
}

bool Narrator::counts_whole_years() const {
  if (!data_->counts_whole_years) {
    const std::vector<Time>& times = data_->facts.history().timeline().times;
    const auto is_anniversary = [&](Time time) {
      const YearMonthDay day = time.date.parts();
      const YearMonthDay first = times.front().date.parts();
      return day.month == first.month && day.day == first.day;
    };
    data_->counts_whole_years =
        !times.empty() && times.front().date != times.back().date && std::ranges::all_of(times, is_anniversary);
  }
  return *data_->counts_whole_years;
}

}  // namespace hearsay::curate
