#include <algorithm>

#include "core/people/appearance.h"
#include "core/people/kinship.h"
#include "core/people/mortality.h"
#include "tests/people/world.h"
#include "tests/support/catch.h"

namespace hearsay::test {

using namespace people;

TEST_CASE("kin reach as far as first cousins, and both ways of asking agree") {
  Populace world;
  const PersonId gran = world.add(Sex::female, 90);
  const PersonId gramps = world.add(Sex::male, 90);
  const PersonId mother = world.add(Sex::female, 65, gran, gramps);
  const PersonId aunt = world.add(Sex::female, 63, gran, gramps);
  const PersonId father = world.add(Sex::male, 65);
  const PersonId self = world.add(Sex::female, 42, mother, father);
  const PersonId half_brother = world.add(Sex::male, 40, mother, world.add(Sex::male, 60));
  const PersonId cousin = world.add(Sex::female, 41, aunt, world.add(Sex::male, 60));
  const PersonId cousins_son = world.add(Sex::male, 20, cousin, world.add(Sex::male, 45));

  const People& all = world.everyone;
  CHECK(relation(all[self], all[mother]) == Relation::parent);
  CHECK(relation(all[gran], all[self]) == Relation::grandchild);
  CHECK(relation(all[self], all[half_brother]) == Relation::sibling);
  CHECK(relation(all[self], all[aunt]) == Relation::aunt_or_uncle);
  CHECK(relation(all[self], all[cousin]) == Relation::cousin);
  CHECK(relation(all[self], all[cousins_son]) == Relation::none);
  CHECK(!may_pair(all[half_brother], all[cousin], world.log.today()));
  for (const PersonId one : all.persons.ids()) {
    const std::vector<Relative> kin = relatives(all, one);
    for (const PersonId other : all.persons.ids()) {
      const auto listed = std::ranges::find(kin, other, &Relative::person);
      CHECK((listed == kin.end() ? Relation::none : listed->relation) == relation(all[one], all[other]));
    }
  }
}

TEST_CASE("a widow is next of kin, and free to marry") {
  Populace world;
  const PersonId wife = world.add(Sex::female, 50);
  const PersonId husband = world.add(Sex::male, 50);
  const PersonId son = world.add(Sex::male, 25, wife, husband);
  world.log.record(Marriage{{wife, husband}}, {trigger(EventId{1})});
  const EventId death = world.log.record(Death{husband});
  CHECK(next_of_kin(world.everyone, husband, world.log.today()) == wife);
  CHECK(next_of_kin(world.everyone, wife, world.log.today()) == son);
  CHECK(!world.everyone[wife].marriage);
  CHECK(world.everyone[wife].last_marriage.event == death);
}

TEST_CASE("given names follow the fashion of the birth year") {
  Populace world;
  const auto count = [&](std::string_view name, int year) {
    Dice dice = world.log.dice(Key{}, "names");
    int found = 0;
    for (int n = 0; n < 3000; ++n) {
      found += world.names.given_name(Sex::female, year, dice) == name ? 1 : 0;
    }
    return found;
  };
  CHECK(count("Minnie", 1850) > 5 * (count("Minnie", 1975) + 1));
  CHECK(count("Jennifer", 1975) > 5 * (count("Jennifer", 1850) + 1));
}

TEST_CASE("a son with his father's whole name takes the next suffix") {
  Populace world;
  PersonId father = world.add(Sex::male, 30);
  for (const std::string_view suffix : {"Jr", "III"}) {
    PersonId son;
    do {
      son = world.add(Sex::male, 0, world.add(Sex::female, 30), father);
    } while (!world.everyone[son].name.suffix);
    const Name& name = world.everyone[son].name;
    CHECK(world.symbols[name.full].ends_with(suffix));
    CHECK(name.first == world.everyone[father].name.first);
    CHECK(name.middle == world.everyone[father].name.middle);
    father = son;
  }
  CHECK(hyphenated("Topham-Lee", "Gradert") == "Topham-Gradert");
}

TEST_CASE("children take after their parents, but are not born gray") {
  Populace world;
  const Portraits portraits{world.content, world.everyone};
  const auto add = [&](Sex sex, int age, PersonId mother = {}, PersonId father = {}) {
    const PersonId person = world.add(sex, age, mother, father);
    portraits.describe(world.log, person);
    return person;
  };
  constexpr int families = 300;
  double covariance = 0;
  int same_nose = 0;
  int gray_elders = 0;
  for (int n = 0; n < families; ++n) {
    const PersonId mother = add(Sex::female, 80);
    const Person child = world.everyone[add(Sex::male, 0, mother, add(Sex::male, 80))];
    const auto is_gray = [&](const Person& person) {
      const std::string_view hair = world.symbols[person.look(Feature::hair_color)];
      return hair == "gray" || hair == "white";
    };
    REQUIRE(!is_gray(child));
    gray_elders += is_gray(world.everyone[mother]) ? 1 : 0;
    same_nose += child.look(Feature::nose_shape) == world.everyone[mother].look(Feature::nose_shape) ? 1 : 0;
    covariance += child.personality[Factor::openness] * world.everyone[mother].personality[Factor::openness] / families;
  }
  CHECK(gray_elders > families * 0.9);
  CHECK(same_nose > families * 0.42);  // By chance it would be a quarter.
  CHECK(covariance > 0.015);
}

TEST_CASE("deaths follow the life table, whenever the date is asked for") {
  Populace world;
  const LifeTables tables{world.content};
  double alive = 1;
  double expectancy = 0;
  for (const double chance : tables.chances(Sex::female, 1900)) {
    expectancy += alive * (1 - chance / 2);
    alive *= 1 - chance;
  }
  constexpr int lives = 4000;
  double mean = 0;
  for (int n = 0; n < lives; ++n) {
    const Person person{.key = Key{}.derive(n), .born = Date::of(1900)};
    const Date death = tables.death_date(world.log, person, person.born);
    REQUIRE(tables.death_date(world.log, person, death.plus_days(-1)) == death);
    mean += person.age(death) / lives;
  }
  CHECK(mean == Approx(expectancy).margin(2));
}

}  // namespace hearsay::test
