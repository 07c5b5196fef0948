#pragma once

#include "plan/plan.h"

// The correlated subqueries and lateral joins for which DuckDB gives wrong rows or fails.
namespace firn::engine::duck {

// If the operator has one, the plan with plain joins instead, and else null. It is null too where
// the plan is volatile or recursive, as those joins read their inputs more than once.
plan::PlanPtr DecorrelatedIfNeeded(const plan::PlanPtr& plan);

// For a subquery or the right side of a lateral join that is left to DuckDB. It has the same rows.
plan::PlanPtr KeepingEmptyTotals(const plan::PlanPtr& inner);

}  // namespace firn::engine::duck
