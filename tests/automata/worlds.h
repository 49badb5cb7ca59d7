#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/automata/rehearsal.h"
#include "core/log/content.h"
#include "core/log/notation.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::automata {

inline SourceFile world_of(std::string text) { return {"test.world", std::move(text)}; }

inline SourceFile example(const std::string& name) {
  return world_of(test::read_file(test::source_path("examples/automata/" + name + ".world")));
}

/// The file with the first `from` changed to `to`.
inline SourceFile edited(SourceFile file, std::string_view from, std::string_view to) {
  const std::size_t at = file.text.find(from);
  REQUIRE(at != std::string::npos);
  file.text.replace(at, from.size(), to);
  return file;
}

/// What a property holds after each of some steps.
inline std::vector<std::string> course_of(Rehearsal& world, std::string_view property, int steps) {
  std::vector<std::string> course;
  for (int step = 0; step < steps; ++step) {
    world.run(1);
    course.push_back(world.text(property));
  }
  return course;
}

/// A run of a world that keeps its events.
struct Chronicle {
  explicit Chronicle(const SourceFile& file, int steps, std::uint64_t seed = 1)
      : world({file}, seed, [this](const Event& event) { events.add(OwnedEvent{event}); }) {
    world.run(steps);
  }

  /// "action_decision casting", or "start catches".
  [[nodiscard]] std::string summary(EventId id) const {
    const Kind& kind = world.catalog()[events[id].kind];
    const Value shown = events[id].cells[kind.find_field(kind.extends ? "value" : "property").value_or(1)];
    return kind.name + " " + to_string(shown, world.catalog(), world.symbols());
  }

  [[nodiscard]] EventId first(std::string_view wanted) const {
    for (const EventId id : events.ids()) {
      if (summary(id) == wanted) {
        return id;
      }
    }
    FAIL("no event is " << wanted);
    return {};
  }

  /// Each as "role: summary".
  [[nodiscard]] std::vector<std::string> causes_of(std::string_view wanted) const {
    std::vector<std::string> causes;
    for (const Cause cause : events[first(wanted)].causes) {
      causes.push_back(std::string{name_of(cause.role)} + ": " + summary(cause.event));
    }
    return causes;
  }

  Table<EventId, OwnedEvent> events;
  Rehearsal world;
};

using Lines = std::vector<std::string>;

}  // namespace hearsay::automata
