#include "query/curate/why.h"

#include <set>

#include "tests/curate/family.h"
#include "tests/support/catch.h"
#include "tests/support/hive.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {
namespace {

using curate::Direction;
using curate::Reason;

std::vector<EventId> events_shaped(const Reason& reason, Reason::Shape shape) {
  std::vector<EventId> events = reason.shape == shape ? reason.events : std::vector<EventId>{};
  for (const Reason& beneath : reason.reasons) {
    const std::vector<EventId> more = events_shaped(beneath, shape);
    events.insert(events.end(), more.begin(), more.end());
  }
  return events;
}

Reason explanation(const Family& family, const std::string& label, const curate::Question& question = {}) {
  return curate::explain(family.reader(), std::array{family.event(label)}, question).at(0);
}

/// What is within reach, found the slow and obvious way.
std::vector<EventId> naively_within(std::span<const OwnedEvent> log, EventId root, Direction direction, int depth) {
  std::set<EventId> found{root};
  for (std::set<EventId> before; depth-- > 0 && before != found;) {
    before = found;
    for (const OwnedEvent& event : log) {
      for (const Cause cause : event.causes) {
        if (before.contains(direction == Direction::causes ? event.id : cause.event)) {
          found.insert({event.id, cause.event});
        }
      }
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace

TEST_CASE("one pass along the log reaches what a plain search does") {
  const Scratch scratch;
  const History history = simulate(scratch / "hive", {hive_setting(), "2000-01-20", {}, 3, 50});
  std::vector<OwnedEvent> log;
  history.scan({}, [&](const Event& event) { return log.emplace_back(event).id != end_of_time; });
  const Direction direction = GENERATE(Direction::causes, Direction::effects);
  for (EventId root{1}; root <= history.last_event(); root.number += 37) {
    for (const std::uint8_t depth : std::array<std::uint8_t, 3>{0, 1, 4}) {
      REQUIRE(curate::events_within(history, {&root, 1}, {direction, depth}) ==
              naively_within(log, root, direction, depth));
    }
    REQUIRE(curate::events_within(history, {&root, 1}, {direction}) == naively_within(log, root, direction, 1000));
  }
}

TEST_CASE("a shared ancestor is worded once, on its shortest path") {
  const Family family;
  const Reason closure = explanation(family, "closure");
  CHECK(std::ranges::count(events_shaped(closure, Reason::Shape::event), family.event("founding")) == 1);
  CHECK(events_shaped(closure, Reason::Shape::repeat) == std::vector{family.event("founding")});
  CHECK(closure.reasons.at(0).events[0] == family.event("founding"));
  CHECK(closure.reasons.at(0).roles == std::vector{Role::enabler});
  CHECK_FALSE(closure.lacks_trigger);
  CHECK(closure.reasons.at(2).lacks_trigger);
}

TEST_CASE("small events collapse, and can be expanded") {
  const Family family;
  const Reason divorce = explanation(family, "divorce");
  CHECK(events_shaped(divorce, Reason::Shape::run).size() == 8);
  CHECK(events_shaped(divorce, Reason::Shape::group).size() == 6);
  const Reason expanded = explanation(family, "divorce", {.depth = 20, .expand = true});
  std::vector<EventId> shown = events_shaped(expanded, Reason::Shape::event);
  std::ranges::sort(shown);
  CHECK(shown == curate::events_within(family.history(), std::array{family.event("divorce")}, {}));
}

TEST_CASE("a tree that is cut short counts what it left out") {
  const Family family;
  CHECK(explanation(family, "closure", {.depth = 1}).reasons.at(1).left_out == 3);
  const Reason effects = explanation(family, "Ben dies", {Direction::effects, 1});
  CHECK(effects.reasons.at(0).events[0] == family.event("succession"));
  CHECK(effects.reasons.at(0).left_out == 1);
}

TEST_CASE("one claim is followed alone, back to where it began") {
  const Family family;
  const auto chain = curate::trace_claim(family.history(), family.event("repeated"), "hair color");
  REQUIRE(chain.size() == 3);
  CHECK(chain[2].id == family.event("lie"));
  CHECK(family.reader().narrator().sentence(chain[1].view()) == "Eli Roth said that Gwen Park's hair color was green.");
  CHECK(curate::trace_claim(family.history(), family.event("repeated"), "home").back().id == family.event("said"));
  CHECK(contains(error_of([&] { curate::trace_claim(family.history(), family.event("said"), "hom"); }), "'home'"));
  CHECK(contains(error_of([&] { curate::trace_claim(family.history(), family.event("fire"), "home"); }),
                 "makes no claims"));
}

}  // namespace hearsay::test
