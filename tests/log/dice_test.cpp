#include "core/log/dice.h"

#include <cmath>

#include "core/log/portable_math.h"
#include "tests/support/catch.h"

namespace hearsay::test {

TEST_CASE("a draw depends on the seed, the step, who and the purpose, and on nothing else") {
  const std::uint64_t drawn = Dice{1, 10, Key{5}, "marry"}.bits();
  CHECK(Dice{1, 10, Key{5}, "marry"}.bits() == drawn);
  CHECK(Dice{2, 10, Key{5}, "marry"}.bits() != drawn);
  CHECK(Dice{1, 11, Key{5}, "marry"}.bits() != drawn);
  CHECK(Dice{1, 10, Key{6}, "marry"}.bits() != drawn);
  CHECK(Dice{1, 10, Key{5}, "leave"}.bits() != drawn);
}

TEST_CASE("one more candidate does not reshuffle the rest") {
  Dice dice{1, 10, Key{5}, "hire"};
  const std::uint64_t alone = dice.of(Key{7}).bits();
  CHECK(dice.of(Key{8}).bits() != alone);
  CHECK(dice.bits() != alone);
  CHECK(dice.of(Key{7}).bits() == alone);
}

TEST_CASE("draws have the spread that they claim") {
  constexpr int draws = 100'000;
  double heads = 0;
  double squares = 0;
  double waits = 0;
  for (int step = 0; step < draws; ++step) {
    Dice dice{1, step, Key{1}, "spread"};
    heads += dice.chance(0.3) ? 1 : 0;
    squares += std::pow(dice.normal(0, 2), 2);
    waits += dice.exponential(5);
  }
  CHECK(std::abs(heads / draws - 0.3) < 0.01);
  CHECK(std::abs(squares / draws - 4) < 0.1);
  CHECK(std::abs(waits / draws - 5) < 0.1);
}

TEST_CASE("portable exp and log agree with libm") {
  double worst = 0;
  for (int n = -6'000; n <= 6'000; ++n) {
    const double x = n * 0.1013;
    worst = std::max({worst, std::abs(portable::exp(x) / std::exp(x) - 1), std::abs(portable::log(std::exp(x)) - x)});
  }
  CHECK(worst < 1e-9);
  CHECK(portable::decay(0, 30) == 1);
}

}  // namespace hearsay::test
