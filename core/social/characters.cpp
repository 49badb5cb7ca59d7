#include "core/social/characters.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/people/folds.h"

namespace hearsay::social {
namespace {

auto place_among(const std::vector<KnownTrait>& known, PersonId subject, Symbol trait) {
  return std::ranges::lower_bound(known, std::pair{subject, trait}, {},
                                  [](const KnownTrait& one) { return std::pair{one.subject, one.trait}; });
}

class CharacterFolder {
 public:
  CharacterFolder(Characters& characters, const FoldContext& context)
      : characters_(characters),
        ledger_(context.ledger),
        trait_(context.catalog.find_fact("trait")),
        knows_trait_(context.catalog.find_fact("knows_trait")) {}

  void apply(const Cooling& cooling, const Event& /*event*/) { characters_.cooling = cooling; }
  void apply(const people::Entrance& entrance, const Event& /*event*/) { characters_.all.grow_to(entrance.person); }

  void apply(const Nature& nature, const Event& event) {
    Character& character = characters_.all[nature.person];
    for (std::size_t slot = 0; slot < nature.traits.size(); ++slot) {
      character.traits.at(slot) = nature.traits[slot];
      ledger_.begin(trait_, {nature.person, nature.traits[slot]});
    }
    character.formed = event.id;
    character.grown = nature.grown;
  }

  void apply(const Action& action, const Event& event) {
    Character& actor = characters_.all[action.actor];
    const auto step = static_cast<std::int32_t>(event.time.step);
    actor.turns = actor.sated[0].step == step ? actor.turns + 1 : 1;
    actor.sated = {Sating{action.motive, step}, actor.sated[0], actor.sated[1], actor.sated[2]};
    actor.last_action = event.kind;
    actor.last_target = action.target;
    cheer(actor, action.actor_cheer, event.time.date);
    cheer(characters_.all[action.target], action.target_cheer, event.time.date);
  }

  void apply(const Impression& impression, const Event& event) {
    for (const PersonId observer : impression.observers.members()) {
      std::vector<KnownTrait>& known = characters_.all[observer].known;
      known.insert(place_among(known, impression.subject, impression.trait),
                   {impression.subject, impression.trait, event.id});
      ledger_.begin(knows_trait_, {observer, impression.subject, impression.trait});
    }
  }

  void apply(const people::Grievance& grievance, const Event& event) {
    forget_wrong(grievance.person, grievance.other);
    const EventId deed = std::ranges::find(event.causes, Role::trigger, &Cause::role)->event;
    characters_.all[grievance.person].wrongs.push_back({grievance.other, deed});
  }
  void apply(const people::Forgiveness& change, const Event& /*event*/) { forget_wrong(change.person, change.other); }

  void apply(const people::Death& death, const Event& /*event*/) { leave(death.person); }
  void apply(const people::Departure& departure, const Event& /*event*/) { leave(departure.person); }

 private:
  void cheer(Character& character, int points, Date today) const {
    if (points != 0) {
      character.cheer =
          std::clamp(characters_.cheer(character, today) + points, -Character::mood_limit, Character::mood_limit);
      character.cheered = today;
    }
  }

  void forget_wrong(PersonId person, PersonId other) {
    std::erase_if(characters_.all[person].wrongs, [&](const Wrong& wrong) { return wrong.by == other; });
  }

  /// What someone was like outlasts them, and what they knew does not.
  void leave(PersonId person) {
    Character& character = characters_.all[person];
    for (const KnownTrait& known : character.known) {
      ledger_.end(knows_trait_, {person, known.subject, known.trait});
    }
    character = {.traits = character.traits, .formed = character.formed, .grown = character.grown};
  }

  Characters& characters_;
  Ledger& ledger_;
  FactId trait_;
  FactId knows_trait_;
};

}  // namespace

EventId Character::wrong_by(PersonId other) const {
  const auto found = std::ranges::find(wrongs, other, &Wrong::by);
  return found == wrongs.end() ? EventId{} : found->deed;
}

EventId Character::impression_of(PersonId subject, Symbol trait) const {
  const auto found = place_among(known, subject, trait);
  return found != known.end() && found->subject == subject && found->trait == trait ? found->impression : EventId{};
}

int Characters::cheer(const Character& character, Date today) const {
  constexpr int half_lives_to_nothing = 8;
  const int days = days_between(character.cheered, today);
  return days > half_lives_to_nothing * cooling.half_life_days
             ? 0
             : people::faded(character.cheer, days, cooling.half_life_days);
}

void fold_characters(Fold& fold, Characters& characters, const FoldContext& context) {
  people::route<Cooling, people::Entrance, Nature, Action, Impression, people::Grievance, people::Forgiveness,
                people::Death, people::Departure>(fold, std::make_shared<CharacterFolder>(characters, context));
}

}  // namespace hearsay::social
