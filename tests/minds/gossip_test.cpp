#include "core/minds/gossip.h"

#include "tests/minds/village.h"
#include "tests/support/catch.h"

namespace hearsay::minds::testing {
namespace {

constexpr Entity john = villager(1);
constexpr Entity tom = villager(2);
constexpr Entity dick = villager(3);
constexpr Entity gus = villager(4);
constexpr Entity mary = villager(5);
constexpr Entity jane = villager(6);
constexpr Entity bar = place(1);

std::vector<EventId> steps_in(const List<EventId>& tale) { return {tale.members().begin(), tale.members().end()}; }

/// Records the fight among the other doings of the bar, and gives the events of its tale.
std::vector<EventId> bar_fight(Village& village) {
  const EventId old_quarrel = village.act("mocks", tom, john, bar);
  village.pass_days(1);
  std::vector<EventId> tale{village.act("leaves_home", tom, {}, place(2))};
  const auto and_so = [&](std::string_view deed, Entity actor, Entity target) {
    tale.push_back(village.act(deed, actor, target, bar, {trigger(tale.back()), motive(old_quarrel)}));
  };
  and_so("enters", tom, {});
  village.act("beats_at_poker", john, dick, bar);
  village.act("orders", gus, {}, bar);
  and_so("orders", tom, {});
  and_so("mocks", john, tom);
  and_so("ignores", tom, john);
  and_so("confronts", john, tom);
  village.act("moves_away", gus, {}, bar, {trigger(tale.back())});
  and_so("shoves", tom, john);
  and_so("punches", john, tom);
  and_so("hits_with_bottle", tom, john);
  and_so("shoots", john, tom);
  village.bystanders = {dick, gus};
  tale.erase(tale.begin());
  return tale;
}

/// Gives the speaker many chances, and gives what they then told.
std::vector<Gossip> chat(Village& village, Entity speaker, const std::vector<Entity>& company) {
  const EventId before = village.log.last();
  for (int day = 0; day < 50; ++day) {
    village.pass_days(1);
    gossip(village.wits, speaker, company, bar);
  }
  std::vector<Gossip> told;
  for (const OwnedEvent& event : village.all("gossip")) {
    if (event.id > before) {
      told.push_back(decode<Gossip>(event.view(), village.symbols()));
    }
  }
  return told;
}

}  // namespace

TEST_CASE("the bar fight yields its tale, without the poker game, Gus, or what happened elsewhere or before") {
  Village village{6};
  std::vector<EventId> tale = bar_fight(village);
  const EventId shot = tale.back();
  REQUIRE(tale.size() == 9);
  SECTION("up to the shot") {}
  SECTION("and what came of it") {
    tale.push_back(village.act("screams", jane, {}, bar, {trigger(shot)}));
    village.act("orders", gus, {}, bar);
    tale.push_back(village.act("death", tom, {}, bar, {trigger(shot)}));
  }
  village.publish();

  REQUIRE(village.all("witnessing").size() == 1);
  const auto witnessing = decode<Witnessing>(village.all("witnessing")[0].view(), village.symbols());
  CHECK(witnessing.event == shot);
  CHECK(steps_in(witnessing.tale) == tale);
  CHECK(village.minds.news().story(shot, village.log.today())->is_known_to(gus));
  CHECK_FALSE(village.minds.news().story(shot, village.log.today())->is_known_to(mary));
}

TEST_CASE("a tale is told once to each who has not heard it, the discreet first, and never to its own actors") {
  Village village{6, "gossip = { partial = 0, twisted = 0 }"};
  const std::vector<EventId> tale = bar_fight(village);
  village.publish();
  village.temperaments[gus].loquacity = 1;
  village.temperaments[mary].loquacity = 0.9;
  village.temperaments[jane].loquacity = 0.1;

  CHECK(chat(village, mary, {mary, jane}).empty());
  CHECK(chat(village, gus, {gus, john, tom, dick}).empty());
  const std::vector<Gossip> told = chat(village, gus, {gus, mary, jane});
  REQUIRE(told.size() == 2);
  CHECK(told[0].listener == jane);
  CHECK(told[1].listener == mary);
  CHECK(steps_in(told[0].tale) == tale);
  CHECK(told[0].source == village.all("witnessing")[0].id);
  CHECK(told[0].trust > 0);
  CHECK(village.spells("knows", {jane, {}}).spells.size() == tale.size());
}

TEST_CASE("whoever hears part of a tale can pass on only that part") {
  Village village{6, "gossip = { partial = 1, twisted = 0 }"};
  const EventId shot = bar_fight(village).back();
  village.publish();
  CHECK(chat(village, gus, {gus, mary}).at(0).slant == Slant::partial);
  const Gossip second_hand = chat(village, mary, {mary, jane}).at(0);
  CHECK(steps_in(second_hand.tale) == std::vector{shot});
  CHECK(second_hand.slant == Slant::faithful);
}

TEST_CASE("a twisted tale blames someone whom the teller dislikes, and is passed on in good faith") {
  Village village{6, "gossip = { partial = 0, twisted = 1 }"};
  const EventId shot = bar_fight(village).back();
  village.publish();
  for (const Entity other : village.everyone) {
    village.regards[{gus, other}] = other == dick ? -0.9 : 0.2;
  }
  CHECK(chat(village, gus, {gus, mary}).at(0).slant == Slant::twisted);
  CHECK(chat(village, mary, {mary, jane}).at(0).blamed == dick);
  CHECK(village.spells("misattributes", {jane, shot, john, dick}).spells.size() == 1);
}

TEST_CASE("a secret is confided only to a friend, who may betray it") {
  Village village{6, "gossip = { confide = 1, betray = 1 }"};
  village.act("affair", john, mary, bar);
  village.publish();
  CHECK(chat(village, mary, {mary, jane}).empty());

  village.regards[{mary, jane}] = 0.9;
  CHECK(chat(village, mary, {mary, jane}).at(0).in_confidence);
  SECTION("if dishonest") { CHECK_FALSE(chat(village, jane, {jane, gus}).at(0).in_confidence); }
  SECTION("but not if honest") {
    village.temperaments[jane].honesty = 1;
    CHECK(chat(village, jane, {jane, gus}).empty());
  }
}

TEST_CASE("a headline list keeps the juiciest, and stale news is dropped") {
  Village village{6};
  village.bystanders = {gus};
  const EventId shot = village.act("shoots", john, tom, bar);
  for (int n = 0; n < 20; ++n) {
    village.act("punches", dick, tom, bar);
  }
  village.publish();
  REQUIRE(village.minds.news().headlines(gus).size() == News::most_headlines);
  CHECK(village.minds.news().headlines(gus)[0].event == shot);

  village.pass_days(500);
  CHECK(chat(village, gus, {gus, mary}).empty());
}

}  // namespace hearsay::minds::testing
