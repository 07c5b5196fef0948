#include "plan/barrier.h"

#include <algorithm>

#include "plan/build.h"
#include "plan/walk.h"

namespace firn::plan {

PlanPtr MakeBarrier(const PlanPtr& rows) {
  Assignments values;
  for (const Column& column : rows->columns) {
    values.push_back(Assign(MakeCall(op::kBarrier, column.type, {Ref(column)})));
  }
  return MakeProject(rows, values);
}

ExprPtr BehindBarrier(const ExprPtr& expr) {
  const Call* barrier = AsCall(expr, op::kBarrier);
  return barrier != nullptr ? barrier->args.front() : expr;
}

bool IsBarrier(const Plan& plan) {
  const auto* project = plan.As<Project>();
  return project != nullptr && std::ranges::any_of(project->exprs, [](const ExprPtr& expr) {
           return AsCall(expr, op::kBarrier) != nullptr;
         });
}

}  // namespace firn::plan
