#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

void lose_job(const Stage& stage, PersonId person, std::string_view reason, const Causes& causes) {
  const Job job = stage.town.residents[person].job;
  see_to_job(stage, job, person,
             stage.log.record(JobLoss{person, job.business, job.vocation, stage.word(reason)}, causes));
}

/// Someone who has taken a job has dropped out of school.
void come_of_age(const Stage& stage, PersonId person) {
  const bool is_pupil = !stage.town.residents[person].job;
  const BusinessId school =
      is_pupil ? nearest_of_type(stage, stage.rules.trades.roles.school, stage.town.lot_of(person)) : BusinessId{};
  const EventId event = stage.log.record(ComingOfAge{person, school});
  const people::Personality& nature = stage.town[person].personality;
  const double bookish = 1 + (nature[Factor::openness] + nature[Factor::conscientiousness]) / 2;
  if (school && stage.dice(person, "college").chance(stage.rules.careers.college.at(stage.year) * bookish) &&
      stage.log.allows<Enrolment>({person})) {
    stage.log.record(Enrolment{person}, {enabler(event)});
  }
}

bool retires(const Stage& stage, PersonId person) {
  const double chance = turn_years * stage.rules.careers.retirement.at(stage.age(person));
  if (chance == 0) {
    return false;
  }
  Weighing wish;
  consider(stage, Decision::retirement, person, {}, wish);
  if (!stage.dice(person, "retirement").chance(chance * portable::exp(wish.score())) ||
      !stage.log.allows<Retirement>({person})) {
    return false;
  }
  const Job job = stage.town.residents[person].job;
  Causes causes{enabler(job.began.event)};
  causes.add(wish.reasons());
  see_to_job(stage, job, person, stage.log.record(Retirement{person, job.business, job.vocation}, causes));
  return true;
}

void risk_dismissal(const Stage& stage, PersonId person) {
  const Job job = stage.town.residents[person].job;
  const PersonId employer = stage.town[job.business].owner;
  const Tie* tie = employer ? stage.town.tie(employer, person) : nullptr;
  if (tie != nullptr && tie->is_enemy() &&
      stage.dice(person, "dismissal").chance(turn_years * stage.rules.hiring.dismissal)) {
    lose_job(stage, person, "dismissal", {trigger(tie->regarded), enabler(job.began.event)});
    take_offence(stage, person, employer, "dismissal", stage.rules.grudges.injury,
                 {trigger(stage.town.residents[person].job_loss.event)});
  }
}

}  // namespace

bool seeks_work(const Stage& stage, PersonId person) {
  const Person& self = stage.town[person];
  const Resident& resident = stage.town.residents[person];
  if (resident.retirement || resident.enrolment || stage.age(person) > stage.rules.hiring.greatest_age) {
    return false;
  }
  // A wife's wish to work is her own for life, and the times decide whether it is strong enough.
  return self.sex == Sex::male ||
         (!has_small_children(stage, person) &&
          (!self.marriage ||
           stage.log.dice_at(0, self.key, "wish to work").chance(stage.rules.hiring.wife_works.at(stage.year))));
}

bool is_qualified(const Stage& stage, PersonId person, const Vocation& vocation) {
  const Resident& resident = stage.town.residents[person];
  const double age = stage.age(person);
  const bool has_practised = resident.job.vocation == vocation.name || resident.last_job.vocation == vocation.name;
  return age >= stage.rules.hiring.least_age.at(vocation.status) && age <= stage.rules.hiring.greatest_age &&
         age <= vocation.oldest &&
         stage.year >= (stage.town[person].sex == Sex::female ? vocation.women_from : vocation.men_from) &&
         (!vocation.needs_degree || resident.degree || has_practised) && !resident.retirement && !resident.enrolment;
}

std::vector<PersonId> passers_by(const Stage& stage) {
  constexpr std::size_t crowd = 48;
  return stage.town.living.next(stage.today, crowd);
}

void weigh_record(const Stage& stage, PersonId person, const Vocation& vocation, Weighing& weighing) {
  const tuning::Hiring& hiring = stage.rules.hiring;
  const Resident& resident = stage.town.residents[person];
  const Job& latest = resident.job ? resident.job : resident.last_job;
  const int level = latest ? stage.rules.trades.vocation(latest.vocation).status : 0;
  weighing.add(hiring.conscientiousness * stage.town[person].personality[Factor::conscientiousness]);
  if (vocation.needs_degree && resident.degree) {
    weighing.add(hiring.degree, enabler(resident.degree.event));
  } else {
    weighing.add(hiring.per_level_skipped * std::max(0, vocation.status - level - 1));
  }
  if (latest.vocation == vocation.name) {
    weighing.add(hiring.experience, enabler(latest.began.event));
  }
}

void think_of_work(const Stage& stage, PersonId person) {
  const Resident& resident = stage.town.residents[person];
  if (!resident.adulthood) {
    come_of_age(stage, person);
  } else if (resident.enrolment) {
    if (resident.enrolment.years_ago(stage.today) >= stage.rules.careers.college_years) {
      stage.log.record(Graduation{person}, {enabler(resident.enrolment.event)});
    }
  } else if (resident.job) {
    if (!retires(stage, person)) {
      risk_dismissal(stage, person);
    }
  } else if (seeks_work(stage, person)) {
    ask_for_work(stage, person);
  }
}

void think_of_staying_home(const Stage& stage, PersonId mother, EventId birth) {
  const Job& job = stage.town.residents[mother].job;
  const bool has_day_care = !stage.town.open_of_type(stage.rules.trades.roles.day_care).empty();
  const double chance = stage.rules.careers.mother_stays_home.at(stage.year) / (has_day_care ? 2 : 1);
  if (job && !job.as_owner && stage.town[mother].marriage && stage.dice(mother, "staying home").chance(chance)) {
    lose_job(stage, mother, "motherhood", {trigger(birth)});
  }
}

}  // namespace hearsay::town
