#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/islands/setting.h"
#include "store/facts.h"
#include "tests/support/scratch.h"
#include "tests/support/setting_checks.h"

namespace hearsay::test {

/// A small ocean in which everything happens sooner and more often.
inline Trial eventful_islands(std::string until, std::uint64_t seed = 1) {
  constexpr std::string_view pack = R"(
    ocean = { width = 1500, islands = 14, islands_spread = 0, km2_per_person = 32, barren = 0.2, first_households = 30 }
    crime = { attack_by_age = [[18, 0.015], [70, 0]], vow = 0, revenge = 0.4 }
    settlements = { plots = 5, plots_per_km = 1 }
    harbors = { building_by_crowding = 0.2, voyage_by_crowding = [[0.45, 0], [0.7, 0.15]], fewest_hands = 6 }
    sailing = { if_inhabited = -1, if_barren = -1, reef = 0.06 }
    mutiny = { over_passing_by = 0.5, conspiring = -3 }
    language = { intelligible = 7, fewest_speakers = 3, catching_on = 1, pidgin = 0.4, pidgin_share = 0.08 }
    whales = { most = 12, sight_km = 150 }
  )";
  return {.setting = islands::setting(),
          .until = std::move(until),
          .overlays = {{"eventful.toml", std::string{pack}}},
          .seed = seed};
}

/// One such history, made once for all the tests that only read.
struct SharedIslands {
  Scratch scratch;
  std::filesystem::path folder = scratch / "islands";
  History history = simulate(folder, eventful_islands("280"));
  Facts facts{history, &islands::setting()};

  static const SharedIslands& get() {
    static const SharedIslands shared;
    return shared;
  }
};

/// The events of exactly one kind.
inline std::vector<OwnedEvent> events_of_kind(const History& history, std::string_view kind) {
  std::vector<OwnedEvent> events;
  history.scan({.kinds = std::vector{history.catalog().find_kind(kind)}}, [&](const Event& event) {
    events.emplace_back(event);
    return true;
  });
  return events;
}

inline std::span<const Value> values_in(const History& history, const Event& event, std::string_view field) {
  return event.values(history.catalog()[event.kind].find_field(field).value());
}

inline Value value_in(const History& history, const Event& event, std::string_view field) {
  const std::span<const Value> values = values_in(history, event, field);
  return values.empty() ? Value{} : values[0];
}

}  // namespace hearsay::test
