#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "core/log/error.h"
#include "core/log/notation.h"
#include "store/history.h"
#include "store/import/import.h"
#include "tests/support/catch.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

using Lines = std::vector<std::string>;

/// Some text, imported into a folder that goes with it.
struct Imported {
  explicit Imported(const std::string& text, const importing::Options& options = {}) : history(make(text, options)) {}

  /// Each event as `1900-01-01 gift actor=person:1 note="hi" <1:motive`.
  [[nodiscard]] Lines lines() const {
    Lines all;
    history.scan({}, [&](const Event& event) {
      all.push_back(line_for(event));
      return true;
    });
    return all;
  }

  [[nodiscard]] const Field& field(std::string_view kind_name, std::string_view name) const {
    const Kind& kind = history.catalog()[history.catalog().find_kind(kind_name)];
    return kind.fields.at(kind.find_field(name).value());
  }

  Scratch scratch;
  History history;

 private:
  [[nodiscard]] History make(const std::string& text, const importing::Options& options) const {
    std::istringstream stream{text};
    importing::import_log(scratch / "history", stream, "log", options);
    return History::open(scratch / "history");
  }

  [[nodiscard]] std::string spelled(Value value) const {
    const std::string text = to_string(value, history.catalog(), history.symbols());
    if (value.type() == Type::event) {
      return '#' + text;
    }
    return value.type() == Type::text ? '"' + text + '"' : text;
  }

  [[nodiscard]] std::string line_for(const Event& event) const {
    const Kind& kind = history.catalog()[event.kind];
    std::string line = fmt::format("{} {}", to_string(event.time, history.catalog().clock), kind.name);
    for (std::size_t position = 0; position < kind.fields.size(); ++position) {
      Lines values;
      for (const Value value : event.values(position)) {
        values.push_back(spelled(value));
      }
      if (!values.empty()) {
        line += fmt::format(" {}={}", kind.fields[position].name, fmt::join(values, ","));
      }
    }
    for (const Cause cause : event.causes) {
      line += fmt::format(" <{}:{}", cause.event.number, name_of(cause.role));
    }
    return line;
  }
};

/// The report of an import that must fail, and must leave nothing behind.
inline std::string refusal_of(const std::string& text, const importing::Options& options = {}) {
  const Scratch scratch;
  std::istringstream stream{text};
  try {
    importing::import_log(scratch / "history", stream, "log", options);
  } catch (const Error& error) {
    CHECK(std::filesystem::is_empty(scratch.path()));
    return error.what();
  }
  return "no error";
}

}  // namespace hearsay::test
