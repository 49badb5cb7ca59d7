#include <algorithm>

#include "query/curate/export.h"
#include "tests/islands/audit.h"
#include "tests/islands/worlds.h"
#include "tests/support/catch.h"

namespace hearsay::test {
namespace {

void check_audit(const History& history) {
  const std::vector<std::string> faults = audit_islands(history);
  CAPTURE(faults);
  CHECK(faults.empty());
}

}  // namespace

TEST_CASE("the islands replay, resume and fork to the same digest") {
  Trial trial = eventful_islands("110");
  trial.segment_events = 4'096;
  check_determinism(trial, {"0", "37", "81"});
}

TEST_CASE("nobody is in two places, or knows what could not have reached them") {
  check_audit(SharedIslands::get().history);
}

TEST_CASE("the audit holds in other worlds", "[long]") {
  for (std::uint64_t seed = 2; seed <= 6; ++seed) {
    CAPTURE(seed);
    const Scratch scratch;
    check_audit(simulate(scratch / "world", eventful_islands("220", seed)));
  }
}

TEST_CASE("a prevented decision is not taken, and the world stays sound") {
  const History& parent = SharedIslands::get().history;
  for (const char* kind : {"marriage", "killing", "voyage_call", "enlistment", "landing", "founding", "trek", "mutiny",
                           "marooning", "shipwreck", "vow", "death", "language_split"}) {
    CAPTURE(kind);
    const std::vector<OwnedEvent> events = events_of_kind(parent, kind);
    REQUIRE(!events.empty());
    const OwnedEvent& prevented = events[std::min<std::size_t>(1, events.size() - 1)];
    const Scratch scratch;
    Simulation::fork(parent, scratch / "fork", islands::setting(), {prevented.id},
                     {.last_step = prevented.time.step + 6})
        .run();
    const History fork = History::open(scratch / "fork");
    const Ban ban = ban_of(parent.catalog(), prevented.view());
    for (const OwnedEvent& event : events_of_kind(fork, kind)) {
      const bool is_same = std::ranges::is_permutation(ban_of(fork.catalog(), event.view()).parties, ban.parties);
      CHECK(!(is_same && event.time >= prevented.time));
    }
    check_audit(fork);
  }
}

TEST_CASE("a world in which everyone dies ends there") {
  const Scratch scratch;
  Trial trial = eventful_islands("400");
  trial.overlays.push_back(setting_as_file("life.conception_by_age=0"));
  const History history = simulate(scratch / "world", trial);
  CHECK(history.head().complete);
  CHECK(history.time_of(history.last_event()).step < 110);
  CHECK(events_of_kind(history, "death").size() == events_of_kind(history, "arrival").size());
  CHECK(events_of_kind(history, "language_death").size() == 1 + events_of_kind(history, "language_split").size());
}

TEST_CASE("a world that outgrows its limit is stopped") {
  const Scratch scratch;
  Trial trial = eventful_islands("400");
  trial.overlays.push_back(setting_as_file("population.most=150"));
  CHECK(contains(error_of([&] { simulate(scratch / "world", trial); }), "passed the limit of 150"));
}

TEST_CASE("a gravestone loses letters and never gains one") {
  const History& history = SharedIslands::get().history;
  const OwnedEvent burial = events_of_kind(history, "burial").front();
  std::string before{history.symbols()[value_in(history, burial.view(), "inscription").text()]};
  for (const OwnedEvent& wear : events_of_kind(history, "weathering")) {
    if (value_in(history, wear.view(), "artifact") == value_in(history, burial.view(), "artifact")) {
      const std::string_view after = history.symbols()[value_in(history, wear.view(), "inscription").text()];
      CHECK(std::ranges::equal(before, after, [](char was, char is) { return is == was || is == '~'; }));
      before = after;
    }
  }
  CHECK(before.find_first_not_of("~ ") == std::string::npos);
}

TEST_CASE("the encyclopedia has people, ships, settlements and languages, a map and the language tree") {
  const Scratch scratch;
  const History history = simulate(scratch / "world", eventful_islands("60"));
  const Facts facts{history, &islands::setting()};
  curate::export_encyclopedia(curate::Reader{facts}, scratch / "site");
  std::string pages;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch / "site"}) {
    pages += entry.path().lexically_relative(scratch / "site").string() + " ";
  }
  for (const char* part : {"person", "ship", "settlement", "language", "languages-tree"}) {
    CAPTURE(part);
    CHECK(contains(pages, part));
  }
  CHECK(contains(read_file(scratch / "site" / "index.html"), "<svg"));
  CHECK(contains(read_file(scratch / "site" / "languages-tree.html"), "Proto-"));
}

}  // namespace hearsay::test
