#include "core/town/knowledge/world.h"

#include <fmt/format.h>

#include <algorithm>

namespace hearsay::town {

KnownTown::KnownTown(const Content& content, const Town& town, Symbols& symbols)
    : town_(town),
      describer_(town, symbols, [&symbols](std::string_view text) { return symbols.intern(text); }),
      lookalikes_(content) {}

void KnownTown::look_again(const Stage& stage, std::span<const Gathering> gatherings) {
  stage_ = &stage;
  gatherings_ = gatherings;
  ++look_;
  describer_.name_blocks();
}

const Gathering* KnownTown::gathering_at(Entity place) const {
  const auto found = std::ranges::lower_bound(gatherings_, place, {}, &Gathering::place);
  return found != gatherings_.end() && found->place == place ? &*found : nullptr;
}

void KnownTown::set_whereabouts(PersonId person, Entity place) {
  current_portrait(person).set(facet_of(Aspect::whereabouts), place);
}

minds::Portrait& KnownTown::current_portrait(Entity subject) {
  const PersonId person = subject.as<people::PersonTag>();
  if (!person) {
    describer_.describe(subject, stage_->year, of_a_place_);
    return of_a_place_;
  }
  Sitting& sitting = sittings_.grow_to(person);
  if (std::exchange(sitting.look, look_) != look_) {
    describer_.describe(subject, stage_->year, sitting.portrait);
  }
  return sitting.portrait;
}

Key KnownTown::key(Entity entity) const { return town_[person_of(entity)].key; }

minds::Temperament KnownTown::temperament(Entity person) const {
  constexpr double prime = 55;    // The age after which memory fails,
  constexpr double decline = 50;  // and the years in which it would fail altogether.
  const Person& self = town_[person_of(person)];
  const double wear = std::clamp((self.age(stage_->today) - prime) / decline, 0.0, 1.0);
  return {.memory = self.memory * 0.01 * (1 - wear),
          .loquacity = (1 + self.personality[Factor::extroversion]) / 2,
          .honesty = (2 + self.personality[Factor::conscientiousness] + self.personality[Factor::agreeableness]) / 4};
}

double KnownTown::salience(Entity person, Entity subject) const {
  constexpr double of_the_dearest = 6;
  const PersonId self = person_of(person);
  const PersonId other = subject.as<people::PersonTag>();
  if (!other) {
    const Resident& resident = town_.residents[self];
    return subject == resident.home || subject == resident.job.business ? 0.6 : 0.04;
  }
  if (other == self) {
    return 1;
  }
  if (town_[other].is_here()) {
    return std::min(1.0, town::salience(*stage_, self, other) / of_the_dearest);
  }
  // No tie outlasts a death or a departure, but family does.
  const people::Relation relation = people::relation(town_[self], town_[other]);
  if (is_immediate(relation) || town_[self].last_marriage.with == other) {
    return 0.5;
  }
  return is_kin(relation) ? 0.2 : 0;
}

double KnownTown::regard(Entity person, Entity other) const {
  // As they felt when they last met, which spares working out how far it has faded.
  const Tie* tie = town_.tie(person_of(person), person_of(other));
  return tie == nullptr ? 0 : tie->charge * (1.0 / people::Feelings::limit);
}

Entity KnownTown::on_the_mind_of(Entity person, Dice& dice) const {
  const std::span<const Tie> ties = town_.people.ties.of(person_of(person));
  if (ties.empty()) {
    return {};
  }
  const auto [first, second] = minds::two_of(ties, dice);
  const Person& self = town_[person_of(person)];
  return people::salience(self, second) > people::salience(self, first) ? second.other : first.other;
}

Entity KnownTown::anyone(Dice& dice) const {
  const Date day{static_cast<std::int32_t>(dice.below(Town::LifeRota::period_days))};
  const std::vector<PersonId>& due = town_.living.due(day);
  return due.empty() ? town_.living.next(day, 1).front() : due[dice.below(due.size())];
}

Value KnownTown::lookalike(minds::Facet facet, Value value, Dice& dice) {
  Symbols& symbols = stage_->log.symbols();
  const int slip = dice.between(1, 3) * (dice.chance(0.5) ? 1 : -1);
  if (value.is_number()) {
    return Value::of_number(std::min<double>(value.number() + slip, stage_->year));
  }
  switch (static_cast<Aspect>(facet)) {
    case Aspect::last_name:
      return lookalikes_.surname(value.text(), symbols, dice);
    case Aspect::first_name:
    case Aspect::middle_name:
      return lookalikes_.given_name(value.text(), symbols, dice);
    case Aspect::address: {
      const auto [number, street] = split_number(symbols[value.text()]);
      return symbols.intern(fmt::format("{}{}", std::max(1, number + 2 * slip), street));
    }
    case Aspect::block:
      return portrait(town_.residents[person_of(anyone(dice))].home)[facet];
    case Aspect::vocation:
    case Aspect::surname_ethnicity:
      return portrait(anyone(dice))[facet];
    default:
      return {};
  }
}

minds::Pretext KnownTown::pretext(Entity speaker, Entity listener, Dice& dice) const {
  const PersonId liar = person_of(speaker);
  const Resident& resident = town_.residents[liar];
  Race<minds::Pretext> race{dice};
  const auto offer = [&](PersonId subject, std::string_view reason, EventId motive) {
    if (subject && motive && listener != subject) {
      race.offer({subject, stage_->word(reason), motive}, town_[subject].key.derive(Key::named(reason)), 1);
    }
  };
  // Nobody tries to pass off a life to those who share it.
  if (town_.residents[person_of(listener)].home != resident.home) {
    offer(liar, "guilt", town_[liar].marriage ? resident.affair.event : EventId{});
    offer(liar, "shame", resident.retirement ? EventId{} : resident.job_loss.event);
  }
  for (const Tie& tie : town_.people.ties.of(liar)) {
    if (tie.is_enemy() || tie.grudge) {
      offer(tie.other, "spite", tie.grudge ? tie.grudge : tie.regarded);
    }
    if (tie.love) {
      const Person& beloved = town_[tie.other];
      const PersonId rival = beloved.marriage ? beloved.spouse() : beloved.courtship.with;
      offer(rival == liar ? PersonId{} : rival, "jealousy", tie.love);
    }
  }
  return stage_->is_adult(liar) ? race.winner() : minds::Pretext{};
}

void KnownTown::add_intimates(PersonId person, std::vector<Entity>& people) const {
  const auto add = [&](PersonId one) {
    if (stage_->is_here(one)) {
      people.emplace_back(one);
    }
  };
  const Person& self = town_[person];
  add(self.died_married() ? self.last_marriage.with : self.spouse());
  for (const auto [relative, relation] : relatives(town_.people, person)) {
    add(is_immediate(relation) ? relative : PersonId{});
  }
}

std::vector<Entity> KnownTown::onlookers(const minds::Happening& happening, bool is_secret, Dice& dice) const {
  constexpr std::size_t most_in_earshot = 6;
  std::vector<Entity> people;
  const PersonId actor = person_of(happening.parties.front());
  if (const Gathering* gathering = gathering_at(happening.place)) {
    const std::span<const PersonId> present = gathering->present;
    const std::size_t start = dice.below(present.size());
    for (std::size_t n = 0; n < std::min(present.size(), most_in_earshot); ++n) {
      people.emplace_back(present[(start + n) % present.size()]);
    }
  } else if (!is_secret) {
    for (const Entity party : happening.parties) {
      add_intimates(person_of(party), people);
    }
  } else if (const std::span<const Tie> ties = town_.people.ties.of(actor); !ties.empty()) {
    people.emplace_back(ties[dice.below(ties.size())].other);
  }
  if (is_secret) {
    std::erase_if(people, [&](Entity one) {
      return !stage_->is_adult(person_of(one)) || !dice.of(key(one)).chance(stage_->knowledge.secret_seen);
    });
  }
  return people;
}

double KnownTown::privy(Entity person, const minds::Story& secret) const {
  if (!stage_->is_adult(person_of(person))) {
    return 0;
  }
  return secret.involves(town_[person_of(person)].spouse()) ? stage_->knowledge.tell_the_wronged : 1;
}

}  // namespace hearsay::town
