#include "delta/normalize.h"

#include <algorithm>
#include <utility>

#include "plan/build.h"
#include "plan/expr_index.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

// Collects expressions to be computed below an operator, each once.
class Hoisted {
 public:
  ExprPtr Add(const ExprPtr& expr) {
    const size_t place = places_.Add(expr, assignments_.size());
    if (place == assignments_.size()) assignments_.push_back(Assign(expr));
    return Ref(assignments_[place].column);
  }

  // `plan` with the expressions computed on its first input, and the columns of `original`.
  PlanPtr Below(const PlanPtr& plan, const Plan& original) const {
    if (assignments_.empty()) return plan;
    std::vector<PlanPtr> inputs = plan->inputs;
    inputs[0] = MakeExtend(inputs[0], assignments_);
    return MakeSelect(WithInputs(plan, std::move(inputs)), original.columns);
  }

 private:
  Assignments assignments_;
  ExprIndex places_;
};

PlanPtr HoistOperands(const PlanPtr& plan) {
  Hoisted hoisted;
  const ExprMapper hoist = [&](const ExprPtr& operand) {
    const bool constant = FreeColumns(operand).empty() && !Contains<ClockRead>(operand);
    return constant || operand->As<ColumnRef>() != nullptr ? operand : hoisted.Add(operand);
  };
  const ExprMapper hoist_from_call = [&](const ExprPtr& call) { return MapOperands(call, hoist); };
  return hoisted.Below(MapExprs(plan, plan->As<Sort>() != nullptr ? hoist : hoist_from_call),
                       *plan);
}

PlanPtr HoistClock(const PlanPtr& plan) {
  const Exprs exprs = ExprsOf(*plan);
  if (std::none_of(exprs.begin(), exprs.end(), Contains<ClockRead>)) return plan;
  if (plan->As<Values>() != nullptr) return ValuesAsProjections(*plan);
  if (const auto* join = plan->As<Join>(); join != nullptr && join->kind == Join::Kind::kInner) {
    Exprs steady;
    Exprs timed;
    for (const ExprPtr& part : Conjuncts(join->condition)) {
      (Contains<ClockRead>(part) ? timed : steady).push_back(part);
    }
    return MakeFilter(MakeJoin(join->kind, plan->inputs[0], plan->inputs[1], And(steady)),
                      And(timed));
  }
  Hoisted hoisted;
  const ExprMapper hoist = [&](const ExprPtr& expr) {
    if (!Contains<ClockRead>(expr)) return expr;
    return FreeColumns(expr).empty() ? hoisted.Add(expr) : MapOperands(expr, hoist);
  };
  return hoisted.Below(MapExprs(plan, hoist), *plan);
}

Columns PartitionOf(const ExprPtr& call) {
  Columns keys;
  for (const ExprPtr& key : call->As<WindowCall>()->partition) {
    for (const Column& column : FreeColumns(key)) {
      if (std::find(keys.begin(), keys.end(), column) == keys.end()) keys.push_back(column);
    }
  }
  return keys;
}

PlanPtr SplitByPartition(const PlanPtr& plan) {
  if (plan->As<Window>() == nullptr) return plan;
  Assignments rest = AssignmentsOf(*plan);
  PlanPtr stacked = plan->input();
  while (!rest.empty()) {
    const ColumnSet keys = IdsOf(PartitionOf(rest.front().expr));
    const auto others = std::stable_partition(
        rest.begin(), rest.end(),
        [&](const Assignment& call) { return IdsOf(PartitionOf(call.expr)) == keys; });
    stacked = MakeWindow(stacked, {rest.begin(), others});
    rest.erase(rest.begin(), others);
  }
  return MakeSelect(stacked, plan->columns);
}

// Whether the condition holds for the first rows of each partition of `input`, and for no others.
bool LimitsRowNumber(const ExprPtr& condition, const Plan& input) {
  const auto* window = input.As<Window>();
  const auto* call = condition->As<Call>();
  if (window == nullptr || window->calls.size() != 1 ||
      window->calls[0]->As<WindowCall>()->function.op != op::kRowNumber || call == nullptr ||
      call->args.size() != 2) {
    return false;
  }
  for (size_t side = 0; side < 2; ++side) {
    const ExprPtr& bound = call->args[1 - side];
    if (!Equal(call->args[side], Ref(input.columns.back())) || !bound->As<Literal>()) continue;
    if (call->op == op::kEqual) return Equal(bound, Constant(bound->type, 1));
    return side == 0 ? call->op == op::kLess || call->op == op::kLessOrEqual
                     : call->op == op::kGreater || call->op == op::kGreaterOrEqual;
  }
  return false;
}

PlanPtr IsolateRowLimit(const PlanPtr& plan) {
  if (plan->As<Filter>() == nullptr) return plan;
  Exprs limits;
  Exprs others;
  for (const ExprPtr& part : Conjuncts(plan->As<Filter>()->condition)) {
    (limits.empty() && LimitsRowNumber(part, *plan->input()) ? limits : others).push_back(part);
  }
  return MakeFilter(MakeFilter(plan->input(), And(limits)), And(others));
}

bool LooksBackward(const WindowCall& call) {
  if (call.frame)
    return call.frame->end.kind == FrameBound::Kind::kCurrentRow ||
           call.frame->end.kind == FrameBound::Kind::kPreceding;
  const std::string& function = call.function.op;
  if (function != op::kLag)
    return function == op::kRowNumber || function == op::kRank || function == op::kDenseRank;
  const auto* offset = call.function.args[1]->As<Literal>();
  return offset != nullptr && !offset->value.is_null() && offset->value.integer() >= 0;
}

PlanPtr PrepareStateful(const PlanPtr& plan) {
  const bool stateful = plan->As<Aggregate>() != nullptr || plan->As<Window>() != nullptr ||
                        plan->As<Sort>() != nullptr;
  return stateful ? HoistOperands(plan) : plan;
}

PlanPtr PrepareStreaming(const PlanPtr& plan) {
  if (plan->As<Project>() != nullptr) return plan;
  return plan->As<Filter>() != nullptr ? IsolateRowLimit(plan) : HoistClock(plan);
}

}  // namespace

PlanPtr Normalize(const PlanPtr& query) {
  PlanPtr plan = RewritePlans(Prune(Decorrelate(query)), PrepareStateful);
  plan = Prune(PushDownFilters(RewritePlans(plan, SplitByPartition)));
  return RewritePlans(plan, PrepareStreaming);
}

bool KeepsTopRows(const Plan& plan) {
  if (const auto* sort = plan.As<Sort>()) return sort->offset == 0;
  const auto* filter = plan.As<Filter>();
  return filter != nullptr && LimitsRowNumber(filter->condition, *plan.input());
}

std::optional<SortKey> BackwardLookingKey(const Plan& plan) {
  if (plan.As<Window>() == nullptr) return std::nullopt;
  std::optional<SortKey> key;
  for (const ExprPtr& expr : plan.As<Window>()->calls) {
    const WindowCall& call = *expr->As<WindowCall>();
    if (call.order.empty() || !LooksBackward(call)) return std::nullopt;
    const SortKey& first = call.order.front();
    if (first.expr->As<ColumnRef>() == nullptr ||
        (key && (!Equal(key->expr, first.expr) || key->descending != first.descending ||
                 key->nulls_first != first.nulls_first)))
      return std::nullopt;
    key = first;
  }
  return key;
}

Columns PartitionOf(const Window& window) { return PartitionOf(window.calls.front()); }

}  // namespace firn::delta
