#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

/// The case for leaving, which knows its weightiest reason.
class Restlessness {
 public:
  explicit Restlessness(const Stage& stage) : stage_(&stage) {}

  /// Counts something that happened, while it is recent.
  void add(std::string_view its_reason, double weight, Milestone trouble) {
    if (trouble && trouble.years_ago(stage_->today) < stage_->rules.leaving.years_felt) {
      add_lasting(its_reason, weight, trouble.event);
    }
  }
  void add_lasting(std::string_view its_reason, double weight, EventId trouble) {
    if (weight > heaviest_) {
      std::swap(weight, heaviest_);
      std::swap(trouble, chief);
      reason = its_reason;
    }
    // Troubles do not simply add up: each but the worst counts for a part.
    lesser.add_if(weight / 3, motive(trouble));
  }
  [[nodiscard]] double heaviest() const { return heaviest_; }

  std::string_view reason;
  EventId chief;
  Weighing lesser;

 private:
  const Stage* stage_;
  double heaviest_ = 0;
};

void add_troubles_of_work(const Stage& stage, PersonId person, Restlessness& restless) {
  const tuning::Leaving& leaving = stage.rules.leaving;
  const Resident& resident = stage.town.residents[person];
  if (!resident.job && seeks_work(stage, person)) {
    if (resident.job_loss) {
      restless.add_lasting("lost_job", leaving.lost_job, resident.job_loss.event);
    } else {
      restless.add_lasting("no_work", leaving.no_work, resident.adulthood.event);
    }
  }
  if (!resident.job || !stage.rules.trades.vocation(resident.job.vocation).needs_degree) {
    restless.add("ambition", leaving.degree, resident.degree);
  }
}

void add_troubles_of_the_heart(const Stage& stage, PersonId person, Restlessness& restless) {
  const Town& town = stage.town;
  const tuning::Leaving& leaving = stage.rules.leaving;
  const Person& self = town[person];
  if (!self.marriage && !self.courtship) {
    const people::Union& heartbreak = town.residents[person].heartbreak;
    const bool widowed = is_widowed(town.people, self);
    restless.add("heartbreak", leaving.heartbreak, {heartbreak.event, heartbreak.since});
    restless.add(widowed ? "widowhood" : "divorce", widowed ? leaving.widowhood : leaving.divorce,
                 {self.last_marriage.event, self.last_marriage.since});
  }
  const auto miss = [&](PersonId relative) {
    if (relative && town[relative].presence == people::Presence::departed) {
      restless.add("joining_family", leaving.family_left, {town[relative].exit, town[relative].left});
    }
  };
  miss(self.mother());
  miss(self.father());
  std::ranges::for_each(self.children, miss);
}

void add_roots(const Stage& stage, PersonId person, Weighing& weighing) {
  const tuning::Leaving& leaving = stage.rules.leaving;
  for (const PersonId earner : {person, stage.town[person].spouse()}) {
    if (earner && stage.town.residents[earner].job) {
      weighing.add(stage.town.residents[earner].job.as_owner ? leaving.owns_business : leaving.has_job);
    }
  }
  const auto friends = std::ranges::count_if(stage.town.people.ties.of(person), &Tie::is_friend);
  weighing.add(leaving.per_friend * static_cast<double>(friends) +
               (stage.town[person].courtship ? leaving.courting : 0));
}

}  // namespace

Symbol natural_manner(const Stage& stage, PersonId person) {
  Race<const Graves::Manner*> race{stage.dice(person, "manner of death")};
  for (const Graves::Manner& manner : stage.rules.graves.manners) {
    race.offer(&manner, Key::named(manner.name), manner.by_age.at(stage.age(person)) * manner.by_year.at(stage.year));
  }
  return stage.word(race ? std::string_view{race.winner()->name} : "natural_causes");
}

void die(const Stage& stage, PersonId person, Symbol manner, const Causes& causes) {
  const Job job = stage.town.residents[person].job;
  const HomeId home = stage.town.residents[person].home;
  const EventId death = stage.log.record(
      people::Death{person, manner, whole_years_between(stage.town[person].born, stage.today)}, causes);
  lay_to_rest(stage, person, death);
  see_to_home(stage, home, person, death);
  see_to_job(stage, job, person, death);
}

void depart(const Stage& stage, std::span<const PersonId> party, std::string_view reason, const Causes& causes) {
  if (!std::ranges::all_of(party, [&](PersonId one) { return stage.log.allows<people::Departure>({one}); })) {
    return;
  }
  const HomeId home = stage.town.residents[party.front()].home;
  std::vector<Job> jobs;
  EventId first;
  for (const PersonId person : party) {
    jobs.push_back(stage.town.residents[person].job);
    if (first) {
      stage.log.record(people::Departure{person, stage.word("family")}, {trigger(first)});
    } else {
      first = stage.log.record(people::Departure{person, stage.word(reason)}, causes);
    }
  }
  if (stage.is_adult(party.front())) {
    see_to_home(stage, home, party.front(), first);
  }
  for (std::size_t n = 0; n < party.size(); ++n) {
    see_to_job(stage, jobs[n], party[n], stage.town[party[n]].exit);
  }
}

void think_of_leaving(const Stage& stage, PersonId person) {
  const tuning::Leaving& leaving = stage.rules.leaving;
  Restlessness restless{stage};
  add_troubles_of_work(stage, person, restless);
  add_troubles_of_the_heart(stage, person, restless);
  if (!restless.chief || stage.town.residents[person].enrolment) {
    return;
  }
  Weighing& weighing = restless.lesser;
  weighing.add(leaving.base + restless.heaviest() +
               leaving.openness * stage.town[person].personality[Factor::openness] +
               points_for(stage.rules.population.leaving.at(stage.crowding())));
  add_roots(stage, person, weighing);
  consider(stage, Decision::departure, person, {}, weighing);
  if (decides_to(weighing, stage.dice(person, "leaving"))) {
    Causes causes{trigger(restless.chief)};
    causes.add(weighing.reasons());
    depart(stage, household(stage, person), restless.reason, causes);
  }
}

}  // namespace hearsay::town
