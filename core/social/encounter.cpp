#include "core/social/encounter.h"

#include <algorithm>

#include "core/people/kinship.h"

namespace hearsay::social {
namespace {

constexpr people::Tie no_tie{};

/// How long a wedding or the end of a marriage tells on someone.
bool is_recent(const people::Union& change, Date today) { return change && days_between(change.since, today) < 365; }

Finding union_with(const people::Union& standing, PersonId other) {
  return Finding::of(standing.with == other ? standing.event : EventId{});
}

}  // namespace

Encounter::Encounter(Society& its_society, const Recorder& its_log, const Occasion& its_occasion, PersonId actor,
                     PersonId target)
    : Environment(its_log.symbols(), its_society.lists), society(its_society), log(its_log), occasion(its_occasion) {
  const auto party = [&](PersonId id) {
    const Character& character = society.world.characters[id];
    return Party{&society.world.people[id], &character, character.traits};
  };
  parties_ = {party(actor), party(target)};
}

void Encounter::cite(Causes& causes, Role role) const {
  for (const EventId ground : grounds_) {
    if (std::ranges::find(causes.view(), ground, &Cause::event) == causes.view().end()) {
      causes.add({ground, role});
    }
  }
}

void Encounter::imagine(Side side, const Traits& traits) {
  (*this)[side].traits = traits;
  moods_ = {};
}

int Encounter::mood(Side side) {
  std::optional<int>& known = moods_[static_cast<std::size_t>(side)];
  if (!known) {
    known = weigh_mood(side);
  }
  return *known;
}

int Encounter::weigh_mood(Side side) const {
  const Party& party = (*this)[side];
  const Tuning& tuning = society.customs.tuning;
  int mood = society.world.characters.cheer(*party.character, log.today()) +
             static_cast<int>(tuning.mood_from_neuroticism * party.person->personality[people::Factor::neuroticism]);
  mood += is_recent(party.person->marriage, log.today()) ? tuning.mood_of_wedding : 0;
  mood += is_recent(party.person->last_marriage, log.today()) ? tuning.mood_of_loss : 0;
  for (const Symbol name : party.traits) {
    const Trait* trait = society.customs.trait(name);
    mood += trait != nullptr ? trait->mood : 0;
  }
  return std::clamp(mood, -Character::mood_limit, Character::mood_limit);
}

const people::Tie& Encounter::tie(Side side) {
  const people::Tie*& tie = ties_[static_cast<std::size_t>(side)];
  if (tie == nullptr) {
    tie = society.world.people.ties.find((*this)[side].person->id(), (*this)[other_side(side)].person->id());
    tie = tie != nullptr ? tie : &no_tie;
  }
  return *tie;
}

people::Feelings Encounter::feelings(Side side) { return society.world.people.ties.feelings(tie(side), log.today()); }

bool Encounter::is_attracted(Side side) const {
  const people::Person& self = *(*this)[side].person;
  const people::Person& other = *(*this)[other_side(side)].person;
  return self.is_attracted_to(other.sex) && people::may_pair(self, other, log.today());
}

Dice Encounter::dice(Purpose purpose) const {
  const Party& actor = (*this)[Side::actor];
  const std::uint32_t turn = actor.character->sated[0].step == log.now().step ? actor.character->turns : 0;
  return log.dice(actor.person->key, purpose).of(Key{(*this)[Side::target].person->key.bits + turn});
}

Value Encounter::found(Finding finding) {
  if (finding.holds && finding.since && grounds_.size() < most_noted) {
    grounds_.push_back(finding.since);
  }
  return Value::of_truth(finding.holds);
}

Value Encounter::read(std::uint32_t key) {
  const Term term = Term::of_key(key);
  const Party& party = (*this)[term.side];
  const Party& other = (*this)[other_side(term.side)];
  const Symbol name{term.which};
  switch (term.sort) {
    case Term::Sort::trait:
      if (!has_trait(party.traits, name)) {
        return Value::of_truth(false);
      }
      if (giveaways_.size() < most_noted) {
        giveaways_.push_back({term.side, name});
      }
      return Value::of_truth(true);
    case Term::Sort::personal:
      return personal(Personal(term.which), term.side);
    case Term::Sort::mutual:
      return mutual(Mutual(term.which));
    case Term::Sort::factor:
      return Value::of_number(party.person->personality.hundredths[term.which]);
    case Term::Sort::role:
      return found({party.footing.role == name, party.footing.began});
    case Term::Sort::circumstance:
      return found(society.world.surroundings.find(term.which, party.person->id(), other.person->id(), occasion.place));
    case Term::Sort::known_trait:
      return found(Finding::of(party.character->impression_of(other.person->id(), name)));
    case Term::Sort::venue:
      return Value::of_truth(occasion.venue && society.customs.venues[occasion.venue].symbol == name);
  }
  return {};
}

Value Encounter::personal(Personal what, Side side) {
  const people::Person& self = *(*this)[side].person;
  const people::Person& other = *(*this)[other_side(side)].person;
  switch (what) {
    case Personal::age:
      return Value::of_number(static_cast<int>(self.age(log.today())));
    case Personal::status:
      return Value::of_number(self.status);
    case Personal::mood:
      return Value::of_number(mood(side));
    case Personal::charge:
      return Value::of_number(feelings(side).charge);
    case Personal::spark:
      return Value::of_number(feelings(side).spark);
    case Personal::adult:
      return Value::of_truth(self.is_adult(log.today()));
    case Personal::female:
      return Value::of_truth(self.sex == people::Sex::female);
    case Personal::male:
      return Value::of_truth(self.sex == people::Sex::male);
    case Personal::married:
      return found(Finding::of(self.marriage.event));
    case Personal::courting:
      return found(Finding::of(self.courtship.event));
    case Personal::bereaved:
      return found({is_recent(self.last_marriage, log.today()) &&
                        society.world.people[self.last_marriage.with].exit == self.last_marriage.event,
                    self.last_marriage.event});
    case Personal::expecting:
      return found(Finding::of(self.pregnancy.event));
    case Personal::has_children:
      return Value::of_truth(!self.children.empty());
    case Personal::parent:
      return Value::of_truth(other.mother() == self.id() || other.father() == self.id());
    case Personal::befriends:
      return found({tie(side).is_friend(), tie(side).regarded});
    case Personal::enemy:
      return found({tie(side).is_enemy(), tie(side).regarded});
    case Personal::loves:
      return found(Finding::of(tie(side).love));
    case Personal::resents:
      if (tie(side).grudge) {
        found(Finding::of((*this)[side].character->wrong_by(other.id())));
      }
      return found(Finding::of(tie(side).grudge));
    case Personal::attracted:
      return Value::of_truth(is_attracted(side));
  }
  return {};
}

Value Encounter::mutual(Mutual what) {
  const Party& actor = (*this)[Side::actor];
  const people::Person& target = *(*this)[Side::target].person;
  switch (what) {
    case Mutual::year:
      return Value::of_number(log.today().year());
    case Mutual::onlookers:
      return Value::of_number(static_cast<double>(onlookers));
    case Mutual::luck:
      return Value::of_number(dice("luck").unit());
    case Mutual::night:
      return Value::of_truth(occasion.is_night);
    case Mutual::spouses:
      return found(union_with(actor.person->marriage, target.id()));
    case Mutual::sweethearts:
      return found(union_with(actor.person->courtship, target.id()));
    case Mutual::kin:
      return Value::of_truth(
          people::is_kin(tie(Side::actor).other ? tie(Side::actor).relation : people::relation(*actor.person, target)));
    case Mutual::strangers:
      return Value::of_truth(!tie(Side::actor).other && !people::is_kin(people::relation(*actor.person, target)) &&
                             actor.person->spouse() != target.id());
    case Mutual::repeated:
      return Value::of_truth(actor.character->last_action == attempted && actor.character->last_target == target.id());
  }
  return {};
}

}  // namespace hearsay::social
