#include "delta/by_value.h"

#include <algorithm>
#include <optional>

#include "delta/changes.h"
#include "delta/rules.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

const PlanPtr& RowsOn(const RowChange& change, Side side) {
  return side == Side::kOld ? change.went : change.came;
}

// Applies `rule` to each side.
template <typename SideRule>
RowChange OnBothSides(SideRule rule) {
  return {rule(Side::kOld), rule(Side::kNew)};
}

// The combinations of some values that a change touches. Without values, that is all rows.
class TouchedValues {
 public:
  // Empty if none of the plans, each with a column for each value, has a row.
  static std::optional<TouchedValues> In(std::vector<PlanPtr> parts, Staging& staging) {
    std::erase(parts, nullptr);
    if (parts.empty()) return std::nullopt;
    const Columns keys = NewColumnsLike(parts[0]->columns);
    TouchedValues touched;
    touched.rows_ = MakeUnionAll(std::move(parts), keys);
    if (keys.empty()) return touched;
    Exprs tests = {Bool(true)};
    for (const Column& key : keys) tests.push_back(IsNull(Ref(key)));
    touched.counts_ = CountWhere(touched.rows_, tests, staging);
    return touched.counts_[0].int64() > 0 ? std::optional(touched) : std::nullopt;
  }

  PlanPtr Among(const PlanPtr& rows, const Exprs& values) const {
    return values.empty() ? rows : Match(Join::Kind::kSemi, rows, values);
  }
  PlanPtr Outside(const PlanPtr& rows, const Exprs& values) const {
    return values.empty() || !rows ? nullptr : Match(Join::Kind::kAnti, rows, values);
  }

 private:
  // An engine prunes its scans only by a plain equality.
  PlanPtr Match(Join::Kind kind, const PlanPtr& rows, const Exprs& values) const {
    Exprs pairs;
    for (size_t i = 0; i < values.size(); ++i) {
      pairs.push_back(Compare(counts_[i + 1].int64() > 0 ? op::kSame : op::kEqual, values[i],
                              Ref(rows_->columns[i])));
    }
    return MakeJoin(kind, rows, rows_, And(pairs));
  }

  PlanPtr rows_;
  Row counts_;  // of all rows, and of the NULLs in each column
};

std::vector<PlanPtr> ValuesIn(const RowChange& change, const Exprs& values) {
  Assignments assignments;
  for (const ExprPtr& value : values) assignments.push_back(Assign(value));
  const auto project = [&](const PlanPtr& rows) {
    return rows ? MakeProject(rows, assignments) : nullptr;
  };
  return {project(change.went), project(change.came)};
}

class ValueChanges {
 public:
  ValueChanges(const ValueInterval& span, Netting& netting) : span_(span), netting_(netting) {}

  PlanPtr State(const PlanPtr& plan, Side side) const { return Pin(plan, span_.interval, side); }

  RowChange Of(const PlanPtr& plan) {
    if (const auto* scan = plan->As<Scan>()) return OfScan(*scan, plan->columns);
    if (plan->inputs.empty()) return {};
    if (plan->As<Join>() != nullptr) return OfJoin(plan);
    return plan->As<UnionAll>() != nullptr ? OfUnion(*plan) : OfRowByRow(plan);
  }

  // For a change that is read several times. One that takes joins is computed once, which also
  // shows whether any row really went.
  RowChange Settled(const PlanPtr& plan) {
    const RowChange change = Of(plan);
    bool joins = false;
    VisitPlans(plan, [&](const Plan& part) { joins |= part.As<Join>() != nullptr; });
    if (change.empty() || !joins) return change;
    const RowChange net = netting_.Net(change);
    return OnBothSides([&](Side side) {
      return RowsOn(net, side) ? MakeRename(RowsOn(net, side), plan->columns) : nullptr;
    });
  }

 private:
  Instant Time(Side side) const {
    return side == Side::kOld ? span_.interval.from : span_.interval.to;
  }

  RowChange OfScan(const Scan& scan, const Columns& columns) const {
    const auto found = span_.changes.find(scan.table);
    if (found == span_.changes.end()) return {};
    const std::vector<FieldId>& fields = found->second.fields;
    return OnBothSides([&](Side side) -> PlanPtr {
      const PlanPtr& rows = RowsOn(found->second.rows, side);
      if (!rows) return nullptr;
      Exprs picked;
      for (const FieldId field : scan.fields)
        picked.push_back(Ref(rows->columns.at(std::ranges::find(fields, field) - fields.begin())));
      return MakePlan({Project{std::move(picked)}, {rows}, columns});
    });
  }

  RowChange OfUnion(const Plan& plan) {
    std::vector<RowChange> branches;
    for (const PlanPtr& input : plan.inputs) branches.push_back(Of(input));
    return OnBothSides([&](Side side) {
      std::vector<PlanPtr> parts;
      for (const RowChange& branch : branches) {
        if (RowsOn(branch, side)) parts.push_back(RowsOn(branch, side));
      }
      return parts.empty() ? nullptr : MakeUnionAll(std::move(parts), plan.columns);
    });
  }

  // Rows for which the clock changes the result are taken whole, whether they changed or not.
  RowChange OfRowByRow(const PlanPtr& plan) {
    const PlanPtr& input = plan->input();
    const RowChange change = Of(input);
    Exprs moved;
    for (const ExprPtr& expr : ExprsOf(*plan)) {
      const ExprPtr then = BindClock(expr, Time(Side::kOld));
      const ExprPtr now = BindClock(expr, Time(Side::kNew));
      if (!Equal(then, now)) moved.push_back(Not(Compare(op::kSame, then, now)));
    }
    return OnBothSides([&](Side side) -> PlanPtr {
      PlanPtr rows = RowsOn(change, side);
      if (!moved.empty()) {
        rows = UnionOfAny({rows ? MakeFilter(rows, Not(Or(moved))) : nullptr,
                           MakeFilter(State(input, side), Or(moved))},
                          input->columns);
      }
      if (!rows) return nullptr;
      return MapExprs(WithInputs(plan, {rows}),
                      [&](const ExprPtr& expr) { return BindClock(expr, Time(side)); });
    });
  }

  // A join, seen from the input whose rows it keeps.
  struct Sides {
    PlanPtr join;
    size_t near = 0;

    const PlanPtr& near_input() const { return join->inputs[near]; }
    const PlanPtr& far_input() const { return join->inputs[1 - near]; }
    PlanPtr Joined(const PlanPtr& near_rows, const PlanPtr& far_rows) const {
      if (!near_rows || !far_rows) return nullptr;
      return near == 0 ? WithInputs(join, {near_rows, far_rows})
                       : WithInputs(join, {far_rows, near_rows});
    }
  };

  RowChange OfJoin(const PlanPtr& plan) {
    const Join::Kind kind = plan->As<Join>()->kind;
    const Sides sides = {plan, kind == Join::Kind::kRight ? 1U : 0U};
    const RowChange near =
        kind == Join::Kind::kFull ? Settled(sides.near_input()) : Of(sides.near_input());
    const RowChange far = Settled(sides.far_input());
    if (kind == Join::Kind::kInner && !near.went) return WithGrowingSide(sides, near, far);
    if (kind == Join::Kind::kInner && !far.went) return WithGrowingSide({plan, 1}, far, near);
    return ByTouchedKeys(sides, near, far);
  }

  // No near row went, so the unchanged ones are all that were there.
  RowChange WithGrowingSide(const Sides& sides, const RowChange& near, const RowChange& far) const {
    return OnBothSides([&](Side side) {
      return UnionOfAny({sides.Joined(RowsOn(near, side), State(sides.far_input(), side)),
                         sides.Joined(State(sides.near_input(), Side::kOld), RowsOn(far, side))},
                        sides.join->columns);
    });
  }

  // The keys that the far change touches are joined again. Elsewhere the far side is as it was, and
  // each near row gives its own results; but in a full join the near change touches keys too.
  RowChange ByTouchedKeys(const Sides& sides, const RowChange& near, const RowChange& far) {
    const Join& join = *sides.join->As<Join>();
    const bool full = join.kind == Join::Kind::kFull;
    Exprs near_keys;
    Exprs far_keys;
    for (const ExprPtr& part : Conjuncts(join.condition)) {
      const auto keys = AsEquality(part, sides.near_input()->columns, sides.far_input()->columns);
      if (!keys) continue;
      // In a full join both sides' keys go into one column, and they may differ in precision.
      Type wide = keys->left->type;
      wide.precision = std::max(wide.precision, keys->right->type.precision);
      near_keys.push_back(full ? Widen(keys->left, wide) : keys->left);
      far_keys.push_back(full ? Widen(keys->right, wide) : keys->right);
    }
    const auto touched = TouchedValues::In(
        Concat(ValuesIn(far, far_keys), ValuesIn(full ? near : RowChange(), near_keys)), netting_);
    return OnBothSides([&](Side side) {
      const PlanPtr far_rows = State(sides.far_input(), side);
      const PlanPtr changed = full ? nullptr : RowsOn(near, side);
      if (!touched) return sides.Joined(changed, far_rows);
      return UnionOfAny({sides.Joined(touched->Outside(changed, near_keys), far_rows),
                         sides.Joined(touched->Among(State(sides.near_input(), side), near_keys),
                                      touched->Among(far_rows, far_keys))},
                        sides.join->columns);
    });
  }

  const ValueInterval& span_;
  Netting& netting_;
};

// These columns of the stage's core, from its stored rows.
PlanPtr ReadBack(const Stage& stage, const PlanPtr& stored, const Columns& columns) {
  return MakePlan({Project{Refs(stage.StoredAs(columns, stored->columns))}, {stored}, columns});
}

// The stored totals of some groups, with those of further rows added.
PlanPtr AddedTotals(const Stage& stage, const PlanPtr& stale, const PlanPtr& came) {
  const Columns& columns = stage.core->columns;
  const Columns parts = Concat(stage.scope, NewColumnsLike(ColumnsOf(AssignmentsOf(*stage.core))));
  Assignments totals = AssignmentsOf(*stage.core);
  for (size_t i = 0; i < totals.size(); ++i) {
    const std::string& call = totals[i].expr->As<AggregateCall>()->op;
    totals[i].expr = MakeAggregateCall(call == op::kCount ? op::kSum : std::string_view(call),
                                       totals[i].column.type, {Ref(parts[stage.scope.size() + i])});
  }
  const PlanPtr both =
      MakeUnionAll({ReadBack(stage, stale, columns), WithInputs(stage.core, {came})}, parts);
  return stage.FromCore(MakeAggregate(both, stage.scope, totals), {});
}

}  // namespace

RowChange ChangeByValue(const PlanPtr& stream, const ValueInterval& span, Netting& netting) {
  return ValueChanges(span, netting).Of(stream);
}

RowChange MaintainByValue(const Stage& stage, const PlanPtr& stored, const ValueInterval& span,
                          Netting& netting) {
  ValueChanges changes(span, netting);
  const PlanPtr& input = stage.input.plan;
  if (stage.rule == Rule::kRows) {
    const RowChange change = changes.Of(input);
    return OnBothSides([&](Side side) {
      return RowsOn(change, side) ? stage.FromInput(RowsOn(change, side)) : nullptr;
    });
  }
  const RowChange change = changes.Settled(input);
  const auto touched = TouchedValues::In(ValuesIn(change, Refs(stage.scope)), netting);
  if (!touched) return {};
  const PlanPtr stale = touched->Among(stored, Refs(stage.StoredAs(stage.scope, stored->columns)));
  if (!change.went && stage.rule == Rule::kRunningTotals)
    return {stale, AddedTotals(stage, stale, change.came)};
  const PlanPtr rows =
      !change.went && stage.rule == Rule::kTopRows
          ? UnionOfAny({ReadBack(stage, stale, input->columns), change.came}, input->columns)
          : touched->Among(changes.State(input, Side::kNew), Refs(stage.scope));
  return {stale, stage.FromInput(rows)};
}

}  // namespace firn::delta
