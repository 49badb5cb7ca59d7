#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/facts.h"

namespace hearsay::curate {

struct Tally {
  std::string name;
  std::uint64_t count = 0;
  std::string description;
};

/// What a history holds.
struct Summary {
  Manifest manifest;
  Head head;
  Clock clock = Clock::calendar;
  std::optional<Time> end;   ///< Where it was told to stop if it got there, and otherwise where it stands.
  std::vector<Tally> kinds;  ///< In the catalog's order. A kind's count includes those that extend it.
};
Summary summarise(const History& history);

/// The whole world at one moment.
struct World {
  Moment moment;
  Clock clock = Clock::calendar;
  std::optional<std::uint64_t> population;  ///< If the catalog has that view.
  std::optional<Digest> digest;             ///< Of the folded state without minds, if a setting made the history.
  std::vector<Tally> facts;                 ///< How many of each stored fact hold.
};
World world_at(const Facts& facts, Moment moment);

/// How many spells of a fact hold just after an event.
std::uint64_t count_holding(const Facts& facts, FactId fact, EventId last);
/// How many events of each kind, not counting those that extend it, follow `after`, through `last`.
Table<KindId, std::uint64_t> count_kinds(const History& history, EventId after, EventId last);
/// "town, seed 1, digest 89ab…": what an export says that it came from.
std::string provenance_of(const History& history);

}  // namespace hearsay::curate
