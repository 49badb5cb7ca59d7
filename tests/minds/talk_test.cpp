#include "core/minds/talk.h"

#include "core/minds/memory.h"
#include "core/minds/perception.h"
#include "tests/minds/village.h"
#include "tests/support/catch.h"

namespace hearsay::minds::testing {
namespace {

/// Everyone sees someone, talks to someone and tends their memory, every ten days.
void live_in(Village& village, int timesteps) {
  for (int step = 0; step < timesteps; ++step) {
    village.pass_days(10);
    for (const Entity person : village.everyone) {
      Dice dice = village.dice(person);
      tend_memory(village.wits, person);
      if (const Entity other = village.anyone(dice); other != person) {
        observe(village.wits, person, {}, std::array{InView{other, looks | home}}, dice);
        talk(village.wits, {person, other, {}, {}, village.everyone}, dice);
      }
    }
  }
}

std::string snapshot_of(const Minds& minds) {
  SnapshotWriter out;
  minds.save(out);
  return out.take();
}

/// The liar has seen the victim once, and hates them.
struct Slander {
  static constexpr Entity liar = villager(1);
  static constexpr Entity victim = villager(2);
  static constexpr Entity dupe = villager(3);

  Village village{3, "knowledge.talk = { lie = 1, topics = 0 }"};
  EventId quarrel = village.act("mocks", victim, liar, {});

  Slander() {
    village.pretexts[liar] = {victim, village.word("spite").text(), quarrel};
    see(liar);
    see(dupe, liar);
  }
  void see(Entity observer, Entity subject = victim) {
    Dice dice = village.dice(observer);
    observe(village.wits, observer, {}, std::array{InView{subject, looks}}, dice);
  }
  void lie() {
    Dice dice = village.dice(liar);
    talk(village.wits, {liar, dupe}, dice);
  }
};

}  // namespace

TEST_CASE_METHOD(Slander, "a lie cites its motive, and costs the liar when it is found out") {
  lie();
  REQUIRE(village.all("lie").size() == 1);
  CHECK(village.all("lie")[0].causes == std::vector{motive(quarrel)});
  CHECK(village.belief(dupe, victim, scar) == village.word("yes"));
  const double trust = trust_in(village.wits, dupe, liar);

  SECTION("soon after") {
    see(dupe);
    CHECK(village.all("lie_exposed").size() == 1);
    CHECK(trust_in(village.wits, dupe, liar) < trust / 2);
    see(dupe);
    CHECK(village.all("lie_exposed").size() == 1);
  }
  SECTION("but not so long after that it might once have been true") {
    village.pass_days(2000);
    see(dupe);
    CHECK(village.belief(dupe, victim, scar) == village.word("no"));
    CHECK(village.all("lie_exposed").empty());
  }
}

TEST_CASE_METHOD(Slander, "a liar who keeps telling a lie comes to believe it, and then it is no lie") {
  for (int telling = 0; telling < 10; ++telling) {
    lie();
  }
  CHECK(village.belief(liar, victim, scar) == village.word("yes"));
  CHECK(village.all("lie").size() == 4);
}

TEST_CASE("memories bend only along the mutation graph") {
  Village village{8,
                  "knowledge.memory = { days_between_lapses = 10, lapses = { transference = 0, confabulation = 0 } }"};
  live_in(village, 60);
  std::set<std::string_view> colors;
  for (const OwnedEvent& event : village.all("mutation")) {
    const Event view = event.view();
    const EvidenceView mutation{EvidenceKind::mutation, view};
    CHECK(mutation.sources().size() == 1);
    if (mutation.facets()[0] == village.word("hair_color")) {
      colors.insert(village.symbols()[mutation.values()[0].text()]);
    }
  }
  CHECK(colors == std::set<std::string_view>{"black", "red"});
}

TEST_CASE("a mind holds only so many models, however many people it meets") {
  Village village{40, "knowledge.memory.models = 8"};
  live_in(village, 30);
  for (const Entity person : village.everyone) {
    CHECK(village.minds[person].models().size() <= 9);
    CHECK(village.minds[person].find(person) != nullptr);
  }
}

TEST_CASE("minds come back from a snapshot as they were") {
  Village village{10};
  live_in(village, 30);
  const std::string bytes = snapshot_of(village.minds);
  Minds loaded;
  SnapshotReader in{bytes};
  loaded.load(in);
  CHECK(snapshot_of(loaded) == bytes);
  CHECK(loaded.follows(village.wits.lore.laws));
  CHECK(loaded[villager(1)].belief(villager(2), home)->value == village.belief(villager(1), villager(2), home));
}

TEST_CASE("spells of belief agree with the minds at every moment, and end with death") {
  Village village{6, "knowledge.memory.days_between_lapses = 10"};
  live_in(village, 30);
  const EventId death = village.act("death", villager(6), {}, {});
  village.everyone.pop_back();
  live_in(village, 5);

  const auto holding = [](const SpellTable& table, EventId moment) {
    std::multiset<std::vector<std::uint64_t>> rows;
    for (std::size_t row = 0; row < table.spells.size(); ++row) {
      if (table.spells[row].holds_after(moment)) {
        const std::span<const Value> cells = table.arguments(row);
        rows.insert({cells[0].bits(), cells[1].bits(), cells[2].bits(), cells[3].bits()});
      }
    }
    return rows;
  };
  const SpellTable always = village.spells("believes");
  const SpellTable convictions = village.spells("conviction");
  for (EventId moment{3}; moment <= village.log.last(); moment.number += 37) {
    REQUIRE(holding(always, moment) == holding(village.spells("believes", {}, moment, moment), moment));
    REQUIRE(holding(always, moment) == holding(convictions, moment));
  }

  const SpellTable of_the_dead = village.spells("believes", {villager(6), {}, {}, {}});
  CHECK_FALSE(holding(of_the_dead, death.previous()).empty());
  CHECK(holding(of_the_dead, death).empty());
}

TEST_CASE("to believe where someone lives is to believe who lives there") {
  Village village{2};
  const SpellTable residents = village.spells("believes", {{}, place(2), village.word("residents"), {}});
  REQUIRE(residents.spells.size() == 1);
  CHECK(residents.arguments(0)[3] == villager(2));
}

}  // namespace hearsay::minds::testing
