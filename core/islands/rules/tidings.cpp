#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <utility>

#include "core/islands/rules/rules.h"
#include "core/people/kinship.h"

namespace hearsay::islands {
namespace {

constexpr minds::Strength hearsay_strength = 120;

void claim_word(const Year& year, const LastWord& word, EventId source) {
  year.claims.claim(facets::whereabouts, word.site.value(), source);
  year.claims.claim(facets::status, word.dead ? year.statuses.dead : year.statuses.alive, source);
  if (word.killer) {
    year.claims.claim(facets::killer, word.killer, source);
  }
  year.claims.claim(facets::year, Value::of_number(word.year), source);
}

/// Those of whom someone is waiting for news.
boost::container::small_vector<PersonId, 16> awaited_by(const Year& year, PersonId person) {
  const Islander& islander = year.world[person];
  boost::container::small_vector<PersonId, 16> awaited;
  const auto await = [&](PersonId other) {
    if (!year.world.is_with(person, other)) {
      awaited.push_back(other);
    }
  };
  for (const Absence& absence : islander.absences) {
    await(absence.other);
  }
  if (islander.vow && islander.absence(islander.vow.other) == nullptr) {
    await(islander.vow.other);
  }
  return awaited;
}

void watch_go(const Year& year, PersonId person, PersonId other, EventId departure) {
  const Islander& islander = year.world[person];
  const std::optional<Bond> bond = bond_with(year, person, other);
  if ((!bond && islander.vow.other != other) || year.age(person) < year.tuning.mind.first_memories) {
    return;
  }
  if (bond && islander.absence(other) == nullptr) {
    year.log.record(Parting{person, other, *bond}, {trigger(departure)});
  }
  take_note(year, person, other, {.site = year.site(other), .year = year.number, .evidence = departure});
}

void tell(const Year& year, PersonId speaker, PersonId listener, PersonId subject, EventId occasion) {
  std::optional<LastWord> news = year.last_word(speaker, subject);
  if (!news || speaker == listener) {
    return;
  }
  const std::optional<LastWord> known = year.last_word(listener, subject);
  if ((known && !news->supersedes(*known)) || !can_converse(year, speaker, listener)) {
    return;
  }
  if (news->killer == speaker) {
    news->killer = {};  // Nobody brings that news of themselves.
  }
  claim_word(year, *news, news->evidence);
  news->evidence = year.claims.record({.kind = minds::EvidenceKind::statement,
                                       .owner = listener,
                                       .subject = subject,
                                       .strength = hearsay_strength,
                                       .place = year.site(listener).entity(),
                                       .other = speaker},
                                      {trigger(occasion), evidence(news->evidence)});
  if (news->dead) {
    take_in_death(year, listener, subject, *news);
  }
}

EventId later_arrival(const Year& year, PersonId one, PersonId other) {
  return std::max(year.world[one].came.event, year.world[other].came.event);
}

/// Those who meet again are the first to tell each other the news.
void reunite(const Year& year, PersonId person) {
  const std::vector<Absence>& absences = year.world[person].absences;
  if (std::ranges::none_of(absences, [&](const Absence& one) { return year.world.is_with(person, one.other); })) {
    return;
  }
  for (const Absence& absence : std::vector{absences}) {
    if (year.world.is_with(person, absence.other)) {
      const Site site = year.site(person);
      const EventId reunion =
          year.log.record(Reunion{person, absence.other, absence.bond, site, year.number - absence.parted.year},
                          {trigger(later_arrival(year, person, absence.other)), enabler(absence.parted.event)});
      take_note(year, person, absence.other, {.site = site, .year = year.number, .evidence = reunion});
      pass_news(year, absence.other, person, reunion);
    }
  }
}

/// Each of the askers hears from whichever of the speakers has the latest word.
void ask_around(const Year& year, std::span<const PersonId> askers, std::span<const PersonId> speakers) {
  struct Question {
    PersonId subject;
    PersonId asker;
    PersonId speaker;
    std::pair<int, Key> freshness;
  };
  std::vector<Question> questions;
  for (const PersonId asker : askers) {
    for (const PersonId subject : awaited_by(year, asker)) {
      questions.push_back({subject, asker});
    }
  }
  std::ranges::sort(questions, {}, [](const Question& one) { return std::pair{one.subject, one.asker}; });
  for (const PersonId speaker : questions.empty() ? speakers.first(0) : speakers) {
    for (const minds::Model& model : year.minds[speaker].models()) {
      const PersonId subject = model.subject().as<people::PersonTag>();
      for (Question& question : std::ranges::equal_range(questions, subject, {}, &Question::subject)) {
        const LastWord word = last_word_in(model, year.statuses);
        const std::pair freshness{2 * word.year + (word.dead ? 1 : 0), year.key(speaker)};
        if (freshness > question.freshness && can_converse(year, speaker, question.asker)) {
          question.speaker = speaker;
          question.freshness = freshness;
        }
      }
    }
  }
  for (const Question& question : questions) {
    if (question.speaker) {
      tell(year, question.speaker, question.asker, question.subject,
           later_arrival(year, question.speaker, question.asker));
    }
  }
}

void read_gravestones(const Year& year, PersonId visitor) {
  const World& world = year.world;
  for (const PersonId sought : awaited_by(year, visitor)) {
    const ArtifactId grave = world.vitals(sought).grave;
    if (grave && world.successor_of(world.site_of(sought)) == world.site_of(visitor) &&
        can_make_out(year, visitor, grave, sought)) {
      LastWord word{.site = world.site_of(sought),
                    .year = world[grave].made.year,
                    .dead = true,
                    .evidence = world[visitor].came.event};
      word.evidence = take_note(year, visitor, sought, word, grave);
      take_in_death(year, visitor, sought, word);
    }
  }
}

}  // namespace

std::optional<Bond> bond_with(const Year& year, PersonId person, PersonId other) {
  const bool is_female = year.person(other).sex == Sex::female;
  if (year.person(person).spouse() == other) {
    return is_female ? Bond::wife : Bond::husband;
  }
  switch (relation(year.person(person), year.person(other))) {
    case people::Relation::parent:
      return is_female ? Bond::mother : Bond::father;
    case people::Relation::child:
      return is_female ? Bond::daughter : Bond::son;
    case people::Relation::sibling:
      return is_female ? Bond::sister : Bond::brother;
    default:
      break;
  }
  const Tie tie = year.tie(person, other);
  if (tie.love) {
    return Bond::beloved;
  }
  return tie.is_friend() ? std::optional{Bond::companion} : std::nullopt;
}

std::vector<PersonId> immediate_family(const Year& year, PersonId person) {
  const people::Person& self = year.person(person);
  std::vector<PersonId> family = self.children;
  for (const PersonId parent : {self.mother(), self.father()}) {
    if (parent) {
      family.push_back(parent);
      std::ranges::remove_copy(year.person(parent).children, std::back_inserter(family), person);
    }
  }
  return family;
}

std::vector<PersonId> circle_at(const Year& year, PersonId person, Site site) {
  std::vector<PersonId> circle = immediate_family(year, person);
  circle.insert(circle.end(), {year.person(person).spouse(), year.world[person].vow.other});
  std::ranges::copy(year.world[person].hunters, std::back_inserter(circle));
  std::ranges::transform(year.world.people.ties.of(person), std::back_inserter(circle), &Tie::other);
  std::erase_if(circle, [&](PersonId other) { return other == person || !year.world.is_at(other, site); });
  std::ranges::sort(circle);
  circle.erase(std::ranges::unique(circle).begin(), circle.end());
  return circle;
}

EventId take_note(const Year& year, PersonId observer, PersonId subject, const LastWord& word, ArtifactId artifact) {
  claim_word(year, word, {});
  return year.claims.record({.kind = artifact ? minds::EvidenceKind::examination : minds::EvidenceKind::observation,
                             .owner = observer,
                             .subject = subject,
                             .strength = minds::certain,
                             .place = year.site(observer).entity(),
                             .other = artifact},
                            {trigger(word.evidence), evidence(artifact ? year.world[artifact].made.event : EventId{})});
}

void take_leave(const Year& year, std::span<const PersonId> travellers, Site from, EventId departure) {
  for (const PersonId traveller : travellers) {
    for (const PersonId stayer : circle_at(year, traveller, from)) {
      watch_go(year, traveller, stayer, departure);
      watch_go(year, stayer, traveller, departure);
    }
  }
}

void greet_newcomers(const Year& year, Site site) {
  const std::vector<PersonId> everyone = year.people_at(site);
  std::vector<PersonId> newcomers;
  std::vector<PersonId> hosts;
  for (const PersonId person : everyone) {
    reunite(year, person);
    (year.is_newcomer(person) ? newcomers : hosts).push_back(person);
  }
  ask_around(year, hosts, newcomers);
  ask_around(year, newcomers, hosts);
  for (const PersonId newcomer : newcomers) {
    read_gravestones(year, newcomer);
  }
}

void pass_news(const Year& year, PersonId speaker, PersonId listener, EventId meeting) {
  for (const PersonId subject : awaited_by(year, listener)) {
    tell(year, speaker, listener, subject, meeting);
  }
}

void take_in_death(const Year& year, PersonId person, PersonId dead, const LastWord& word) {
  if (const Burden vow = year.world[person].vow; vow.other == dead) {
    year.log.record(VowEnd{person, dead}, {evidence(word.evidence), enabler(vow.event)});
  }
  if (const Absence* absence = year.world[person].absence(dead)) {
    const Bond bond = absence->bond;
    const int years = year.number - word.year;
    const EventId grief = year.log.record(Grief{person, dead, bond, years > 1 ? std::optional{years} : std::nullopt},
                                          {evidence(word.evidence), enabler(absence->parted.event)});
    divorce_the_absent(year, person, dead, grief);  // A report of a death can be wrong.
    if (word.killer) {
      consider_vow(year, std::array{Passing::Mourner{person, bond}}, dead, word.killer);
    }
  }
}

}  // namespace hearsay::islands
