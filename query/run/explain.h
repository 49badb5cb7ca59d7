#pragma once

#include <string>

#include "query/plan/planner.h"

namespace hearsay::sift {

/// A plan, a stage a line, and then the plans of the routines that it calls.
std::vector<PlanLine> explain_plan(const Plan& plan, const Program& program, Planner& planner, bool has_run);
std::string plan_in_words(std::span<const PlanLine> lines, std::string_view heading_of_rows);

/// After a run without rows: a report of the first stage that nothing survived.
std::string explain_emptiness(const Plan& plan);

}  // namespace hearsay::sift
