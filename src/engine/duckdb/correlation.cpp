#include "engine/duckdb/correlation.h"

#include <algorithm>

#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::engine::duck {
namespace {

using plan::Plan;
using plan::PlanPtr;

bool IsCorrelatedTotal(const PlanPtr& plan) {
  const auto* aggregate = plan->As<plan::Aggregate>();
  return aggregate != nullptr && aggregate->keys.empty() && !plan::FreeColumns(plan).empty();
}

bool HoldsCorrelatedTotal(const PlanPtr& plan) {
  return IsCorrelatedTotal(plan) || std::ranges::any_of(plan->inputs, HoldsCorrelatedTotal);
}

// For a total over no rows DuckDB may give no row in place of one with NULL. That comes to the same
// only at the top of a subquery, not below a union, a join or a window.
bool HasBuriedTotal(const PlanPtr& inner) {
  const bool passes_rows = inner->As<plan::Project>() != nullptr ||
                           inner->As<plan::Filter>() != nullptr ||
                           inner->As<plan::Sort>() != nullptr;
  return std::ranges::any_of(inner->inputs, passes_rows ? HasBuriedTotal : HoldsCorrelatedTotal);
}

// DuckDB mishandles subqueries in the ON of an outer join, and lateral outer joins that have an ON.
bool IsIntricateJoin(const Plan& plan) {
  const auto* join = plan.As<plan::Join>();
  if (join == nullptr) return false;
  if (join->lateral && HasBuriedTotal(plan.inputs[1])) return true;
  return join->kind != plan::Join::Kind::kInner &&
         (plan::Contains<plan::Subquery>(join->condition) ||
          (join->lateral && !plan::Conjuncts(join->condition).empty()));
}

// It also mishandles a correlated subquery that holds another, or an aggregate of an aggregate.
bool IsIntricateSubquery(const plan::Expr& expr) {
  const auto* subquery = expr.As<plan::Subquery>();
  if (subquery == nullptr || plan::FreeColumns(subquery->plan).empty()) return false;
  int aggregates = 0;
  bool nests = false;
  plan::VisitPlans(subquery->plan, [&](const Plan& part) {
    aggregates += part.As<plan::Aggregate>() != nullptr ? 1 : 0;
    nests |= std::ranges::any_of(plan::ExprsOf(part), plan::Contains<plan::Subquery>);
  });
  return nests || aggregates > 1 || HasBuriedTotal(subquery->plan);
}

bool NeedsDecorrelation(const PlanPtr& plan) {
  if (IsIntricateJoin(*plan)) return true;
  const auto is_intricate = [](const plan::ExprPtr& expr) {
    return plan::AnyExpr(expr, IsIntricateSubquery);
  };
  return std::ranges::any_of(plan::ExprsOf(*plan), is_intricate) && !IsOrdered(*plan) &&
         plan::FreeColumns(plan).empty();
}

bool AllowsDecorrelation(const PlanPtr& plan) {
  bool allowed = true;
  plan::VisitPlans(plan, [&](const Plan& part) {
    allowed &= part.As<plan::Recursion>() == nullptr &&
               std::ranges::none_of(plan::ExprsOf(part), plan::IsVolatile);
  });
  return allowed;
}

// DuckDB keeps the row if one of the calls has an operand that is not NULL where its inputs are.
PlanPtr WithUnreadCall(const PlanPtr& total) {
  const plan::ExprPtr operand = plan::IsNull(plan::Null(Type::Boolean()));
  plan::Assignments calls = plan::AssignmentsOf(*total);
  calls.push_back(plan::Assign(plan::MakeAggregateCall(plan::op::kMin, operand->type, {operand})));
  return plan::MakeSelect(plan::MakeAggregate(total->input(), {}, calls), total->columns);
}

}  // namespace

PlanPtr DecorrelatedIfNeeded(const PlanPtr& plan) {
  if (!NeedsDecorrelation(plan)) return nullptr;
  const PlanPtr pruned = plan::Prune(plan);
  return AllowsDecorrelation(pruned) ? plan::Decorrelate(pruned) : nullptr;
}

PlanPtr KeepingEmptyTotals(const PlanPtr& inner) {
  if (!HasBuriedTotal(inner)) return inner;
  return plan::RewritePlans(inner, [](const PlanPtr& part) {
    return IsCorrelatedTotal(part) ? WithUnreadCall(part) : part;
  });
}

}  // namespace firn::engine::duck
