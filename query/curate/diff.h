#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "query/curate/reader.h"

namespace hearsay::curate {

/// A history as far as some moment.
struct Side {
  const Reader& reader;
  Moment moment;
};

/// One number on each side.
struct Measure {
  std::string section;  ///< "world", "events" or "patterns".
  std::string name;
  std::uint64_t left = 0;
  std::uint64_t right = 0;
};

/// An event, worded.
struct Happening {
  Stamp stamp;
  std::string sentence;
};

/// What became of one entity on each side. A side that never had it says nothing.
struct Fate {
  enum class Difference : std::uint8_t { only_left, only_right, married_otherwise, fared_otherwise };

  Difference difference = Difference::fared_otherwise;
  std::string type;
  std::string name;
  std::string left_reference;
  std::string right_reference;
  std::string left;
  std::string right;
};
std::string_view name_of(Fate::Difference difference);

struct Comparison {
  bool identical = false;
  std::uint64_t shared_events = 0;  ///< The length of the common prefix.
  std::optional<Happening> next_left;
  std::optional<Happening> next_right;
  std::vector<Measure> measures;
  /// Only for histories of one seed, whose entities are matched by their `origin`. By type, then difference.
  std::vector<Fate> fates;
};

enum class Patterns : std::uint8_t { counted, left_out };

Comparison compare(const Side& left, const Side& right, Patterns patterns);

/// What changed in one history between two moments.
struct Interval {
  /// The spells of one fact that hold at one moment and not at the other.
  struct Turnover {
    std::string fact;
    bool began = false;
    std::uint64_t count = 0;
    std::vector<Happening> examples;  ///< The event that began or ended each, and the fact in words.
  };

  std::uint64_t events_before = 0;
  std::uint64_t events_between = 0;
  std::vector<Measure> measures;
  std::vector<Turnover> turnovers;
};
Interval compare_moments(const Reader& reader, Moment from, Moment to, std::size_t most_examples);

}  // namespace hearsay::curate
