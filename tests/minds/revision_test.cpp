#include "core/minds/perception.h"
#include "core/minds/talk.h"
#include "tests/minds/village.h"
#include "tests/support/catch.h"

namespace hearsay::minds::testing {
namespace {

constexpr Entity noah = villager(1);
constexpr Entity michael = villager(2);

/// Noah hears from someone who is fairly sure.
EventId noah_hears(Village& village, Entity speaker, std::string_view length) {
  const Strength strength = strength_of_hearsay(village.wits.lore.strength(EvidenceKind::statement),
                                                trust_in(village.wits, noah, speaker), certain / 2.0);
  village.wits.evidence.claim(hair_length, village.word(length));
  return village.wits.evidence.record({EvidenceKind::statement, noah, michael, strength, {}, speaker},
                                      {evidence(EventId{1})});
}

EventId noah_looks(Village& village, FacetSet facets = hair_length) {
  Dice dice = village.dice(noah);
  return observe(village.wits, noah, {}, std::array{InView{michael, facets}}, dice);
}

}  // namespace

TEST_CASE("Noah believes in Michael's haircut only when two statements outweigh his faded evidence") {
  Village village{5};
  const Entity jim = villager(3);
  const Entity stranger = villager(4);
  const Entity wife = villager(5);
  village.regards[{noah, jim}] = 0.6;
  village.regards[{noah, wife}] = 1;

  noah_looks(village);
  village.pass_days(30);
  noah_looks(village);
  village.pass_days(7000);
  noah_hears(village, jim, "long");
  village.pass_days(1);

  SECTION("his wife's word alone is not enough") {
    noah_hears(village, wife, "short");
    CHECK(village.belief(noah, michael, hair_length) == village.word("long"));
  }
  SECTION("the stranger's word is kept as a candidate, and hers then tips it") {
    noah_hears(village, stranger, "short");
    const Model& model = *village.minds[noah].find(michael);
    CHECK(model.value(hair_length) == village.word("long"));
    REQUIRE(model.rivals().size() == 1);
    CHECK(model.rivals()[0].value == village.word("short"));

    village.pass_days(1);
    const EventId hers = noah_hears(village, wife, "short");
    CHECK(model.value(hair_length) == village.word("short"));
    CHECK(model[hair_length].evidence == hers);
    CHECK(model.rivals()[0].value == village.word("long"));
  }
}

TEST_CASE("the same two statements do not outweigh evidence that is fresh") {
  Village village{4};
  noah_looks(village);
  noah_looks(village);
  noah_hears(village, villager(3), "short");
  noah_hears(village, villager(4), "short");
  CHECK(village.belief(noah, michael, hair_length) == village.word("long"));
}

TEST_CASE("evidence loses half its strength in a half-life") {
  Village village{2, "knowledge.memory.half_life_days = 320"};
  noah_looks(village);
  const Belief& belief = *village.minds[noah].belief(michael, hair_length);
  const Date today = village.log.today();
  CHECK(village.minds.strength(belief, today) == 80);
  CHECK(village.minds.strength(belief, today.plus_days(320)) == 40);
  CHECK(village.minds.strength(belief, today.plus_days(32'000)) == 0);
}

TEST_CASE("a belief rests on what was seen, however often it is heard again") {
  Village village{3};
  noah_hears(village, villager(3), "long");
  const EventId seen = noah_looks(village);
  noah_hears(village, villager(3), "long");
  CHECK(village.minds[noah].belief(michael, hair_length)->evidence == seen);
}

TEST_CASE("the latest word on a fleeting facet is believed") {
  Village village{2};
  for (const std::uint32_t where : {7U, 7U, 7U, 8U}) {
    village.truths[michael].set(whereabouts, place(where));
    noah_looks(village, whereabouts);
  }
  CHECK(village.belief(noah, michael, whereabouts) == place(8));
  CHECK(village.minds[noah].find(michael)->rivals().empty());
}

TEST_CASE("under any evidence, a model keeps one belief a facet, and no rival is stronger than it") {
  const Fading fading{1000};
  Dice dice{1, 0, Key{}, "models"};
  Model model{michael};
  for (std::uint32_t n = 1; n < 5000; ++n) {
    const auto facet = static_cast<Facet>(dice.below(8) * 9);
    if (dice.chance(0.05)) {
      model.forget(facet);
    } else {
      model.weigh({Value::of_number(dice.between(1, 4)), EventId{n}, Tick{}, as_strength(dice.between(1, 90)), facet},
                  false, fading);
    }
    REQUIRE(model.rivals().size() <= Model::most_rivals);
    REQUIRE(std::ranges::all_of(model.beliefs(), [&](const Belief& held) { return &model[held.facet] == &held; }));
    REQUIRE(std::ranges::all_of(model.rivals(), [&](const Belief& rival) {
      return rival.value != model[rival.facet].value && rival.strength <= model[rival.facet].strength;
    }));
  }
}

}  // namespace hearsay::minds::testing
