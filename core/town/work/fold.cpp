#include <algorithm>

#include "core/town/folder.h"

namespace hearsay::town {
namespace {

class WorkFolder : public Folder {
 public:
  using Folder::Folder;

  void apply(const Founding& founding, const Event& event) {
    const BusinessId id = founding.business;
    const Key key{founding.origin};
    town.businesses.grow_to(id) = {.key = key,
                                   .type = founding.type,
                                   .name = founding.name,
                                   .lot = founding.lot,
                                   .founding = milestone(event),
                                   .ownership = milestone(event)};
    town.trading.add(id, key);
    town.open_by_type[founding.type].push_back(id);
    town.lots[founding.lot].last_business = id;
    build_on(founding.lot, id);
    introduce(id, founding.name, founding.type, key);
    show(id, "address", town[founding.lot].address);
    show(id, "trade", founding.trade);
    show(id, "founded", Value::of_number(event.time.date.year()));
    ledger.begin(open_, {id});
    if (founding.founder) {
      employ(founding.founder, {id, founding.vocation, Shift::day, true, milestone(event)}, founding.status);
      note_contractor(founding.founder, founding.architect);
    }
  }

  void apply(const Vacancy& vacancy, const Event& event) {
    town.openings.push_back({vacancy.business, vacancy.vocation, vacancy.shift, event.id});
  }

  void apply(const Hire& hire, const Event& event) {
    const auto filled = std::ranges::find_if(town.openings, [&](const Opening& opening) {
      return opening.business == hire.business && opening.vocation == hire.vocation && opening.shift == hire.shift;
    });
    if (filled != town.openings.end()) {
      town.openings.erase(filled);
    }
    employ(hire.person, {hire.business, hire.vocation, hire.shift, false, milestone(event)}, hire.status);
  }

  void apply(const Succession& succession, const Event& event) {
    town.businesses[succession.business].ownership = milestone(event);
    employ(succession.successor, {succession.business, succession.vocation, Shift::day, true, milestone(event)},
           succession.status);
  }

  void apply(const Setback& setback, const Event& event) {
    town.businesses[setback.business].setbacks.push_back(event.id);
  }
  void apply(const Recovery& recovery, const Event& /*event*/) { town.businesses[recovery.business].setbacks.clear(); }

  void apply(const Closure& closure, const Event& event) {
    Business& business = town.businesses[closure.business];
    while (!business.staff.empty()) {
      end_job(business.staff.back());
    }
    business.closure = event.id;
    town.trading.remove(closure.business, business.key);
    std::erase(town.open_by_type[business.type], closure.business);
    std::erase_if(town.openings, [&](const Opening& opening) { return opening.business == closure.business; });
    ledger.end(open_, {closure.business});
  }

  void apply(const JobLoss& loss, const Event& event) {
    end_job(loss.person);
    town.residents[loss.person].job_loss = milestone(event);
    town.people.persons[loss.person].status = 0;
  }
  void apply(const Retirement& retirement, const Event& event) {
    end_job(retirement.person);
    town.residents[retirement.person].retirement = event.id;
  }
  void apply(const people::Death& death, const Event& /*event*/) { end_job(death.person); }
  void apply(const people::Departure& departure, const Event& /*event*/) { end_job(departure.person); }

  void apply(const ComingOfAge& coming, const Event& event) {
    town.residents[coming.person].adulthood = milestone(event);
  }
  void apply(const Enrolment& enrolment, const Event& event) {
    town.residents[enrolment.person].enrolment = milestone(event);
  }
  void apply(const Graduation& graduation, const Event& event) {
    town.residents[graduation.person].enrolment = {};
    town.residents[graduation.person].degree = milestone(event);
  }

 private:
  void employ(PersonId person, const Job& job, int status) {
    Resident& resident = town.residents[person];
    if (resident.job) {
      leave_post(person);
    }
    Business& business = town.businesses[job.business];
    invariant(business.is_open(), "nobody starts work at a closed business");
    resident.job = job;
    resident.job_loss = {};
    town.people.persons[person].status = static_cast<std::int8_t>(status);
    business.staff.push_back(person);
    ++business.hires;
    ++town.jobs;
    town.workers_by_vocation[job.vocation].insert(person);
    ledger.set(works_at_, {person}, job.business);
    show(person, "vocation", job.vocation);
    if (job.as_owner) {
      business.owner = person;
      ledger.begin(owns_, {person, job.business});
    }
  }

  /// Leaves `works_at` alone, so that a promotion does not break its spell.
  void leave_post(PersonId person) {
    Resident& resident = town.residents[person];
    const Job job = resident.last_job = std::exchange(resident.job, Job{});
    std::erase(town.businesses[job.business].staff, person);
    --town.jobs;
    town.workers_by_vocation[job.vocation].erase(person);
    if (job.as_owner) {
      town.businesses[job.business].owner = {};
      ledger.end(owns_, {person, job.business});
    }
  }

  void end_job(PersonId person) {
    if (town.residents[person].job) {
      leave_post(person);
      ledger.end(works_at_, {person});
      show(person, "vocation", {});
    }
  }

  FactId open_ = catalog.find_fact("open");
  FactId works_at_ = catalog.find_fact("works_at");
  FactId owns_ = catalog.find_fact("owns");
};

}  // namespace

void fold_work(Fold& fold, Town& town, const FoldContext& context) {
  people::route<Founding, Vacancy, Hire, Succession, Setback, Recovery, Closure, JobLoss, Retirement, people::Death,
                people::Departure, ComingOfAge, Enrolment, Graduation>(fold,
                                                                       std::make_shared<WorkFolder>(town, context));
}

}  // namespace hearsay::town
