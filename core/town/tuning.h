#pragma once

#include "core/log/content.h"
#include "core/people/choice.h"

// The numbers of `content/town.toml`, which says what each means. A struct is one table of it.
namespace hearsay::town::tuning {

using people::Curve;

/// A number from 0 to 1.
struct Chance {
  double value = 0;
  constexpr operator double() const { return value; }
};

struct Calendar {
  Date start;
  Date end;
  int days_per_year = 0;
  Date final_week_from;
  Date final_week_to;
  int moving_days_per_year = 0;
  HEARSAY_FIELDS(start, end, days_per_year, final_week_from, final_week_to, moving_days_per_year)
};

struct Growth {
  int target = 0;
  Curve growth;
  Chance working;
  Curve births;
  Curve newcomers;
  Curve settlers;
  Curve leaving;
  HEARSAY_FIELDS(target, growth, working, births, newcomers, settlers, leaving)
};

struct Platting {
  Chance tracts;
  Chance numbered_streets;
  Chance streets_named_for_places;
  HEARSAY_FIELDS(tracts, numbered_streets, streets_named_for_places)
};

struct Newcomers {
  Curve age;
  double age_spread = 0;
  Curve married;
  Chance child_a_year;
  HEARSAY_FIELDS(age, age_spread, married, child_a_year)
};

struct Housing {
  double per_block_to_work = 0;
  double per_block_to_friend = 0;
  double per_block_to_family = 0;
  double building = 0;
  double apartment_if_single = 0;
  Curve leaving_home;
  double years_to_decay = 0;
  HEARSAY_FIELDS(per_block_to_work, per_block_to_friend, per_block_to_family, building, apartment_if_single,
                 leaving_home, years_to_decay)
};

struct Favour {
  double spouse = 0;
  double immediate_family = 0;
  double in_law = 0;
  double kin = 0;
  double friendship = 0;
  double love = 0;
  double enmity = 0;
  double grudge = 0;
  double used_before = 0;
  HEARSAY_FIELDS(spouse, immediate_family, in_law, kin, friendship, love, enmity, grudge, used_before)
};

struct Hiring {
  double days_to_fill = 0;
  Curve least_age;
  double greatest_age = 0;
  double insider = 0;
  double experience = 0;
  double jobless = 0;
  double degree = 0;
  double conscientiousness = 0;
  double per_level_skipped = 0;
  double schoolchild = 0;
  Curve wife_works;
  double newcomer = 0;
  double newcomer_per_status = 0;
  double no_favour = 0;
  Chance passed_over_resents;
  Chance dismissal;
  HEARSAY_FIELDS(days_to_fill, least_age, greatest_age, insider, experience, jobless, degree, conscientiousness,
                 per_level_skipped, schoolchild, wife_works, newcomer, newcomer_per_status, no_favour,
                 passed_over_resents, dismissal)
};

struct Careers {
  double school_age = 0;
  Curve college;
  double college_years = 0;
  Curve retirement;
  Curve mother_stays_home;
  HEARSAY_FIELDS(school_age, college, college_years, retirement, mother_stays_home)
};

struct Enterprise {
  Curve foundings;
  double ambition = 0;
  double experience = 0;
  double lost_job = 0;
  double spite = 0;
  double newcomer = 0;
  double per_block_to_others = 0;
  Chance company_town;
  HEARSAY_FIELDS(foundings, ambition, experience, lost_job, spite, newcomer, per_block_to_others, company_town)
};

struct Fortunes {
  double skill_from_conscientiousness = 0;
  double skill_from_agreeableness = 0;
  Curve inexperience;
  Curve mismanagement;
  Curve competition;
  double waning_years = 0;
  Chance obsolescence;
  Chance recovery;
  Curve closing;
  Chance rival_resented;
  Chance owner_blamed;
  HEARSAY_FIELDS(skill_from_conscientiousness, skill_from_agreeableness, inexperience, mismanagement, competition,
                 waning_years, obsolescence, recovery, closing, rival_resented, owner_blamed)
};

struct Handover {
  double insider = 0;
  double outsider = 0;
  double sale = 0;
  double closing = 0;
  double closing_per_setback = 0;
  Chance passed_over_resents;
  HEARSAY_FIELDS(insider, outsider, sale, closing, closing_per_setback, passed_over_resents)
};

struct Routine {
  Chance sick;
  Chance out_by_day;
  Chance out_by_night;
  Chance with_small_children;
  Chance single_out_by_night;
  Chance visiting;
  Chance rendezvous;
  double visit_family = 0;
  double visit_friend = 0;
  double visit_love = 0;
  double visit_neighbour = 0;
  double blocks_to_halve = 0;
  HEARSAY_FIELDS(sick, out_by_day, out_by_night, with_small_children, single_out_by_night, visiting, rendezvous,
                 visit_family, visit_friend, visit_love, visit_neighbour, blocks_to_halve)
};

struct Encounters {
  int circle = 0;
  double base = 0;
  double extroversion = 0;
  double salience = 0;
  double charge = 0;
  double spark = 0;
  HEARSAY_FIELDS(circle, base, extroversion, salience, charge, spark)
};

struct Romance {
  double least_spark = 0;
  double asking = 0;
  double encouragement = 0;
  double accepting = 0;
  double per_spark = 0;
  double per_charge = 0;
  double love = 0;
  double friendship = 0;
  double enmity = 0;
  double grudge = 0;
  double feud = 0;
  Curve reluctance;
  double mourning_years = 0;
  double heartbreak_years = 0;
  double engaging = 0;
  double breaking_up = 0;
  double loves_another = 0;
  double patience_years = 0;
  Chance refusal_resented;
  Chance jilting_resented;
  int same_sex_marriage_from = 0;
  HEARSAY_FIELDS(least_spark, asking, encouragement, accepting, per_spark, per_charge, love, friendship, enmity, grudge,
                 feud, reluctance, mourning_years, heartbreak_years, engaging, breaking_up, loves_another,
                 patience_years, refusal_resented, jilting_resented, same_sex_marriage_from)
};

struct Wedlock {
  Curve wife_takes_name;
  Chance hyphenates;
  Chance stepchild_takes_name;
  Chance resumes_name;
  Chance rival_in_love_resents;
  double straying = 0;
  double conscience = 0;
  double loves_spouse = 0;
  Chance affair_ends;
  Chance affair_found;
  Curve divorce_stigma;
  double grudge = 0;
  double enmity = 0;
  double loves_another = 0;
  double affair = 0;
  double small_children = 0;
  Chance divorce_resented;
  HEARSAY_FIELDS(wife_takes_name, hyphenates, stepchild_takes_name, resumes_name, rival_in_love_resents, straying,
                 conscience, loves_spouse, affair_ends, affair_found, divorce_stigma, grudge, enmity, loves_another,
                 affair, small_children, divorce_resented)
};

struct Births {
  Curve conception;
  Curve by_age;
  Curve by_children;
  Chance by_a_lover;
  Curve stillbirth;
  Chance boy;
  HEARSAY_FIELDS(conception, by_age, by_children, by_a_lover, stillbirth, boy)
};

struct Leaving {
  double base = 0;
  double openness = 0;
  double years_felt = 0;
  double lost_job = 0;
  double no_work = 0;
  double degree = 0;
  double divorce = 0;
  double widowhood = 0;
  double heartbreak = 0;
  double family_left = 0;
  double has_job = 0;
  double owns_business = 0;
  double courting = 0;
  double per_friend = 0;
  HEARSAY_FIELDS(base, openness, years_felt, lost_job, no_work, degree, divorce, widowhood, heartbreak, family_left,
                 has_job, owns_business, courting, per_friend)
};

struct Grudges {
  int slight = 0;
  int injury = 0;
  int betrayal = 0;
  Chance taking_sides;
  Chance will_resented;
  HEARSAY_FIELDS(slight, injury, betrayal, taking_sides, will_resented)
};

struct Tuning {
  Calendar time;
  Growth population;
  Platting plat;
  Newcomers newcomers;
  Housing housing;
  Favour favour;
  Hiring hiring;
  Careers careers;
  Enterprise enterprise;
  Fortunes fortunes;
  Handover succession;
  Routine routine;
  Encounters encounters;
  Romance romance;
  Wedlock wedlock;
  Births births;
  Leaving leaving;
  Grudges grudges;
  HEARSAY_FIELDS(time, population, plat, newcomers, housing, favour, hiring, careers, enterprise, fortunes, succession,
                 routine, encounters, romance, wedlock, births, leaving, grudges)
};

Tuning read_tuning(const Content& content);

}  // namespace hearsay::town::tuning
