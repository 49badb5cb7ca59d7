#pragma once

#include <string>

#include "query/plan/planner.h"

namespace hearsay::sift {

/// A plan, a stage a line, and then the plans of the routines that it calls. Each line starts with the rows that
/// the stage is expected to give, or after a run, those that it gave.
std::string explain_plan(const Plan& plan, const Program& program, Planner& planner, bool has_run);

/// After a run without rows: a report of the first stage that nothing survived.
std::string explain_emptiness(const Plan& plan);

}  // namespace hearsay::sift
