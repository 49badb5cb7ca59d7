#include "core/social/gathering.h"

#include <algorithm>

namespace hearsay::social {
namespace {

/// What the choice read. Small talk cites only the feeling behind it, and names any other motive in its field.
Causes reasons_for(Encounter& encounter, Intent intent, Cause prompt) {
  const Customs& customs = encounter.society.customs;
  const Party& actor = encounter[Side::actor];
  Causes causes{prompt};
  if (intent.motive && encounter.holds(customs.motives[intent.motive].condition)) {
    encounter.cite(causes, Role::motive);
  }
  if (customs.actions[intent.action].is_routine) {
    return causes;
  }
  if (intent.motive && has_trait(actor.traits, customs.motives[intent.motive].symbol)) {
    causes.add(motive(actor.character->formed));
  }
  if (encounter.holds(customs.actions[intent.action].condition)) {
    encounter.cite(causes, Role::enabler);
  }
  causes.add(enabler(actor.footing.began));
  return causes;
}

void shift(std::optional<int>& feeling, int points) {
  if (feeling) {
    feeling = std::clamp(*feeling + points, -people::Feelings::limit, people::Feelings::limit);
  }
}

void take_as(const Outcome& outcome, const Encounter& encounter, Action& action) {
  action.outcome = outcome.symbol;
  action.actor_cheer = outcome.cheer[0];
  action.target_cheer = outcome.cheer[1];
  shift(action.actor_charge, outcome.charge[0]);
  shift(action.target_charge, outcome.charge[1]);
  shift(action.actor_spark, outcome.spark[0] != 0 && encounter.is_attracted(Side::actor) ? outcome.spark[0] : 0);
  shift(action.target_spark, outcome.spark[1] != 0 && encounter.is_attracted(Side::target) ? outcome.spark[1] : 0);
}

}  // namespace

Gathering::Gathering(Society& society, Recorder& log, const Occasion& occasion, std::span<const PersonId> company)
    : society_(society), customs_(society.customs), log_(log), occasion_(occasion), company_(company) {
  for (const PersonId person : company) {
    society.form_character(log, person);
  }
  if (occasion.venue) {
    for (const SituationId situation : customs_.venues[occasion.venue].situations) {
      cast(customs_.situations[situation]);
    }
  }
  for (Episode& episode : episodes_) {
    const Situation& situation = *episode.situation;
    const ActionId opening = situation.states[situation.first].action;
    const Beat start{.latitude = {.leaves_mark = opening && !customs_.actions[opening].is_routine}, .depth = 0};
    if (is_present(episode.cast[0]) && is_present(episode.cast[1]) && may_enter(episode, situation.first, start)) {
      enter(episode, situation.first, start, {});
    }
  }
}

bool Gathering::is_present(PersonId person) const { return std::ranges::find(gone_, person) == gone_.end(); }

EventId Gathering::meet(const people::Interaction& meeting) {
  if (!is_present(meeting.actor) || !is_present(meeting.target)) {
    return {};
  }
  return play({.meeting = meeting, .latitude = {.leaves_mark = meeting.actor_charge.has_value()}});
}

Encounter Gathering::encounter(PersonId actor, PersonId target) const {
  Encounter made{society_, log_, occasion_, actor, target};
  made.onlookers = company_.size() - std::min(company_.size(), gone_.size() + 2);
  if (!episodes_.empty()) {
    made[Side::actor].footing = footing(actor, target);
    made[Side::target].footing = footing(target, actor);
  }
  return made;
}

Gathering::Beat Gathering::sequel(const Beat& beat, PersonId actor, PersonId target, EventId prompt) const {
  Beat next{{actor, target, occasion_.place}, {beat.latitude.leaves_mark}, trigger(prompt)};
  next.depth = beat.depth + 1;
  if (beat.latitude.leaves_mark) {
    const people::Feelings actors = society_.world.people.ties.feelings(actor, target, log_.today());
    const people::Feelings targets = society_.world.people.ties.feelings(target, actor, log_.today());
    next.meeting = {actor, target, occasion_.place, actors.charge, targets.charge, actors.spark, targets.spark};
  }
  return next;
}

EventId Gathering::play(const Beat& beat) {
  const Deed deed = perform(beat);
  if (deed.event) {
    follow(beat, deed);
  }
  return deed.event;
}

void Gathering::follow(const Beat& beat, const Deed& deed) {
  if (beat.latitude.leaves_mark) {
    feel(beat, deed);
  }
  if (!deed.action || (!beat.called_for && advance(beat, deed))) {
    return;
  }
  const MotiveId retort = deed.outcome ? customs_.outcomes[deed.outcome].reply : MotiveId{};
  if (retort && beat.depth < customs_.tuning.longest_exchange && is_present(beat.meeting.actor) &&
      is_present(beat.meeting.target)) {
    Beat reply = sequel(beat, beat.meeting.target, beat.meeting.actor, deed.event);
    reply.latitude.only = retort;
    play(reply);
  }
}

Gathering::Deed Gathering::perform(const Beat& beat) {
  Encounter now = encounter(beat.meeting.actor, beat.meeting.target);
  const Intent intent = beat.called_for ? Intent{beat.called_for} : Chooser{now, beat.latitude}.choose();
  if (!intent.action && beat.latitude.only) {
    return {};
  }
  if (society_.watched != nullptr && society_.watched->event == log_.last().next()) [[unlikely]] {
    inspect(beat);
  }
  if (!intent.action) {
    return {log_.record(beat.meeting)};
  }
  Causes causes = reasons_for(now, intent, beat.prompt);
  causes.add(enabler(beat.caller != nullptr ? beat.caller->latest : EventId{}));
  Action action{beat.meeting, intent.motive ? customs_.motives[intent.motive].symbol : Symbol{}};
  Deed deed{.action = intent.action};
  if (const ResponseId response = respond(now, intent.action)) {
    deed.outcome = customs_.responses[response].outcome;
    take_as(customs_.outcomes[deed.outcome], now, action);
  }

  // Whatever the rule turned on shows, and so does a trait that was the motive.
  boost::container::small_vector<Giveaway, 4> shown(now.giveaways().begin(), now.giveaways().end());
  if (action.motive && has_trait(now[Side::actor].traits, action.motive)) {
    shown.push_back({Side::actor, action.motive});
  }
  const std::optional<Dice> eyes = shown.empty() ? std::nullopt : std::optional{now.dice("notice")};
  deed.event = log_.record_as(customs_.actions[intent.action].kind, action, causes);
  for (const Giveaway giveaway : shown) {
    notice(beat.meeting, deed, giveaway, *eyes);
  }
  return deed;
}

void Gathering::inspect(const Beat& beat) const {
  Inspection& inspection = *society_.watched;
  Encounter now = encounter(beat.meeting.actor, beat.meeting.target);
  const auto account = [&] {
    Deliberation deliberation = deliberate(now, beat.latitude, beat.called_for);
    deliberation.compulsion = beat.caller != nullptr ? beat.caller->situation->name : "";
    return deliberation;
  };
  inspection.chooser = beat.meeting.actor;
  inspection.actual = account();
  if (inspection.other_traits) {
    now.imagine(Side::actor, society_.imagined_traits);
    inspection.imagined = account();
  }
}

void Gathering::feel(const Beat& beat, const Deed& deed) {
  const people::Affinity& affinity = society_.world.affinity;
  const PersonId actor = beat.meeting.actor;
  const PersonId target = beat.meeting.target;
  if (deed.outcome) {
    const Outcome& outcome = customs_.outcomes[deed.outcome];
    if (outcome.hurt > 0) {
      affinity.aggrieve(log_, target, actor, customs_.actions[deed.action].offence, outcome.hurt,
                        {trigger(deed.event)});
    } else if (outcome.forgives && log_.allows<people::Forgiveness>({target, actor})) {
      if (const EventId grudge = society_.world.people.ties.find(target, actor)->grudge) {
        log_.record(people::Forgiveness{{target, actor}}, {trigger(deed.event), enabler(grudge)});
      }
    }
  }
  affinity.settle(log_, actor, target, deed.event);
  affinity.settle(log_, target, actor, deed.event);
}

void Gathering::notice(const people::Interaction& meeting, const Deed& deed, Giveaway giveaway, Dice dice) {
  const Tuning& tuning = customs_.tuning;
  const bool is_routine = customs_.actions[deed.action].is_routine;
  if (!dice.chance(is_routine ? tuning.notice_routine : tuning.notice)) {
    return;
  }
  Impression impression{.subject = giveaway.side == Side::actor ? meeting.actor : meeting.target,
                        .trait = giveaway.trait};
  const std::array pair{meeting.actor, meeting.target};
  for (const PersonId person : is_routine ? std::span<const PersonId>{pair} : company_) {
    const Character& character = society_.world.characters[person];
    if (person != impression.subject && character.formed && is_present(person) &&
        !character.impression_of(impression.subject, impression.trait)) {
      impression.observers.push_back(person);
    }
  }
  if (!impression.observers.empty()) {
    log_.record(impression, {evidence(deed.event)});
  }
}

}  // namespace hearsay::social
