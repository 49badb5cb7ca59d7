#include "core/people/choice.h"

#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

using namespace people;

TEST_CASE("a race is won in proportion to weight, and a loser changes nothing") {
  constexpr int races = 6000;
  int heavy_wins = 0;
  for (int step = 0; step < races; ++step) {
    Race<int> race{Dice{1, step, Key{}, "race"}};
    race.offer(1, Key{1}, 1);
    race.offer(2, Key{2}, 3);
    heavy_wins += race.winner() == 2 ? 1 : 0;

    Race<int> wider{Dice{1, step, Key{}, "race"}};
    wider.offer(3, Key{3}, 2);
    wider.offer(2, Key{2}, 3);
    wider.offer(1, Key{1}, 1);
    REQUIRE((wider.winner() == 3 || wider.winner() == race.winner()));
  }
  CHECK(heavy_wins == Approx(races * 0.75).epsilon(0.03));
}

TEST_CASE("a choice cites only what spoke for its winner") {
  Weighing strong;
  strong.add(60, motive(EventId{1}));
  strong.add(-1, motive(EventId{2}));
  strong.add_if(100, motive(EventId{}));
  Weighing weak;
  weak.add(1, motive(EventId{3}));
  Choice<char> choice{Dice{1, 0, Key{}, "choice"}};
  choice.offer('w', Key{1}, weak);
  choice.offer('s', Key{2}, strong);

  CHECK(choice.winner() == 's');
  CHECK(choice.score() == 59);
  CHECK(std::ranges::equal(choice.reasons().view(), std::array{motive(EventId{1})}));
  CHECK(std::ranges::equal(strong.objections().view(), std::array{motive(EventId{2})}));
}

TEST_CASE("a curve is straight between its points and level beyond, and must rise") {
  const Content content{{{"pack.toml", "good = [[0, 1], [10, 3]]\nflat = 4\nbad = [[5, 1], [5, 2]]\n"}}};
  const Curve curve{content["good"]};
  CHECK(curve.at(-5) == 1);
  CHECK(curve.at(5) == 2);
  CHECK(curve.at(50) == 3);
  CHECK(Curve{content["flat"]}.at(1900) == 4);
  CHECK(contains(error_of([&] { std::ignore = Curve{content["bad"]}; }), "pack.toml:3"));
}

}  // namespace hearsay::test
