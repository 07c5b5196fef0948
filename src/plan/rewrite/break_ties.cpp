#include <utility>

#include "plan/build.h"
#include "plan/expr_index.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::plan {
namespace {

void AddKeys(SortKeys& keys, const Exprs& values, const Exprs& except = {}) {
  ExprIndex known;
  for (const ExprPtr& value : except) known.Add(value, 0);
  for (const SortKey& key : keys) known.Add(key.expr, 0);
  for (const ExprPtr& value : values) {
    if (FreeColumns(value).empty() || known.Find(value)) continue;
    known.Add(value, 0);
    keys.push_back({value});
  }
}

void OrderOperands(AggregateCall& call) {
  if (call.op == op::kListagg || call.op == op::kArrayAgg || call.op == op::kFirst) {
    AddKeys(call.order, call.args);
  }
}

// The others treat tied rows alike, and would give another result if the ties were broken.
bool TellsTiedRowsApart(const WindowCall& call) {
  const std::string& name = call.function.op;
  if (!call.frame) {
    return name != op::kRank && name != op::kDenseRank && name != op::kPercentRank &&
           name != op::kCumeDist;
  }
  const bool whole_partition = call.frame->start.kind == FrameBound::Kind::kUnbounded &&
                               call.frame->end.kind == FrameBound::Kind::kUnbounded;
  if (whole_partition) {
    return name == op::kFirstValue || name == op::kLastValue || name == op::kNthValue;
  }
  return call.frame->unit == Frame::Unit::kRows;
}

}  // namespace

PlanPtr BreakOwnTies(const PlanPtr& plan) {
  if (const auto* sort = plan->As<Sort>(); sort != nullptr && sort->cuts()) {
    Sort total = *sort;
    AddKeys(total.keys, Refs(plan->columns));
    return MakeSort(plan->input(), std::move(total));
  }
  if (plan->As<Aggregate>() == nullptr && plan->As<Window>() == nullptr) return plan;
  return MapExprs(plan, [&](const ExprPtr& expr) {
    Expr total = *expr;
    if (auto* window = std::get_if<WindowCall>(&total.node)) {
      OrderOperands(window->function);
      if (TellsTiedRowsApart(*window)) {
        AddKeys(window->order, Refs(plan->input()->columns), window->partition);
      }
    } else {
      OrderOperands(std::get<AggregateCall>(total.node));
    }
    return MakeExpr(std::move(total));
  });
}

PlanPtr BreakTies(const PlanPtr& plan) { return RewritePlans(plan, BreakOwnTies); }

}  // namespace firn::plan
