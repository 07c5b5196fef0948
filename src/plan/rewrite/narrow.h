#pragma once

#include "plan/plan.h"

namespace firn::plan {

// The most digits that an engine keeps in 64 bits.
constexpr int kWordDigits = 18;

// Puts off the widening of NUMBERs until an operation needs the digits, so that comparing, joining,
// grouping and sorting work on the narrow values. The result has the same rows and column ids, but
// a column may have a lower precision.
PlanPtr NarrowNumbers(const PlanPtr& plan);

// The columns of `plan`, under their own ids, with the types of `columns`.
PlanPtr WidenedTo(const PlanPtr& plan, const Columns& columns);

}  // namespace firn::plan
