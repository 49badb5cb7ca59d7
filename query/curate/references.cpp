#include "query/curate/references.h"

#include <algorithm>

namespace hearsay::curate {
namespace {

constexpr std::size_t most_sentences_without_name = 3;
constexpr std::uint32_t generations_of_close_kin = 2;

bool is_among(const auto& all, const auto& one) { return std::ranges::find(all, one) != std::ranges::end(all); }

std::string_view words_at(const Phrase& clause, std::size_t position) {
  const bool are_words = position < clause.parts.size() && clause.parts[position].use == Phrase::Use::words;
  return are_words ? clause.parts[position].text : std::string_view{};
}

std::string_view last_word(std::string_view words) {
  words = words.substr(0, words.size() - (words.ends_with(' ') ? 1 : 0));
  return words.substr(words.find_last_of(" -") + 1);
}

/// The case that a name is in, where the words beside it make that certain.
std::optional<Case> case_at(const Phrase& clause, std::size_t position) {
  static constexpr auto prepositions =
      std::to_array<std::string_view>({"about", "against", "at", "by", "for", "from", "in", "of", "on", "over", "to",
                                       "toward", "towards", "upon", "with"});
  static constexpr auto not_verbs =
      std::to_array<std::string_view>({"and", "was", "were", "named", "called", "as", "that", ""});
  const std::string_view after = words_at(clause, position + 1);
  const bool is_listed = clause.parts[position].use == Phrase::Use::listed_name;
  if (after.starts_with("'s ") && !is_listed) {
    return Case::possessive;
  }
  if (position == 0) {
    return after.starts_with(' ') ? std::optional{Case::subject} : std::nullopt;
  }
  const std::string_view before = words_at(clause, position - 1);
  if (is_listed || after.starts_with(" and") || after.starts_with('\'') || before.ends_with(", ")) {
    return std::nullopt;
  }
  if (before.ends_with(", and ") || before.ends_with(", but ") || before.ends_with(" when ")) {
    return after.starts_with(' ') ? std::optional{Case::subject} : std::nullopt;
  }
  if (before.ends_with(" that ") && (after.starts_with(" was ") || after.starts_with(" had "))) {
    return Case::subject;
  }
  if (is_among(prepositions, last_word(before))) {
    return Case::object;
  }
  // A name that no verb follows is not a subject. Nor is one with a single word between it and the subject.
  const std::string_view next = after.substr(0, after.find(' ', 1)).substr(after.empty() ? 0 : 1);
  const bool lacks_verb = next.empty() || next == "a" || next == "an" || is_among(prepositions, next);
  const bool follows_verb = position == 2 && std::ranges::count(before, ' ') == 2;
  return (lacks_verb || follows_verb) && !is_among(not_verbs, last_word(before)) ? std::optional{Case::object}
                                                                                 : std::nullopt;
}

/// Whether the sentence has its own word for someone, as in "his beloved Alma".
bool is_described_at(const Phrase& clause, std::size_t position) {
  return position >= 2 && clause.parts[position - 2].use == Phrase::Use::pronoun &&
         std::ranges::count(words_at(clause, position - 1), ' ') <= 2;
}

/// Whether a relation would only clutter a name: after "married to", or in a long list.
bool needs_no_relation_at(const Phrase& clause, std::size_t position) {
  constexpr std::ptrdiff_t longest_short_list = 3;
  const auto is_listed = [](const Phrase::Part& part) { return part.use == Phrase::Use::listed_name; };
  return words_at(clause, position - 1).ends_with(" married to ") ||
         (is_listed(clause.parts[position]) && std::ranges::count_if(clause.parts, is_listed) > longest_short_list);
}

/// Whether the clause says "ONE and OTHER", where "Tom's wife Mary and Tom" would be clumsy.
bool precedes_in_pair(const Phrase& clause, Entity one, Entity other) {
  const auto first = std::ranges::find(clause.parts, one, &Phrase::Part::entity);
  return clause.parts.end() - first > 2 && first[1].text == " and " && first[2].entity == other;
}

/// "Tom and Mary married", in Mary's life, is "Mary and Tom married".
void put_first(Phrase& clause, Entity focus) {
  std::vector<Phrase::Part>& parts = clause.parts;
  for (std::size_t position = 0;
       position < parts.size() && parts[position].entity && parts[position].use != Phrase::Use::pronoun;
       position += 2) {
    if (parts[position].entity == focus) {
      std::swap(parts[0], parts[position]);
    }
    if (words_at(clause, position + 1) != ", " && words_at(clause, position + 1) != " and ") {
      return;
    }
  }
}

}  // namespace

bool is_setting_at(const Phrase& clause, std::size_t position) {
  return position > 0 &&
         (words_at(clause, position - 1).ends_with(" at ") || words_at(clause, position - 1).ends_with(" in "));
}

void References::expect(Entity entity, Moment moment) {
  const Value first_name = reader_->facts().attribute(entity, "short_name", {moment.last.next(), moment.time});
  if (first_name.present() && !is_among(bearers_[first_name.bits()], entity)) {
    bearers_[first_name.bits()].push_back(entity);
  }
}

void References::start_paragraph() {
  ++paragraph_;
  current_.clear();
  things_.clear();
}

void References::start_sentence(Moment moment) {
  is_same_scene_ = moment.time == moment_.time;
  moment_ = moment;
  previous_ = std::exchange(current_, {});
  previous_things_ = std::exchange(things_, {});
  previous_subject_ = std::exchange(subject_, {});
  pronouns_.clear();
  ++sentences_since_name_;
}

Phrase References::reword(Phrase clause) {
  put_first(clause, focus_);
  subject_ = clause.parts.empty() ? Entity{} : clause.parts[0].entity;
  for (const Phrase::Part& part : clause.parts) {
    if (part.use == Phrase::Use::pronoun && part.entity) {
      pronouns_.push_back(part.entity);
    }
  }
  Phrase out;
  for (std::size_t position = 0; position < clause.parts.size(); ++position) {
    refer(clause, position, out);
  }
  return out;
}

Phrase References::name_before(Entity entity, const Phrase& clause) {
  const Entity subject = clause.parts.empty() ? Entity{} : clause.parts[0].entity;
  const bool could_be_subject = subject != entity && is_person(subject) && gender_of(subject) == gender_of(entity);
  const bool is_pronoun = !could_be_subject && may_be_pronoun(entity, Case::subject);
  Phrase out;
  mention(entity, is_pronoun ? std::optional{Case::subject} : std::nullopt, reader_->facts().name(entity, moment_),
          out);
  return out;
}

Phrase References::name_after(const Phrase::Part& name, Moment moment) {
  moment_ = moment;
  if (!is_person(name.entity)) {
    return {{name}};
  }
  Phrase out;
  add_relation({}, name.entity, out);
  mention(name.entity, std::nullopt, name.text, out);
  return out;
}

void References::refer(const Phrase& clause, std::size_t position, Phrase& out) {
  const Phrase::Part& part = clause.parts[position];
  if (part.use == Phrase::Use::words) {
    const bool follows_pronoun = !out.parts.empty() && out.parts.back().use == Phrase::Use::pronoun;
    return out.add(std::string_view{part.text}.substr(follows_pronoun && part.text.starts_with("'s ") ? 2 : 0));
  }
  if (part.use == Phrase::Use::pronoun) {
    return out.parts.push_back(part);
  }
  if (!is_person(part.entity)) {
    return refer_to_thing(clause, position, out);
  }
  if (is_described_at(clause, position)) {
    return mention(part.entity, std::nullopt, part.text, out);
  }
  const std::optional<Case> its_case = case_at(clause, position);
  const bool is_pronoun = its_case && may_be_pronoun(part.entity, *its_case);
  // In a life, "his mother Vera died" says more than "she died".
  if ((!is_pronoun || (focus_ && position == 0)) && !needs_no_relation_at(clause, position)) {
    add_relation(clause, part.entity, out);
  }
  mention(part.entity, is_pronoun && told_.empty() ? its_case : std::nullopt, part.text, out);
}

void References::refer_to_thing(const Phrase& clause, std::size_t position, Phrase& out) {
  const Phrase::Part& part = clause.parts[position];
  const bool leads_again = position == 0 && part.entity == previous_subject_ && !previous_things_.empty();
  const bool is_alone = things_.empty() && (leads_again || previous_things_ == std::vector{part.entity});
  // To sail "in the Pearl" is not to sail "there".
  const bool is_vehicle = part.text.starts_with("the ") && words_at(clause, position - 1).ends_with(" in ");
  const bool is_scene = is_setting_at(clause, position) && !is_vehicle &&
                        (is_alone || (part.entity == focus_ && is_among(previous_things_, focus_)));
  const bool is_plain = (is_alone || is_scene) && is_lifeless(part.entity.type);
  const std::optional<Case> its_case = is_plain ? case_at(clause, position) : std::nullopt;
  const bool follows_verb = position == 2 && std::ranges::count(words_at(clause, 1), ' ') == 2;
  things_.push_back(part.entity);
  if (its_case == Case::object && is_scene) {
    const std::string_view after = words_at(clause, position + 1);
    std::string& before = out.parts.back().text;
    before.replace(before.size() - 4, 4,
                   is_same_scene_ && (after.empty() || after.starts_with(", and ")) ? "" : " there");
  } else if (its_case && (its_case != Case::object || (part.entity == focus_ && follows_verb)) &&
             part.use == Phrase::Use::name) {
    out.add(std::string{pronoun(Gender::neuter, *its_case)}, Phrase::Use::pronoun, part.entity);
  } else {
    out.parts.push_back(part);
  }
}

bool References::is_lifeless(EntityType type) const {
  // Where nobody has a sex, as in many imports, what has none may still be a person.
  const FactId sex = reader_->catalog().find_attribute("sex");
  if (!sex) {
    return false;
  }
  const std::vector<EntityType>& sexed = reader_->catalog()[sex].parameters.front().entity_types;
  return !sexed.empty() && !is_among(sexed, type);
}

void References::add_relation(const Phrase& clause, Entity entity, Phrase& out) {
  if (entity == focus_ || is_among(current_, entity)) {
    return;
  }
  std::vector<Entity> anchors{focus_};
  if (!focus_) {
    anchors = current_;
    anchors.insert(anchors.end(), previous_.begin(), previous_.end());
  }
  for (const Entity anchor : anchors) {
    const auto relation =
        reader_->kinship().relation(anchor, entity, moment_, reader_->narrator(), generations_of_close_kin);
    if (!relation || !knows(anchor)) {
      continue;
    }
    const auto known = known_.find(entity);
    const bool was_told =
        known != known_.end() &&
        (!focus_ || (known->second.relation == relation->term && known->second.told_in == paragraph_));
    const auto says_it = [&](const Phrase::Part& part) {
      return part.use == Phrase::Use::words && part.text.find(last_word(relation->term)) != std::string::npos;
    };
    if (was_told || std::ranges::any_of(clause.parts, says_it) || precedes_in_pair(clause, entity, anchor)) {
      return;
    }
    const bool is_pronoun = may_be_pronoun(anchor, Case::possessive) || precedes_in_pair(clause, anchor, entity);
    mention(anchor, is_pronoun ? std::optional{Case::possessive} : std::nullopt, reader_->facts().name(anchor, moment_),
            out);
    out.add((is_pronoun ? " " : "'s ") + relation->term + " ");
    told_ = relation->term;
    return;
  }
}

void References::mention(Entity entity, std::optional<Case> its_case, const std::string& full_name, Phrase& out) {
  if (its_case) {
    out.add(std::string{pronoun(gender_of(entity), *its_case)}, Phrase::Use::pronoun, entity);
    pronouns_.push_back(entity);
  } else {
    const bool is_fresh_in_mind = knows(entity) && (known_.at(entity).last_in + 1 >= paragraph_ || !told_.empty());
    out.add(is_fresh_in_mind ? familiar_name(entity, full_name) : full_name, Phrase::Use::name, entity);
    if (entity == focus_ || !focus_) {
      sentences_since_name_ = 0;
    }
  }
  note(entity);
}

void References::note(Entity entity) {
  Known& known = known_[entity];
  if (!told_.empty()) {
    known = {std::exchange(told_, {}), paragraph_};
  }
  known.last_in = paragraph_;
  if (!is_among(current_, entity)) {
    current_.push_back(entity);
  }
}

bool References::is_person(Entity entity) const { return gender_of(entity) != Gender::neuter; }

bool References::may_be_pronoun(Entity entity, Case its_case) const {
  const Gender gender = gender_of(entity);
  const auto is_rival = [&](Entity other) { return other != entity && gender_of(other) == gender; };
  if (gender == Gender::plural || std::ranges::any_of(pronouns_, is_rival) || std::ranges::any_of(current_, is_rival)) {
    return false;
  }
  if (is_among(current_, entity)) {
    // As the object of its own clause it would have to be "herself".
    return its_case != Case::object || current_.size() > 1;
  }
  if (its_case == Case::subject && sentences_since_name_ > most_sentences_without_name) {
    return false;
  }
  // In someone's own life, a pronoun goes on meaning them for as long as they are the subject.
  const bool led = entity == focus_ && !previous_.empty() && previous_subject_ == focus_;
  return led || (is_among(previous_, entity) && std::ranges::none_of(previous_, is_rival));
}

std::string References::familiar_name(Entity entity, const std::string& full_name) const {
  const Value first_name = reader_->facts().attribute(entity, "short_name", moment_);
  const auto bearers = bearers_.find(first_name.bits());
  if (bearers == bearers_.end()) {
    return full_name;
  }
  // A first name that several share belongs to the focus. Otherwise it needs a relation to go with it.
  const bool is_theirs =
      is_among(bearers->second, focus_) ? entity == focus_ : bearers->second.size() == 1 || !told_.empty();
  if (!is_theirs) {
    return full_name;
  }
  return reader_->narrator().words(first_name, moment_).text();
}

}  // namespace hearsay::curate
