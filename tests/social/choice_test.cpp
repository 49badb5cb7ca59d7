#include <algorithm>
#include <map>

#include "tests/social/parlour.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

/// The actor approaches the target once on each of many days.
void meet_often(Parlour& parlour, PersonId actor, PersonId target, int days, int days_apart = 100) {
  for (int day = 0; day < days; ++day) {
    parlour.gather({actor, target}, actor, target, 1, days_apart);
  }
}

Inspection inspect_next(Parlour& parlour, PersonId actor, PersonId target, int days_on,
                        std::optional<std::vector<std::string>> traits = {}) {
  Inspection inspection{parlour.log.last().next(), std::move(traits)};
  parlour.society.watch(inspection);
  parlour.gather({actor, target}, actor, target, 1, days_on);
  parlour.society.watched = nullptr;
  return inspection;
}

double chance_of(const Deliberation& deliberation, std::string_view action) {
  double chance = 0;
  for (const Prospect& prospect : deliberation.prospects) {
    chance += prospect.action == action ? prospect.chance : 0;
  }
  return chance;
}

}  // namespace

TEST_CASE("traits follow the Big Five, never conflict, and are added to at adulthood") {
  Parlour parlour{"social = { childhood_traits = 1, fewest_traits = 1 }"};
  std::vector<PersonId> children;
  for (int n = 0; n < 200; ++n) {
    children.push_back(parlour.admit_unformed(n % 2 == 0 ? 80 : -80, 10));
  }
  const auto has = [&](PersonId person, const char* trait) {
    return social::has_trait(parlour.characters[person].traits, parlour.symbols.intern(trait));
  };
  parlour.gather(children, {}, {}, 0);
  CHECK(std::ranges::none_of(children, [&](PersonId child) { return has(child, "amorous"); }));
  CHECK(std::ranges::count_if(
            children, [&](PersonId child) { return has(child, child.number % 2 == 1 ? "witty" : "dour"); }) > 160);

  const social::Characters young = parlour.characters;
  parlour.gather(children, {}, {}, 0, 9 * 365);
  CHECK(std::ranges::any_of(children, [&](PersonId adult) { return has(adult, "amorous"); }));
  for (const PersonId adult : children) {
    CHECK(parlour.characters[adult].traits[0] == young[adult].traits[0]);
    CHECK_FALSE((has(adult, "witty") && has(adult, "dour")));
  }
}

TEST_CASE("actions come as often as the inspector says that they should") {
  constexpr int days = 4000;
  Parlour parlour;
  const PersonId wit = parlour.admit({"witty"});
  const PersonId other = parlour.admit({});
  const Inspection inspection = inspect_next(parlour, wit, other, 10, std::vector<std::string>{"dour"});
  meet_often(parlour, wit, other, days, 10);
  for (const char* action : {"chat", "joke", "eat"}) {
    CAPTURE(action);
    CHECK(static_cast<double>(parlour.all(action).size()) / days ==
          Approx(chance_of(*inspection.actual, action)).margin(0.025));
  }
  CHECK(chance_of(*inspection.imagined, "joke") < chance_of(*inspection.actual, "joke") - 0.2);
  CHECK(std::ranges::find(inspection.actual->prospects, true, &Prospect::taken)->action ==
        parlour.kind_of(inspection.event));
}

TEST_CASE("a pressing need of a lower tier comes before a trait, until it is satisfied") {
  Parlour parlour{"needs.hunger.by_day = 1"};
  const PersonId wit = parlour.admit({"witty"});
  const PersonId other = parlour.admit({});
  CHECK(chance_of(*inspect_next(parlour, wit, other, 100).actual, "eat") > 0.9);
  REQUIRE(parlour.all("eat").size() == 1);
  const double next_timestep = chance_of(*inspect_next(parlour, wit, other, 0).actual, "eat");
  CHECK(next_timestep < 0.4);
  CHECK(chance_of(*inspect_next(parlour, wit, other, 100).actual, "eat") > 0.9);
}

TEST_CASE("a bad mood raises the temperature, and wears off") {
  Parlour parlour{"traits.witty.strength = 200"};
  const PersonId wit = parlour.admit({"witty"});
  const PersonId dour = parlour.admit({"dour"});
  const Deliberation before = *inspect_next(parlour, wit, dour, 100).actual;
  const Deliberation after = *inspect_next(parlour, wit, dour, 0).actual;
  CHECK(after.mood == before.mood - 90);
  CHECK(after.temperature > before.temperature);
  CHECK(inspect_next(parlour, wit, dour, 100).actual->mood == before.mood);
}

TEST_CASE("the most specific response wins, unless another has priority") {
  const auto outcome = [](const std::string& pack, const std::vector<std::string>& actors, const std::string& targets) {
    Parlour parlour{pack};
    const PersonId actor = parlour.admit(actors);
    meet_often(parlour, actor, parlour.admit({targets}), 30);
    return parlour.text_of(parlour.all("joke").at(0), "outcome");
  };
  CHECK(outcome("", {"witty"}, "sharp") == "amused");
  CHECK(outcome("", {"witty"}, "dour") == "unamused");
  CHECK(outcome("", {"witty", "amorous"}, "dour") == "amused");
  CHECK(outcome("responses.frown.priority = 1", {"witty", "amorous"}, "dour") == "unamused");
}

TEST_CASE("witnesses learn the trait that a rule or a motive turned on, once") {
  Parlour parlour{"social = { notice = 1, notice_routine = 1 }"};
  const PersonId actor = parlour.admit({"witty", "sharp"});
  const PersonId target = parlour.admit({"dour", "amorous"});
  const PersonId onlooker = parlour.admit({});
  for (int day = 0; day < 40; ++day) {
    parlour.gather({actor, target, onlooker}, actor, target, 1);
  }
  const auto how = [&](PersonId observer, PersonId subject, const char* trait) {
    return parlour.characters[observer].impression_of(subject, parlour.symbols.intern(trait));
  };
  REQUIRE(how(actor, target, "dour"));
  CHECK(parlour.kind_of(parlour.events[how(actor, target, "dour").index()].causes.at(0).event) == "joke");
  CHECK(how(onlooker, actor, "sharp"));
  CHECK_FALSE(how(actor, target, "amorous"));
  CHECK(parlour.all("impression").size() == 3);
}

TEST_CASE("a revenge cites the wrong as its motive") {
  Parlour parlour{"traits.sharp.strength = 200"};
  const PersonId offender = parlour.admit({"sharp"});
  const PersonId victim = parlour.admit({});
  meet_often(parlour, offender, victim, 1);
  meet_often(parlour, victim, offender, 1);
  const std::vector<OwnedEvent> insults = parlour.all("insult");
  REQUIRE(insults.size() == 2);
  CHECK(parlour.text_of(insults[1], "motive") == "revenge");
  CHECK(insults[1].causes == std::vector{motive(insults[0].id), motive(parlour.all("grievance").at(0).id)});
}

TEST_CASE("an exchange of replies is a chain of triggers, and ends") {
  Parlour parlour{"traits.sharp.strength = 200\noutcomes.offended.reply = 'sharp'"};
  const PersonId actor = parlour.admit({"sharp"});
  meet_often(parlour, actor, parlour.admit({}), 1);
  const std::vector<OwnedEvent> insults = parlour.all("insult");
  REQUIRE(insults.size() == 6);
  CHECK(insults[5].causes.at(0) == trigger(insults[4].id));
}

TEST_CASE("no content makes romance with a minor or between kin") {
  Parlour parlour;
  const PersonId actor = parlour.admit({"amorous"}, 40, people::Sex::female);
  meet_often(parlour, actor, parlour.admit({}, 14), 50, 10);
  meet_often(parlour, actor, parlour.admit({}, 20, people::Sex::male, actor), 50, 10);
  CHECK(parlour.all("flirt").empty());
  meet_often(parlour, actor, parlour.admit({}), 50, 10);
  CHECK_FALSE(parlour.all("flirt").empty());
}

TEST_CASE("a meeting that leaves no mark, or a forbidden action, gives way to something else") {
  Parlour parlour;
  const PersonId actor = parlour.admit({"sharp"});
  const PersonId target = parlour.admit({});
  parlour.leaves_mark = GENERATE(false, true);
  if (parlour.leaves_mark) {
    parlour.log.forbid({parlour.catalog.find_kind("insult"), {actor, target}});
  }
  meet_often(parlour, actor, target, 50);
  CHECK(parlour.all("insult").empty());
  CHECK(parlour.all("action").size() == 50);
}

}  // namespace hearsay::test
