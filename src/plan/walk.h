#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "base/clock.h"
#include "plan/plan.h"

// Looking through and rewriting expressions and plans. A rewrite shares what it leaves unchanged.
namespace firn::plan {

using ExprMapper = std::function<ExprPtr(const ExprPtr&)>;
using PlanMapper = std::function<PlanPtr(const PlanPtr&)>;
using ColumnSet = std::set<ColumnId>;
using Substitution = std::unordered_map<ColumnId, ExprPtr>;

// One level: an expression's operands, or an operator's own expressions or inputs. A subquery's
// plan is not an operand. MapInputs recomputes the columns of operators that pass theirs on.
Exprs Operands(const Expr& expr);
ExprPtr MapOperands(const ExprPtr& expr, const ExprMapper& map);
Exprs ExprsOf(const Plan& plan);
PlanPtr MapExprs(const PlanPtr& plan, const ExprMapper& map);
PlanPtr MapInputs(const PlanPtr& plan, const PlanMapper& map);
PlanPtr WithInputs(const PlanPtr& plan, std::vector<PlanPtr> inputs);
// The columns that a Window or Flatten gives after those of its input.
Columns AddedColumns(const Plan& plan);

// Every level, bottom-up, the plans of subqueries included.
ExprPtr RewriteExprs(const ExprPtr& expr, const ExprMapper& map);
PlanPtr RewriteExprs(const PlanPtr& plan, const ExprMapper& map);
PlanPtr RewritePlans(const PlanPtr& plan, const PlanMapper& map);
// Top-down instead: goes no further where `replace` gives a plan, and on down where it gives null.
PlanPtr ReplaceTopmost(const PlanPtr& plan, const PlanMapper& replace);
void VisitExprs(const ExprPtr& expr, const std::function<void(const ExprPtr&)>& visit);
void VisitExprs(const PlanPtr& plan, const std::function<void(const ExprPtr&)>& visit);
void VisitPlans(const PlanPtr& plan, const std::function<void(const Plan&)>& visit);

// Whether `test` holds for the expression or an operand at any depth; subqueries' plans left out.
bool AnyExpr(const ExprPtr& expr, const std::function<bool(const Expr&)>& test);
template <typename Node>
bool Contains(const ExprPtr& expr) {
  return AnyExpr(expr, [](const Expr& part) { return part.As<Node>() != nullptr; });
}
bool IsVolatile(const ExprPtr& expr);
// Whether nothing in the plan, or in its subqueries, is volatile or reads the clock.
bool IsRepeatable(const PlanPtr& plan);

// Whether the plan's rows come in the order of a Sort.
bool IsOrdered(const Plan& plan);

// Equal in structure. Volatile calls and subqueries equal only themselves; but Python functions
// are volatile by default, and GROUP BY f(x) must still match f(x).
bool Equal(const ExprPtr& a, const ExprPtr& b);

// The call if `expr` is one of that primitive.
const Call* AsCall(const ExprPtr& expr, std::string_view op);
// The operands of nested ANDs; none for TRUE.
Exprs Conjuncts(const ExprPtr& condition);

// A condition that equates a value of some columns with a value of others.
struct Equality {
  ExprPtr left;
  ExprPtr right;
  bool null_matches = false;
};
std::optional<Equality> AsEquality(const ExprPtr& condition, const Columns& left,
                                   const Columns& right);

ColumnSet IdsOf(const Columns& columns);
// The columns read from outside, by subqueries too.
Columns FreeColumns(const ExprPtr& expr);
Columns FreeColumns(const PlanPtr& plan);
bool ReadsOnly(const ExprPtr& expr, const ColumnSet& columns);
ExprPtr Substitute(const ExprPtr& expr, const Substitution& replacements);
Substitution Replacing(const Columns& columns, const Exprs& values);

// Replaces every ClockRead by its value at `now`.
ExprPtr BindClock(const ExprPtr& expr, Instant now);
PlanPtr BindClock(const PlanPtr& plan, Instant now);

}  // namespace firn::plan
