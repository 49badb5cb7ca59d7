#include "query/run/explain.h"

#include <fmt/format.h>

#include <cmath>

#include "core/log/notation.h"

namespace hearsay::sift {
namespace {

std::string clauses_of(const Stage& stage, std::string_view separator) {
  std::vector<std::string> texts;
  for (const Excerpt& clause : stage.clauses) {
    const auto holds_it = [&](const Excerpt& other) {
      return other != clause && other.script == clause.script && other.begin <= clause.begin && other.end >= clause.end;
    };
    if (std::ranges::none_of(stage.clauses, holds_it) && std::ranges::count(texts, clause.brief()) == 0) {
      texts.push_back(clause.brief());
    }
  }
  return stage.clauses.empty() && stage.atom != nullptr ? "--about" : fmt::format("{}", fmt::join(texts, separator));
}

class Explainer {
 public:
  Explainer(const Program& program, Planner& planner, bool has_run)
      : program_(&program), planner_(&planner), has_run_(has_run) {}

  std::vector<PlanLine> explain(const Plan& plan) {
    add(plan, 0);
    std::size_t explained = 0;
    while (explained < calls_.size()) {  // Explaining one may add more.
      const auto [routine, given] = calls_[explained++];
      const Routine& called = program_->routines[routine];
      Slots slots;
      for (std::size_t position = 0; position < called.parameters.size(); ++position) {
        slots.add((given >> position & 1U) != 0 ? called.parameters[position] : Slot::none);
      }
      lines_.push_back({.step = called.name + named(", given ", slots) + ":"});
      add(planner_->routine_plan(routine, given), 1);
    }
    return lines_;
  }

 private:
  void add(const Plan& plan, std::size_t depth) {
    for (const Stage& stage : plan) {
      const auto expected = static_cast<std::uint64_t>(std::min(std::ceil(stage.rows_out), 1e18));
      lines_.push_back({has_run_ ? stage.survivors : expected, depth, method(stage), clauses_of(stage, ", ")});
      for (const Plan& inner : stage.inner) {
        if (&inner != stage.inner.data()) {
          lines_.push_back({.depth = depth, .step = "or"});
        }
        add(inner, depth + 1);
      }
      if (const CallAtom* call = stage.atom != nullptr ? stage.atom->as<CallAtom>() : nullptr) {
        const std::pair called{call->routine, planner_->given_to(stage)};
        calls_.insert(calls_.end(), std::ranges::count(calls_, called) == 0 ? 1 : 0, called);
      }
    }
  }

  /// The variables that have names, after some words; or nothing.
  [[nodiscard]] std::string named(std::string_view words, const Slots& slots) const {
    std::vector<std::string> variables;
    for (const Slot slot : slots) {
      if (!(*program_)[slot].name.empty()) {
        variables.push_back("?" + (*program_)[slot].name);
      }
    }
    return variables.empty() ? "" : fmt::format("{}{}", words, fmt::join(variables, ", "));
  }

  [[nodiscard]] std::string method(const Stage& stage) const {
    switch (stage.action) {
      case Stage::Action::compare:
        return "test the order";
      case Stage::Action::barrier:
        return fmt::format("bound the range at the {} blocker{}", stage.limits[0].is_upper ? "last" : "next",
                           named(" by ", stage.known));
      case Stage::Action::exists:
        return "find one match of";
      case Stage::Action::distinct:
      case Stage::Action::thin:
        return "drop repeats" + named(" of ", stage.slots) + (stage.inner.empty() ? "" : ", and find one match of");
      default:
        return method_of_atom(stage);
    }
  }

  [[nodiscard]] std::string method_of_atom(const Stage& stage) const {
    const std::string by = named(" by ", stage.known);
    const std::string range = stage.limits.empty() ? "" : " in a range";
    return std::visit(
        Overloaded{[&](const EventAtom&) {
                     return stage.subject == Slot::none ? "read the event"
                                                        : (stage.known.empty() ? "scan" : "look up" + by) + range;
                   },
                   [&](const CausalAtom&) { return "follow links" + named(" from ", stage.known) + range; },
                   [&](const FactAtom&) { return stage.known.empty() ? "scan spells" : "look up spells" + by; },
                   [&](const CallAtom& call) { return (call.is_chain ? "search for chains" : "solve") + by; },
                   [&](const EntityAtom&) -> std::string { return stage.fresh.empty() ? "test" : "list entities"; },
                   [](const NotAtom&) -> std::string { return "find no match of"; },
                   [](const ChoiceAtom&) -> std::string { return "try each of"; },
                   [](const AggregateAtom&) -> std::string { return "aggregate"; },
                   [&](const auto&) { return stage.fresh.empty() ? "test" : "work out" + named(" ", stage.fresh); }},
        stage.atom->what);
  }

  const Program* program_;
  Planner* planner_;
  bool has_run_;
  std::vector<PlanLine> lines_;
  std::vector<std::pair<std::size_t, std::uint32_t>> calls_;
};

}  // namespace

std::vector<PlanLine> explain_plan(const Plan& plan, const Program& program, Planner& planner, bool has_run) {
  return Explainer{program, planner, has_run}.explain(plan);
}

std::string plan_in_words(std::span<const PlanLine> lines, std::string_view heading_of_rows) {
  std::string text = fmt::format("{:>13}  step\n", heading_of_rows);
  for (const PlanLine& line : lines) {
    text += fmt::format("{}{:>13}  {:{}}{}{}{}\n", line.step.ends_with(':') ? "\n" : "",
                        line.rows ? with_commas(*line.rows) : "", "", 2 * line.depth, line.step,
                        line.clauses.empty() ? "" : ": ", line.clauses);
  }
  return text;
}

std::string explain_emptiness(const Plan& plan) {
  const Stage* stage = nullptr;
  for (const Plan* stages = &plan; stages != nullptr;) {
    const auto fatal = std::ranges::find(*stages, 0U, &Stage::survivors);
    if (fatal == stages->end()) {
      return "no matches";
    }
    stage = &*fatal;
    stages = stage->atom == nullptr && !stage->inner.empty() ? stage->inner.data() : nullptr;
  }
  if (stage->clauses.empty()) {
    return "no matches involve that entity";
  }
  return stage->clauses[0]
      .error(fmt::format("no matches: nothing survived '{}'", clauses_of(*stage, "' with '")),
             "'explain analyze' before 'find' shows how many rows survive each step")
      .what();
}

}  // namespace hearsay::sift
