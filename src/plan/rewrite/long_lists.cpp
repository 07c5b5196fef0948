#include "plan/rewrite/long_lists.h"

#include <algorithm>
#include <span>

#include "plan/build.h"
#include "plan/walk.h"

namespace firn::plan {
namespace {

constexpr size_t kLongList = 1000;

// As the operands of an IN: the value, and then what it is compared with. Empty if it is not that.
Exprs OperandsAsIn(const Call& call) {
  if (call.op == op::kIn) return call.args;
  if (call.op != op::kOr) return {};
  Exprs operands;
  for (const ExprPtr& part : call.args) {
    const Call* equality = AsCall(part, op::kEqual);
    if (equality == nullptr) return {};
    if (operands.empty()) operands.push_back(equality->args[0]);
    if (!Equal(operands.front(), equality->args[0])) return {};
    operands.push_back(equality->args[1]);
  }
  return operands;
}

// Null unless they are literals that are all stored alike.
PlanPtr AsOneColumn(std::span<const ExprPtr> candidates) {
  Type type = candidates.front()->type;
  std::vector<Row> rows;
  for (const ExprPtr& candidate : candidates) {
    const auto* literal = candidate->As<Literal>();
    if (!literal || candidate->type.kind != type.kind || candidate->type.scale != type.scale)
      return nullptr;
    type.precision = std::max(type.precision, candidate->type.precision);
    rows.push_back({literal->value});
  }
  return MakeConstantRows({type}, rows);
}

ExprPtr WithLookUps(const ExprPtr& condition) {
  const auto* call = condition->As<Call>();
  if (call == nullptr) return condition;
  const Exprs operands = call->args.size() >= kLongList ? OperandsAsIn(*call) : Exprs();
  if (PlanPtr list = operands.empty() ? nullptr : AsOneColumn(std::span(operands).subspan(1))) {
    return MakeExpr({condition->type,
                     Subquery{Subquery::Kind::kAny, list, std::string(op::kEqual), {operands[0]}}});
  }
  const bool connects = call->op == op::kAnd || call->op == op::kOr || call->op == op::kNot;
  return connects ? MapOperands(condition, WithLookUps) : condition;
}

}  // namespace

PlanPtr LookUpLongLists(const PlanPtr& plan) {
  return plan->As<Filter>() != nullptr ? MapExprs(plan, WithLookUps) : plan;
}

}  // namespace firn::plan
