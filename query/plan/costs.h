#pragma once

#include <map>

#include "query/plan/plan.h"
#include "query/tables/tables.h"

namespace hearsay::sift {

/// A guess at what a stage does. The unit of work is passing on one row.
struct Estimate {
  double fanout = 1;     ///< Rows out for each row in.
  double work = 1;       ///< For each row in.
  double reading = 0;    ///< Once, and about the same wherever the stage goes.
  double avoidable = 0;  ///< Once, and only in this direction.
};

/// A look-up is rare if its table has this many events for each time that it is made.
inline constexpr std::uint64_t events_per_rare_look_up = 8;

/// Guesses from the counts in segments, and from samples of blocks.
class Costs {
 public:
  Costs(const Program& program, Tables& tables) : program_(&program), tables_(&tables) {}

  /// For any stage but a choice.
  Estimate of(const Stage& stage);
  /// Whether a stage looks up so few keys, for the size of its table, that it need not index them all.
  bool is_rare_look_up(const Stage& stage);

 private:
  Estimate of_events(const Stage& stage);
  Estimate of_fact(const Stage& stage, const FactAtom& fact);
  [[nodiscard]] Estimate of_links(const Stage& stage, const CausalAtom& link) const;
  [[nodiscard]] Estimate of_call(const Stage& stage, const CallAtom& call) const;
  [[nodiscard]] double share_within(const std::vector<Limit>& limits) const;
  double spells_per_key(const FactAtom& fact, const KeyColumns& keys);
  [[nodiscard]] bool is_known(const Stage& stage, Slot slot) const {
    return stage.known.has(slot) || program_->is_constant(slot);
  }
  [[nodiscard]] std::size_t unknown_among(const Stage& stage, const std::vector<Slot>& slots) const;

  const Program* program_;
  Tables* tables_;
  std::map<std::pair<FactId, KeyColumns>, double> spells_per_key_;
  std::map<Slot, double> gaps_;  // For each barrier, the share of the log that lies between one and the next.
};

}  // namespace hearsay::sift
