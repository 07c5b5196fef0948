#pragma once

#include "plan/plan.h"

namespace firn::plan {

// Where a Filter compares a value with very many literals, by IN or by a chain of ORs, has it look
// them up in a Values operator instead. An engine takes far longer to plan them than to load them.
// Any other operator is returned as it is, and inputs are left alone.
PlanPtr LookUpLongLists(const PlanPtr& plan);

}  // namespace firn::plan
