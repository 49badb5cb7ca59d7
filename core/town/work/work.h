#pragma once

#include <string_view>
#include <vector>

#include "core/town/stage.h"

// Businesses, and working lives.
namespace hearsay::town {

/// Whether someone would take a job: old enough and not too old, and neither at college nor keeping house.
bool seeks_work(const Stage& stage, PersonId person);
/// Whether their sex, age and schooling allow the vocation, in that year.
bool is_qualified(const Stage& stage, PersonId person, const Vocation& vocation);
/// Those who hear of an opportunity today: a few dozen, whatever the size of the town.
std::vector<PersonId> passers_by(const Stage& stage);
/// Adds what someone's record says for them in the vocation.
void weigh_record(const Stage& stage, PersonId person, const Vocation& vocation, Weighing& weighing);

/// Records a vacancy for each post that the business needs, and has nobody in.
void post_vacancies(const Stage& stage, BusinessId business, EventId cause);
/// Fills some of the town's openings. Each may open another, where the person hired used to work.
void fill_vacancies(const Stage& stage);
/// After `leaver` has left a job, which may be none, by `event`: posts it, or hands the business on.
void see_to_job(const Stage& stage, const Job& job, PersonId leaver, EventId event);
/// Someone out of work asks around for a place.
void ask_for_work(const Stage& stage, PersonId person);

/// A turn on the rota: coming of age, college, dismissal, asking for work and retirement.
void think_of_work(const Stage& stage, PersonId person);
/// A mother may give up her job.
void think_of_staying_home(const Stage& stage, PersonId mother, EventId birth);

/// The cemetery and the farms, and the families who come to start them.
void found_first_businesses(const Stage& stage);
/// On any day, somebody may start a business.
void found_businesses(const Stage& stage);
/// The open businesses of the type's trade.
std::vector<BusinessId> competitors(const Stage& stage, const BusinessType& type);

/// A business's yearly reckoning: a setback or a recovery, and perhaps the end.
void reckon(const Stage& stage, BusinessId business);
/// An owner who has died, retired or left is followed by the best candidate, and family counts for most.
void hand_over(const Stage& stage, BusinessId business, PersonId predecessor, EventId exit);

}  // namespace hearsay::town
