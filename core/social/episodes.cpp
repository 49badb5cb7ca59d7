#include <algorithm>

#include "core/people/kinship.h"
#include "core/social/gathering.h"

// The half of a gathering that runs its situations.
namespace hearsay::social {

// The first who fits takes the second role, toward each who fits the first: one host, and any number of guests.
void Gathering::cast(const Situation& situation) {
  const auto fits = [&](RoleIndex role, PersonId person, PersonId other) {
    return Encounter{society_, log_, occasion_, person, other}.holds(situation.casting[role]);
  };
  const auto is_free = [&](PersonId person) {
    return std::ranges::none_of(episodes_, [&](const Episode& episode) { return episode.cast[0] == person; });
  };
  const auto second = std::ranges::find_if(company_, [&](PersonId person) { return fits(1, person, person); });
  if (second == company_.end()) {
    return;
  }
  for (const PersonId first : company_) {
    if (first != *second && fits(0, first, *second) && is_free(first)) {
      episodes_.push_back({.situation = &situation, .cast = {first, *second}});
    }
  }
}

Footing Gathering::footing(PersonId person, PersonId other) const {
  Footing footing;
  for (const Episode& episode : episodes_) {
    const RoleIndex role = episode.cast[0] == person ? 0 : 1;
    if (episode.state != nullptr && (role == 0 || (episode.cast[0] == other && episode.cast[1] == person))) {
      footing = {episode.situation->roles[role], episode.state->lends[role], &episode.state->discourages[role],
                 episode.began};
    }
  }
  return footing;
}

bool Gathering::advance(const Beat& beat, const Deed& deed) {
  const PersonId actor = beat.meeting.actor;
  for (Episode& episode : episodes_) {
    const RoleIndex role = episode.cast[0] == actor ? 0 : 1;
    if (episode.state == nullptr || (role == 1 && episode.cast != std::array{beat.meeting.target, actor}) ||
        !is_present(episode.cast[1 - role])) {
      continue;
    }
    for (const Transition& next : episode.state->next) {
      if (next.by == role && next.on[deed.action] != 0 && may_enter(episode, next.to, beat) &&
          encounter(actor, episode.cast[1 - role]).holds(next.condition)) {
        enter(episode, next.to, beat, deed.event);
        return true;
      }
    }
  }
  return false;
}

bool Gathering::may_enter(const Episode& episode, std::size_t state, const Beat& after) const {
  const ActionId id = episode.situation->states[state].action;
  if (!id) {
    return true;
  }
  const ActionType& action = customs_.actions[id];
  const people::People& people = society_.world.people;
  return (action.is_routine || after.latitude.leaves_mark) &&
         (!action.is_romance || people::may_pair(people[episode.cast[0]], people[episode.cast[1]], log_.today())) &&
         log_.allows(action.kind, std::array<Value, 2>{episode.cast[0], episode.cast[1]});
}

void Gathering::enter(Episode& episode, std::size_t state, const Beat& after, EventId prompt) {
  const SituationState& entered = episode.situation->states[state];
  episode.state = &entered;
  if (entered.leaves) {
    gone_.push_back(episode.cast[*entered.leaves]);
  }
  if (entered.action) {
    Beat beat = sequel(after, episode.cast[entered.by], episode.cast[1 - entered.by], prompt);
    beat.called_for = entered.action;
    beat.caller = &episode;
    const Deed deed = perform(beat);
    episode.latest = deed.event;
    episode.began = episode.began ? episode.began : deed.event;
    follow(beat, deed);
  }
}

}  // namespace hearsay::social
