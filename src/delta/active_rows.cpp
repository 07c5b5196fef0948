#include "delta/active_rows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/time/moment.h"
#include "delta/changes.h"
#include "delta/normalize.h"
#include "plan/barrier.h"
#include "plan/build.h"
#include "plan/op.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

bool IsPartitionedBy(const ExprPtr& call, const Column& column) {
  return std::ranges::any_of(call->As<WindowCall>()->partition,
                             [&](const ExprPtr& key) { return Equal(key, Ref(column)); });
}

bool SeparatesByColumns(const Plan& plan, size_t input, const Columns& columns) {
  if (const auto* join = plan.As<Join>()) {
    return join->kind != Join::Kind::kFull &&
           join->kind != (input == 0 ? Join::Kind::kRight : Join::Kind::kLeft);
  }
  if (const auto* window = plan.As<Window>()) {
    return std::ranges::all_of(window->calls, [&](const ExprPtr& call) {
      return std::ranges::all_of(
          columns, [&](const Column& column) { return IsPartitionedBy(call, column); });
    });
  }
  if (const auto* sort = plan.As<Sort>()) return !sort->cuts();
  return plan.As<Recursion>() == nullptr;
}

bool CanFail(const ExprPtr& condition) {
  static constexpr std::array<std::string_view, 10> kTotal = {
      op::kAnd, op::kOr,       op::kNot,   op::kIsNull,  op::kSame,
      op::kIn,  op::kCoalesce, op::kWiden, "date_slice", "date_part"};
  return AnyExpr(condition, [](const Expr& part) {
    const auto* call = part.As<Call>();
    if (call == nullptr || op::IsComparison(call->op) || std::ranges::count(kTotal, call->op) > 0)
      return false;
    if (call->op == "cast" && IsTemporal(call->args[0]->type) && IsTemporal(part.type))
      return false;
    return !FreeColumns(MakeExpr(part)).empty();
  });
}

bool DropsRows(const Plan& plan) {
  return plan.As<Join>() != nullptr || plan.As<Flatten>() != nullptr ||
         (plan.As<Filter>() != nullptr && !KeepsTopRows(plan));
}

// Below a filter or join, a condition would meet rows that the query keeps from it.
ExprPtr SafelyOnInput(const Plan& plan, size_t input, const ExprPtr& condition) {
  if (!condition) return nullptr;
  return DropsRows(plan) && CanFail(condition) ? nullptr : ConditionOnInput(plan, input, condition);
}

// `top` is a chain of operators with one input each that leads to `bottom`.
PlanPtr WithBottom(const PlanPtr& top, const PlanPtr& bottom, const PlanPtr& replacement) {
  return top == bottom ? replacement
                       : WithInputs(top, {WithBottom(top->input(), bottom, replacement)});
}

Stream Filtered(const Stream& stream, const ExprPtr& condition) {
  return {MakePlan({Filter{condition}, {stream.plan}, stream.plan->columns}),
          stream.identity,
          {stream}};
}

// Whether it can fail once the columns that it reads are written out as the plan computes them.
bool CanFailWithin(const Plan& plan, const ExprPtr& condition) {
  if (CanFail(condition)) return true;
  for (size_t i = 0; i < plan.inputs.size(); ++i) {
    const ExprPtr below = ConditionOnInput(plan, i, condition);
    if (below && CanFailWithin(*plan.inputs[i], below)) return true;
  }
  return false;
}

// An aggregate without keys gives a row even for no input, and SEQ4() counts the rows that it sees.
bool MustStayAbove(const Plan& plan, const ExprPtr& condition) {
  const auto* aggregate = plan.As<Aggregate>();
  return (aggregate != nullptr && aggregate->keys.empty()) ||
         std::ranges::any_of(ExprsOf(plan), IsVolatile) ||
         ((DropsRows(plan) || IsBarrier(plan)) && CanFailWithin(plan, condition));
}

// Tests the condition below the expressions that could fail on a row that is to be ignored. An
// engine would move it there only if it knew that the condition itself cannot fail.
Stream RowsPassing(Stream stream, const ExprPtr& condition) {
  if (MustStayAbove(*stream.plan, condition)) return Filtered(stream, condition);
  std::vector<PlanPtr> plans;
  bool is_tested_below = false;
  for (Stream& input : stream.inputs) {
    if (const ExprPtr below = ConditionOnInput(*stream.plan, plans.size(), condition)) {
      input = RowsPassing(std::move(input), below);
      is_tested_below = true;
    }
    plans.push_back(input.plan);
  }
  if (!is_tested_below) return Filtered(stream, condition);
  stream.plan = WithInputs(stream.plan, std::move(plans));
  return stream;
}

// Leaves out the projections on top, which could fail on a row that is to be ignored.
Stream RowsFailing(const Stream& stream, const ExprPtr& condition) {
  const bool projects = stream.plan->As<Project>() != nullptr && !stream.inputs.empty();
  const ExprPtr below = projects ? ConditionOnInput(*stream.plan, 0, condition) : nullptr;
  return below ? RowsFailing(stream.inputs[0], below) : Filtered(stream, Not(condition));
}

ExprPtr NullIfItFails(const ExprPtr& expr) {
  if (AsCall(expr, op::kAnd) != nullptr) return MapOperands(expr, NullIfItFails);
  const auto bars_trying = [](const Expr& part) {
    const auto* call = part.As<Call>();
    return part.As<ClockRead>() != nullptr ||
           (call != nullptr && (call->op == op::kBarrier || call->op == op::kPython));
  };
  return CanFail(expr) && !AnyExpr(expr, bars_trying) ? MakeCall(op::kTry, expr->type, {expr})
                                                      : expr;
}

Stream WithoutFailures(Stream stream) {
  std::vector<PlanPtr> plans;
  for (Stream& input : stream.inputs) {
    input = WithoutFailures(std::move(input));
    plans.push_back(input.plan);
  }
  if (plans.empty()) return stream;
  stream.plan = WithInputs(stream.plan, std::move(plans));
  if (stream.plan->As<Join>() == nullptr) stream.plan = MapExprs(stream.plan, NullIfItFails);
  return stream;
}

class ActiveRowFinder {
 public:
  explicit ActiveRowFinder(const Stages& stages)
      : result_{stages, std::vector<Stream>(stages.size())}, needs_(stages.size()) {}

  ActiveStages Find(const ExprPtr& active) && {
    needs_.back() = {active};
    for (size_t i = needs_.size(); i-- > 0;) {
      const bool needs_all = std::ranges::count(needs_[i], nullptr) > 0;
      Narrow(i, needs_all ? nullptr : Or(needs_[i]));
    }
    return std::move(result_);
  }

 private:
  void Narrow(size_t index, const ExprPtr& active) {
    Stage& stage = result_.stages[index];
    ExprPtr on_input = active;
    for (PlanPtr part = stage.plan; part != stage.input.plan; part = part->input()) {
      on_input = SafelyOnInput(*part, 0, on_input);
    }
    if (stage.rule == Rule::kFull) on_input = nullptr;
    NoteNeeds(stage.input.plan, on_input);
    if (on_input) {
      result_.ignored[index] = RowsFailing(stage.input, on_input);
      const Stream input = RowsPassing(stage.input, on_input);
      const PlanPtr core = WithBottom(stage.core, stage.input.plan, input.plan);
      stage.plan = WithBottom(stage.plan, stage.core, core);
      stage.core = core;
      stage.input = input;
    }
    // An aggregate without keys gives a row even for no input.
    const bool settled = on_input && (stage.rule == Rule::kRows || !stage.scope.empty());
    if (index + 1 < needs_.size() || settled) return;
    stage.plan = stage.rule == Rule::kFull ? OnlyActiveRows(stage.plan, active)
                                           : MakeFilter(stage.plan, active);
    // These two rules read back the stored rows of a scope, of which some are now missing.
    if (!on_input && (stage.rule == Rule::kRunningTotals || stage.rule == Rule::kTopRows))
      stage.rule = Rule::kTouchedKeys;
  }

  void NoteNeeds(const PlanPtr& plan, const ExprPtr& condition) {
    for (size_t i = 0; i < plan->inputs.size(); ++i)
      NoteNeeds(plan->inputs[i], SafelyOnInput(*plan, i, condition));
    const auto* scan = plan->As<Scan>();
    if (scan == nullptr || scan->table > 0) return;
    const auto index = static_cast<size_t>(-scan->table - 1);
    Substitution stored;
    for (size_t i = 0; i < scan->fields.size(); ++i) {
      if (scan->fields[i] > 0)
        stored[plan->columns[i].id] = Ref(result_.stages[index].plan->columns[scan->fields[i] - 1]);
    }
    needs_[index].push_back(condition ? Substitute(condition, stored) : nullptr);
  }

  ActiveStages result_;
  std::vector<Exprs> needs_;  // of each stage, what each of its readers needs; null for all rows
};

}  // namespace

ActiveStages KeepActiveRows(const Stages& stages, const ExprPtr& active) {
  return ActiveRowFinder(stages).Find(active);
}

PlanPtr OnlyActiveRows(const PlanPtr& query, const ExprPtr& active) {
  return RowsPassing(MakeValueStream(query), active).plan;
}

int64_t CountChanges(const Stream& ignored, const Interval& interval, Staging& staging) {
  const Stream stream = WithoutFailures(ignored);
  Changes changes(stream, interval, staging);
  Columns values = stream.plan->columns;
  const ColumnSet identity = IdsOf(stream.identity);
  std::erase_if(values, [&](const Column& column) { return identity.contains(column.id); });
  const auto on = [&](Side side) {
    const PlanPtr rows = changes.Delta(stream, side);
    return rows ? MakeSelect(rows, values) : nullptr;
  };
  return CountNet({on(Side::kOld), on(Side::kNew)}, staging);
}

int64_t CountNet(const RowChange& change, Staging& staging) {
  if (change.empty()) return 0;
  const auto& [went, came] = change;
  PlanPtr rows = went ? went : came;
  ExprPtr copies = Counter(1);
  if (went && came) {
    rows = CountDifferences(went, came);
    const ExprPtr net = Ref(rows->columns.back());
    copies = If(Compare(op::kLess, net, Counter(0)),
                MakeCall(op::kSubtract, net->type, {Counter(0), net}), net);
  }
  const Assignment total = Assign(MakeAggregateCall(op::kSum, Type::Counter(), {copies}));
  const Value count = staging.Rows(MakeAggregate(rows, {}, {total}))[0][0];
  return count.is_null() ? 0 : count.int64();
}

ExprPtr ConditionOnInput(const Plan& plan, size_t input, const ExprPtr& condition) {
  const Columns& below = plan.inputs[input]->columns;
  if (plan.As<UnionAll>() != nullptr)
    return Substitute(condition, Replacing(plan.columns, Refs(below)));
  if (const auto* project = plan.As<Project>()) {
    if (IsBarrier(plan) && CanFail(condition)) return nullptr;
    Exprs sources;
    for (const ExprPtr& expr : project->exprs) sources.push_back(BehindBarrier(expr));
    const ExprPtr computed = Substitute(condition, Replacing(plan.columns, sources));
    return IsVolatile(computed) || Contains<ClockRead>(computed) || Contains<Subquery>(computed)
               ? nullptr
               : computed;
  }
  return ReadsOnly(condition, IdsOf(below)) &&
                 SeparatesByColumns(plan, input, FreeColumns(condition))
             ? condition
             : nullptr;
}

}  // namespace firn::delta
