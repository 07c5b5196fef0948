#pragma once

#include <string>

#include "plan/plan.h"

namespace firn::engine::trino {

// A query in Trino's SQL whose columns are named by ColumnName. Each operator is a SELECT of its
// own, which Trino's planner flattens. A plan without columns gets one that nothing reads.
std::string SelectSql(const plan::PlanPtr& plan);

}  // namespace firn::engine::trino
