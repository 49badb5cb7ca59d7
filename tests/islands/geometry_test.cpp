#include "core/islands/geometry.h"

#include "tests/support/catch.h"

namespace hearsay::islands {

TEST_CASE("a ship that has sailed off the chart for millennia is far away, and can head back") {
  constexpr Point far{0, 300'000'000};
  CHECK(distance(far, {}) == 288'000'000);
  CHECK(heading_toward(far, {}) == Heading::north);
}

}  // namespace hearsay::islands
