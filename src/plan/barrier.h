#pragma once

#include "plan/plan.h"

// Keeping a reader's expressions away from the rows that a plan filters out. An expression that met
// such a row could give it away, by failing on it or by calling Python.
namespace firn::plan {

// The same rows, in new columns that are computed by op::kBarrier. No rewrite, here or in an
// engine, moves a condition below that.
PlanPtr MakeBarrier(const PlanPtr& rows);

// The column behind a barrier, for a test that cannot fail; any other expression as it is.
ExprPtr BehindBarrier(const ExprPtr& expr);

bool IsBarrier(const Plan& plan);

}  // namespace firn::plan
