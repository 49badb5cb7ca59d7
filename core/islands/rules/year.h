#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/islands/knowledge.h"
#include "core/islands/rules/tuning.h"
#include "core/islands/world.h"
#include "core/people/affinity.h"
#include "core/people/heredity.h"
#include "core/people/names.h"

namespace hearsay::islands {

using people::Choice;
using people::Factor;
using people::Race;
using people::Sex;
using people::Tie;
using people::Weighing;

/// All that a rule has in one timestep. Recording an event may move the state, so rules hold ids across one.
struct Year {
  const World& world;
  const minds::Minds& minds;
  const Tuning& tuning;
  const people::Names& names;
  const people::Heredity& heredity;
  const people::Affinity& affinity;
  Recorder& log;
  minds::EvidenceRecorder& claims;
  Statuses statuses;
  int number = 0;

  [[nodiscard]] const people::Person& person(PersonId id) const { return world.people[id]; }
  [[nodiscard]] Key key(PersonId id) const { return person(id).key; }
  template <class IdType>
  [[nodiscard]] Dice dice(IdType id, Purpose purpose) const {
    return log.dice(world[id].key, purpose);
  }
  [[nodiscard]] Dice dice(PersonId id, Purpose purpose) const { return log.dice(key(id), purpose); }
  [[nodiscard]] Dice dice(Site site, Purpose purpose) const { return log.dice(world.key_of(site), purpose); }
  /// The origin of something that comes from another this year.
  [[nodiscard]] Key offspring(Key parent, std::string_view what) const {
    return parent.derive(Key::named(what)).derive(static_cast<std::uint64_t>(number));
  }
  [[nodiscard]] Symbol word(std::string_view text) const { return log.symbols().intern(text); }
  [[nodiscard]] std::string_view text(Symbol symbol) const { return log.symbols()[symbol]; }

  [[nodiscard]] Site site(PersonId id) const { return world.site_of(id); }
  [[nodiscard]] int age(PersonId id) const { return number - world.vitals(id).birth_year; }
  [[nodiscard]] bool is_adult(PersonId id) const { return person(id).is_adult(log.today()); }
  [[nodiscard]] double trait(PersonId id, Factor factor) const { return person(id).personality[factor]; }
  /// From 0 to 1.
  [[nodiscard]] double vigor(PersonId id) const {
    return world[id].vigor * 0.01 * tuning.life.vigor_by_age.at(age(id));
  }
  /// The event of a mark that is at most `years` old, or else none.
  [[nodiscard]] EventId within(Mark mark, int years) const {
    return number - mark.year <= years ? mark.event : EventId{};
  }
  [[nodiscard]] EventId trauma(PersonId id) const { return within(world[id].trauma, tuning.life.trauma_years); }
  [[nodiscard]] bool is_newcomer(PersonId id) const { return world[id].came.year == number; }
  /// A tie with no bonds, for a stranger.
  [[nodiscard]] Tie tie(PersonId id, PersonId other) const;
  /// None unless they are in the same place.
  [[nodiscard]] PersonId spouse_at_hand(PersonId id) const;
  /// The mother or else the father, of those who are in the same place.
  [[nodiscard]] PersonId guardian(PersonId child) const;
  [[nodiscard]] std::optional<LastWord> last_word(PersonId id, PersonId subject) const {
    return last_word_of(minds[id], subject, statuses);
  }

  /// Whether a player decides for them this year.
  [[nodiscard]] bool is_played(PersonId id) const {
    return world.plan.person == id && world.plan.made.year == number - 1 && world.plan.action != Verb::live;
  }
  /// The player's choice, if it was this.
  [[nodiscard]] EventId chose(PersonId id, Verb action) const {
    return is_played(id) && world.plan.action == action ? world.plan.made.event : EventId{};
  }

  /// Starts to fetch what the year's rules read of those at a site.
  void prefetch_people_at(Site site) const;
  /// A copy, so that a rule may move people as it goes through them.
  [[nodiscard]] std::vector<PersonId> people_at(Site site) const { return world.company(site).people; }
  [[nodiscard]] std::vector<PersonId> adults_at(Site site) const;
  /// The adults, and then the children in their care.
  [[nodiscard]] std::vector<PersonId> with_children(std::vector<PersonId> adults) const;
  /// Sorts people by age, give or take a draw of each one's own of up to `spread` years. Neighbours in the
  /// line are then a random pairing in which one more person changes only the pairs beside them.
  [[nodiscard]] std::vector<PersonId> lined_up(std::span<const PersonId> people, Purpose purpose, double spread) const;
  [[nodiscard]] std::vector<PersonId> shuffled(std::span<const PersonId> people, Purpose purpose) const;
};

List<PersonId> listed(std::span<const PersonId> people);

template <class T>
const T& any_of(const std::vector<T>& options, Dice& dice) {
  return options[dice.below(options.size())];
}

}  // namespace hearsay::islands
