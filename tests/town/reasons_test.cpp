#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/scratch.h"
#include "tests/town/audit.h"
#include "tests/town/trials.h"

namespace hearsay::test {
namespace {

/// One town of fifty years, which these tests share and only read. Divorce is easy there, so that it has some.
const History& young_town() {
  static const Scratch scratch;
  static const History history = simulate(scratch / "town", town_trial(5, "1890", {"wedlock.divorce_stigma=4"}));
  return history;
}

std::vector<OwnedEvent> all_of_kind(const History& history, std::string_view kind) {
  std::vector<OwnedEvent> events;
  history.scan({.kinds = std::vector{history.catalog().find_kind(kind)}}, [&](const Event& event) {
    events.emplace_back(event);
    return true;
  });
  return events;
}

template <EventStruct Struct>
Struct read_as(const OwnedEvent& event) {
  return decode<Struct>(event.view(), young_town().symbols());
}

/// The event's cause in that role and of that kind, which it must have.
OwnedEvent cause_of(const OwnedEvent& event, Role role, std::string_view kind) {
  for (const Cause cause : event.causes) {
    if (OwnedEvent found = young_town().event(cause.event);
        cause.role == role && young_town().catalog()[found.kind].name == kind) {
      return found;
    }
  }
  FAIL("event " << event.id.number << " cites no " << kind << " as its " << name_of(role));
  return {};
}

}  // namespace

TEST_CASE("a business that is beaten cites the custom that it lost, and that cites the rival's founding") {
  int beaten = 0;
  for (const OwnedEvent& event : all_of_kind(young_town(), "closure")) {
    const auto closure = read_as<town::Closure>(event);
    if (young_town().symbols()[closure.reason] == "competition") {
      const OwnedEvent blow = cause_of(event, Role::trigger, "setback");
      const auto setback = read_as<town::Setback>(blow);
      CHECK(setback.business == closure.business);
      CHECK(read_as<town::Founding>(cause_of(blow, Role::trigger, "founding")).business == setback.rival);
      ++beaten;
    }
  }
  CHECK(beaten > 0);
}

TEST_CASE("a wedding follows from that couple's engagement, and that from their courtship") {
  int weddings = 0;
  for (const OwnedEvent& event : all_of_kind(young_town(), "marriage")) {
    if (const auto marriage = read_as<people::Marriage>(event); !marriage.manner) {
      const auto courtship = read_as<people::Courtship>(
          cause_of(cause_of(event, Role::trigger, "engagement"), Role::enabler, "courtship"));
      CHECK(std::minmax({courtship.person, courtship.other}) ==
            std::minmax({marriage.spouses[0], marriage.spouses[1]}));
      ++weddings;
    }
  }
  CHECK(weddings > 10);
  CHECK(!all_of_kind(young_town(), "breakup").empty());
}

TEST_CASE("some hires cite the birth that made the winner the employer's child") {
  const std::vector<OwnedEvent> hires = all_of_kind(young_town(), "hire");
  CHECK(std::ranges::any_of(hires, [](const OwnedEvent& event) {
    return std::ranges::any_of(event.causes, [&](Cause cause) {
      const OwnedEvent cited = young_town().event(cause.event);
      return cause.role == Role::motive && cited.kind == young_town().catalog().find_kind("birth") &&
             read_as<people::Birth>(cited).father == read_as<town::Hire>(event).employer;
    });
  }));
}

TEST_CASE("a fork that prevents a life decision never takes it, and stays sound") {
  const std::string kind =
      GENERATE("marriage", "birth", "hire", "closure", "succession", "death", "departure", "divorce");
  CAPTURE(kind);
  const std::vector<OwnedEvent> decisions = all_of_kind(young_town(), kind);
  REQUIRE(!decisions.empty());
  const OwnedEvent& prevented = decisions[decisions.size() / 2];

  const Scratch scratch;
  Simulation::fork(young_town(), scratch / "fork", town::town_setting(), {.point = prevented.id}).run();
  const History fork = History::open(scratch / "fork");
  const Ban ban = ban_of(young_town().catalog(), prevented.view());
  for (const OwnedEvent& event : all_of_kind(fork, kind)) {
    CHECK((event.time < prevented.time || ban_of(fork.catalog(), event.view()).parties != ban.parties));
  }
  const std::vector<std::string> faults = audit(fork).faults;
  CAPTURE(faults);
  CHECK(faults.empty());
}

}  // namespace hearsay::test
