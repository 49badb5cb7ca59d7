#include "tests/social/parlour.h"
#include "tests/support/catch.h"

namespace hearsay::test {

TEST_CASE("a rude guest is warned, and then thrown out") {
  Parlour parlour{"", GENERATE(1U, 2U, 3U)};
  parlour.indoors = true;
  const PersonId host = parlour.admit({});
  const PersonId guest = parlour.admit({"boorish"});
  parlour.gather({host, guest}, guest, host, 40);

  const std::vector<OwnedEvent> offences = parlour.all("snoop");
  REQUIRE(offences.size() == 2);
  const OwnedEvent warning = parlour.all("warning").at(0);
  const OwnedEvent ejection = parlour.all("ejection").at(0);
  CHECK(warning.causes == std::vector{trigger(offences[0].id), enabler(parlour.all("visit").at(0).id)});
  CHECK(ejection.causes.at(0) == trigger(offences[1].id));
  CHECK(std::ranges::count(ejection.causes, enabler(warning.id)) == 1);
  CHECK(ejection.cells[0] == Value{host});
  CHECK(ejection.cells[1] == Value{guest});
  CHECK(parlour.all("action").back().id == ejection.id);
}

TEST_CASE("a role lends its motive and holds back the well-mannered, only while it lasts") {
  Parlour parlour;
  const PersonId host = parlour.admit({});
  const PersonId guest = parlour.admit({});
  for (const bool indoors : {false, true}) {
    parlour.indoors = indoors;
    for (int day = 0; day < 300; ++day) {
      parlour.gather({host, guest}, guest, host, 1, 10);
    }
    CHECK(parlour.all("admire").empty() == !indoors);
  }
  CHECK(parlour.all("visit").size() == 300);
  CHECK(parlour.all("snoop").size() < 12);
}

}  // namespace hearsay::test
