#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

/// Whether a part of a clause only says where it happened: "at the tavern", "in Norman".
bool is_setting_at(const Phrase& clause, std::size_t position);

/// Decides how prose refers to each person: by full name, first name, pronoun, or as "her brother Tom".
/// A pronoun is used only where the sentences before leave no doubt whom it means.
class References {
 public:
  /// `focus` is whom the prose is about, or "none".
  References(const Reader& reader, Entity focus) : reader_(&reader), focus_(focus) {}

  /// Makes known someone who will be named, so that nobody else goes by the same first name.
  void expect(Entity entity, Moment moment);
  void start_paragraph();
  void start_sentence(Moment moment);
  /// The clause as this point in the prose should have it.
  [[nodiscard]] Phrase reword(Phrase clause);
  /// Someone as the subject of an aside that comes before the clause.
  [[nodiscard]] Phrase name_before(Entity entity, const Phrase& clause);
  /// A further subject, added after the clause, as they stood at a later moment.
  [[nodiscard]] Phrase name_after(const Phrase::Part& name, Moment moment);
  /// Whether a sentence has named them yet.
  [[nodiscard]] bool knows(Entity entity) const { return known_.contains(entity); }

 private:
  struct Known {
    std::string relation;     // What they were last said to be.
    std::size_t told_in = 0;  // The paragraph that said so.
    std::size_t last_in = 0;
  };

  void refer(const Phrase& clause, std::size_t position, Phrase& out);
  void refer_to_thing(const Phrase& clause, std::size_t position, Phrase& out);
  void add_relation(const Phrase& clause, Entity entity, Phrase& out);
  void mention(Entity entity, std::optional<Case> its_case, const std::string& full_name, Phrase& out);
  void note(Entity entity);
  [[nodiscard]] bool is_lifeless(EntityType type) const;
  [[nodiscard]] bool is_person(Entity entity) const;
  [[nodiscard]] bool may_be_pronoun(Entity entity, Case its_case) const;
  [[nodiscard]] std::string familiar_name(Entity entity, const std::string& full_name) const;
  [[nodiscard]] Gender gender_of(Entity entity) const { return reader_->narrator().gender(entity, moment_); }

  const Reader* reader_;
  Entity focus_;
  Moment moment_;
  bool is_same_scene_ = false;  // As the sentence before, so that its place goes without saying.
  std::size_t paragraph_ = 0;
  std::size_t sentences_since_name_ = 0;
  std::map<Entity, Known> known_;
  std::map<std::uint64_t, std::vector<Entity>> bearers_;  // Of each first name.
  std::vector<Entity> previous_;                          // The people in the last sentence, in order.
  std::vector<Entity> current_;
  std::vector<Entity> previous_things_;
  std::vector<Entity> things_;
  Entity previous_subject_;
  Entity subject_;
  std::vector<Entity> pronouns_;  // Whom this sentence has, or will have, a pronoun for.
  std::string told_;              // The relation that the next name completes.
};

}  // namespace hearsay::curate
