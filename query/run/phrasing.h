#pragma once

#include <functional>
#include <span>
#include <string>

#include "query/english.h"
#include "query/run/results.h"

namespace hearsay::sift {

/// What a value in a slot stands for.
Cell cell_of(Value value, const Vault& vault);

/// Puts results into words, and into the forms that programs read.
class Phrasing {
 public:
  Phrasing(const Program& program, Tables& tables, std::function<std::string(EventId)> word_event)
      : program_(&program), tables_(&tables), facts_(tables.facts), word_event_(std::move(word_event)) {}

  /// The row that is in the machine's slots.
  Row row(Machine& machine, std::span<const Mark> marks) const;

  /// Whether every row's text has the value in that slot, or the name that it had at some time.
  [[nodiscard]] bool names(Slot slot) const;

  [[nodiscard]] std::string words(const Cell& cell, const Row& row) const;
  [[nodiscard]] std::string plain(const Cell& cell) const;
  [[nodiscard]] std::string json(const Row& row) const;

 private:
  [[nodiscard]] Moment moment_of(const Row& row) const;
  [[nodiscard]] std::string words(Value value, const Row& row) const;
  [[nodiscard]] Gender gender_of(Value value, const Row& row) const;
  [[nodiscard]] std::string time_in_words(EventId event) const;
  [[nodiscard]] std::string told(const Cell& cell, Wording wording, const Row& row) const;
  std::string told(const Telling& telling, Machine& machine, const Row& row) const;
  [[nodiscard]] std::string json(Value value) const;

  const Program* program_;
  Tables* tables_;
  const Facts* facts_;
  std::function<std::string(EventId)> word_event_;
  mutable std::vector<std::string> json_keys_;  // Quoted once, for the first row.
};

}  // namespace hearsay::sift
