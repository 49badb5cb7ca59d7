#pragma once

#include <map>
#include <optional>
#include <string>

#include "query/curate/reader.h"
#include "tests/support/scratch.h"

namespace hearsay::test {

/// Three generations and a bakery, written out by hand so that a test can know every answer.
///
///     Ada + Ben ─┬─ Clara + Eli ── Fay
///                └─ Dan + Gwen ── Hal;  then Dan + Iris ── Jon
class Family {
 public:
  struct Options {
    std::map<std::string, std::string> full_names;  ///< By first name, in place of the usual.
    std::string content;                            ///< TOML to lay over the sentences.
    bool dan_remarries = true;
  };

  Family() : Family(Options{}) {}
  explicit Family(const Options& options);

  /// By first name, or "Bakery".
  [[nodiscard]] Entity operator[](const std::string& name) const { return entities_.at(name); }
  /// By a label such as "Ben dies".
  [[nodiscard]] EventId event(const std::string& label) const { return events_.at(label); }
  [[nodiscard]] const History& history() const { return *history_; }
  [[nodiscard]] const curate::Reader& reader() const { return *reader_; }
  [[nodiscard]] Moment end_of(int year) const { return history_->moment_at(Time::end_of(Date::of(year, 12, 31))); }

 private:
  class Scribe;

  Scratch scratch_;
  std::map<std::string, Entity> entities_;
  std::map<std::string, EventId> events_;
  std::optional<History> history_;
  std::optional<Facts> facts_;
  std::optional<curate::Reader> reader_;
};

}  // namespace hearsay::test
