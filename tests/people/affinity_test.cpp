#include <algorithm>

#include "tests/people/world.h"
#include "tests/support/catch.h"

namespace hearsay::test {

using namespace people;

namespace {

/// Two people who have just become friends.
struct Friends : Populace {
  PersonId one = add(Sex::female, 30);
  PersonId other = add(Sex::female, 30);
  EventId meeting;

  Friends() {
    affinity.publish_rates(log);
    meeting = log.record(Interaction{one, other, {}, 40, 40, 0, 0});
    affinity.settle(log, one, other, meeting);
  }
  [[nodiscard]] bool cites(std::string_view kind, Cause cause) const {
    return std::ranges::count(last_of(kind).causes, cause) == 1;
  }
};

}  // namespace

TEST_CASE_METHOD(Friends, "a friendship is one person's, and begins by an event") {
  CHECK(cites("friendship", trigger(meeting)));
  CHECK(everyone.ties.find(one, other)->is_friend());
  CHECK(!everyone.ties.find(other, one)->is_friend());
}

TEST_CASE_METHOD(Friends, "time apart halves a feeling, and ends a friendship by an event") {
  pass_years(everyone.ties.fading().charge_days / 365);
  CHECK(everyone.ties.feelings(one, other, log.today()).charge == 20);
  pass_years(20);
  affinity.reflect(log, one, 1);
  REQUIRE(count("drifting_apart") == 1);
  CHECK(cites("drifting_apart", enabler(last_of("friendship").id)));
}

TEST_CASE_METHOD(Friends, "a grievance sours a friendship, and the enmity cites it") {
  const EventId grievance = affinity.aggrieve(log, one, other, "slander", 200, {trigger(meeting)});
  REQUIRE(count("falling_out") == 1);
  REQUIRE(count("enmity") == 1);
  CHECK(cites("falling_out", trigger(grievance)));
  CHECK(cites("enmity", trigger(grievance)));
  CHECK(everyone.ties.find(one, other)->is_enemy());
}

TEST_CASE_METHOD(Friends, "feelings end with a death") {
  log.record(Death{other});
  CHECK(everyone.ties.of(one).empty());
}

TEST_CASE("there is no spark for a child or for kin, but there may be once both are grown") {
  Populace world;
  const PersonId mother = world.add(Sex::female, 45);
  const PersonId father = world.add(Sex::male, 45);
  const PersonId son = world.add(Sex::male, 17, mother, father);
  std::vector<PersonId> sisters;
  std::vector<PersonId> schoolmates;
  for (int n = 0; n < 20; ++n) {
    sisters.push_back(world.add(Sex::female, 17, mother, father));
    schoolmates.push_back(world.add(Sex::female, 17));
  }
  const auto sparks = [&](PersonId girl) {
    return world.affinity.leaning(world.everyone[girl], world.everyone[son], nullptr, world.log.today()).spark != 0;
  };
  CHECK(std::ranges::none_of(schoolmates, sparks));
  world.pass_years(3);
  CHECK(std::ranges::any_of(schoolmates, sparks));
  CHECK(std::ranges::none_of(sisters, sparks));
}

TEST_CASE("a wide circle forgets old acquaintances, but not friends") {
  Friends world;
  const auto meet_many = [&] {
    for (int n = 0; n < 100; ++n) {
      world.log.record(Interaction{world.one, world.add(Sex::male, 30), {}, 1, 1, 0, 0});
    }
  };
  meet_many();
  world.pass_years(30);
  meet_many();
  CHECK(world.everyone.ties.of(world.one).size() == 101);
  CHECK(world.everyone.ties.find(world.one, world.other)->is_friend());
}

}  // namespace hearsay::test
