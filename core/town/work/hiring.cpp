#include <algorithm>

#include "core/town/life/life.h"
#include "core/town/place/place.h"
#include "core/town/work/work.h"

namespace hearsay::town {
namespace {

/// Those of `posts` that nobody holds, and for which there is no opening.
std::vector<Post> unfilled(const Stage& stage, BusinessId business, std::vector<Post> posts) {
  const auto strike = [&](Post post) {
    if (const auto found = std::ranges::find(posts, post); found != posts.end()) {
      posts.erase(found);
    }
  };
  for (const PersonId worker : stage.town[business].staff) {
    if (const Job& job = stage.town.residents[worker].job; !job.as_owner) {
      strike({job.vocation, job.shift});
    }
  }
  for (const Opening& opening : stage.town.openings) {
    if (opening.business == business) {
      strike({opening.vocation, opening.shift});
    }
  }
  return posts;
}

/// Nobody moves for a job that is no step up.
bool would_take(const Stage& stage, PersonId person, BusinessId business, const Vocation& vocation) {
  const Job& job = stage.town.residents[person].job;
  return stage.is_here(person) && !job.as_owner && (!job || stage.town[person].status < vocation.status) &&
         is_qualified(stage, person, vocation) && (job || seeks_work(stage, person)) &&
         stage.log.allows<Hire>({person, business});
}

Weighing weigh_applicant(const Stage& stage, PersonId person, BusinessId business, const Vocation& vocation) {
  const tuning::Hiring& hiring = stage.rules.hiring;
  const Resident& resident = stage.town.residents[person];
  const PersonId employer = stage.town[business].owner;
  Weighing weighing;
  weigh_favour(stage, employer, person, weighing);
  weigh_record(stage, person, vocation, weighing);
  if (resident.job.business == business) {
    weighing.add(hiring.insider, enabler(resident.job.began.event));
  } else if (!resident.job) {
    weighing.add(stage.is_adult(person) ? hiring.jobless : hiring.schoolchild, motive(resident.job_loss.event));
  }
  if (employer) {
    consider(stage, Decision::hire, employer, person, weighing);
  }
  return weighing;
}

std::vector<PersonId> applicants(const Stage& stage, BusinessId business) {
  std::vector<PersonId> people = passers_by(stage);
  const Business& firm = stage.town[business];
  people.insert(people.end(), firm.staff.begin(), firm.staff.end());
  if (firm.owner) {
    for (const Tie& tie : stage.town.people.ties.of(firm.owner)) {
      if (tie.is_friend() || is_kin(tie.relation)) {
        people.push_back(tie.other);
      }
    }
    for (const PersonId child : stage.town[firm.owner].children) {
      people.push_back(child);
      people.push_back(stage.town[child].marriage ? stage.town[child].spouse() : child);
    }
  }
  return people;
}

EventId hire(const Stage& stage, PersonId person, BusinessId business, Post post, const Causes& causes) {
  const Job former = stage.town.residents[person].job;
  const EventId event =
      stage.log.record(Hire{person, business, post.vocation, post.shift,
                            stage.rules.trades.vocation(post.vocation).status, stage.town[business].owner},
                       causes);
  see_to_job(stage, former, person, event);
  return event;
}

void hire_newcomer(const Stage& stage, const Opening& opening) {
  const Key key =
      stage.town[opening.business].key.derive(Key::named("hire")).derive(stage.town[opening.business].hires);
  const PersonId person =
      bring_newcomer(stage, key, stage.rules.trades.vocation(opening.vocation), "work", {trigger(opening.vacancy)});
  const EventId arrival = stage.town[person].entrance;
  hire(stage, person, opening.business, {opening.vocation, opening.shift},
       {trigger(opening.vacancy), enabler(arrival)});
  rehouse(stage, household(stage, person), {trigger(arrival)});
}

void fill(const Stage& stage, const Opening& opening, Dice dice) {
  const tuning::Hiring& hiring = stage.rules.hiring;
  const Vocation& vocation = stage.rules.trades.vocation(opening.vocation);
  Choice<PersonId> choice{dice};
  PersonId favourite;  // Whoever had most reason to expect it.
  double best_claim = stage.rules.favour.immediate_family;
  for (const PersonId person : applicants(stage, opening.business)) {
    if (would_take(stage, person, opening.business, vocation)) {
      const Weighing weighing = weigh_applicant(stage, person, opening.business, vocation);
      choice.offer(person, stage.town[person].key, weighing);
      if (weighing.score() > best_claim && stage.is_adult(person)) {
        best_claim = weighing.score();
        favourite = person;
      }
    }
  }
  // A newcomer stands as nobody. In a crowded town, the post may rather wait for a local.
  const double welcome = stage.rules.population.newcomers.at(stage.crowding());
  Weighing newcomer;
  newcomer.add(hiring.newcomer + hiring.newcomer_per_status * vocation.status + points_for(welcome));
  choice.offer({}, Key::named("newcomer"), newcomer);

  if (const PersonId chosen = choice.winner()) {
    Causes causes{trigger(opening.vacancy)};
    causes.add(choice.reasons());
    const EventId event = hire(stage, chosen, opening.business, {opening.vocation, opening.shift}, causes);
    if (favourite && favourite != chosen && dice.chance(hiring.passed_over_resents)) {
      take_offence(stage, favourite, chosen, "passed_over", stage.rules.grudges.slight, {trigger(event)});
    }
  } else if (dice.chance(welcome) && stage.log.allows<Hire>({stage.town.people.persons.next_id(), opening.business})) {
    hire_newcomer(stage, opening);
  }
}

/// The businesses of family and friends, and a few others.
std::vector<BusinessId> doors_to_knock_on(const Stage& stage, PersonId person) {
  constexpr std::size_t strangers = 2;
  std::vector<BusinessId> doors = stage.town.trading.next(stage.today, strangers);
  for (const Tie& tie : stage.town.people.ties.of(person)) {
    if ((tie.is_friend() || is_kin(tie.relation)) && stage.town.residents[tie.other].job.as_owner) {
      doors.push_back(stage.town.residents[tie.other].job.business);
    }
  }
  return doors;
}

}  // namespace

void post_vacancies(const Stage& stage, BusinessId business, EventId cause) {
  for (const Post post : unfilled(stage, business, stage.type_of(business).posts)) {
    stage.log.record(Vacancy{business, post.vocation, post.shift}, {trigger(cause)});
  }
}

void fill_vacancies(const Stage& stage) {
  const std::vector<Opening>& openings = stage.town.openings;
  std::vector<std::pair<Opening, Dice>> due;
  for (const Opening& opening : openings) {
    Dice dice = stage.dice(opening.business, "hiring").of(stage.rules.trades.vocation(opening.vocation).key);
    if (dice.chance(1 / stage.rules.hiring.days_to_fill)) {
      due.emplace_back(opening, dice);
    }
  }
  for (const auto& [opening, dice] : due) {
    if (std::ranges::find(openings, opening.vacancy, &Opening::vacancy) != openings.end()) {
      fill(stage, opening, dice);
    }
  }
}

void see_to_job(const Stage& stage, const Job& job, PersonId leaver, EventId event) {
  if (!job || !stage.town[job.business].is_open()) {
    return;
  }
  if (job.as_owner) {
    hand_over(stage, job.business, leaver, event);
  } else {
    post_vacancies(stage, job.business, event);
  }
}

void ask_for_work(const Stage& stage, PersonId person) {
  const Town& town = stage.town;
  Choice<std::pair<BusinessId, Post>> choice{stage.dice(person, "asking for work")};
  Weighing nowhere;
  nowhere.add(stage.rules.hiring.no_favour + stage.rules.hiring.jobless);
  choice.offer({}, Key::named("nowhere"), nowhere);
  for (const BusinessId business : doors_to_knock_on(stage, person)) {
    const BusinessType& type = stage.type_of(business);
    if (!town[business].setbacks.empty() || town[business].staff.size() > type.posts.size() + type.extra_posts.size()) {
      continue;
    }
    std::vector<Post> posts = type.posts;
    posts.insert(posts.end(), type.extra_posts.begin(), type.extra_posts.end());
    for (const Post post : unfilled(stage, business, std::move(posts))) {
      const Vocation& vocation = stage.rules.trades.vocation(post.vocation);
      if (would_take(stage, person, business, vocation)) {
        choice.offer({business, post}, town[business].key.derive(vocation.key),
                     weigh_applicant(stage, person, business, vocation));
      }
    }
  }
  if (const auto [business, post] = choice.winner(); business) {
    const Resident& resident = town.residents[person];
    const Cause need = trigger(std::max({resident.job_loss.event, resident.degree.event, resident.adulthood.event}));
    Causes causes{need};
    for (const Causes reasons = choice.reasons(); const Cause cause : reasons.view()) {
      causes.add(cause.event == need.event ? need : cause);
    }
    hire(stage, person, business, post, causes);
  }
}

}  // namespace hearsay::town
