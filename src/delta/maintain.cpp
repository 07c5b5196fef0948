#include "delta/maintain.h"

#include <utility>

#include "delta/restrict.h"
#include "delta/rules.h"
#include "plan/build.h"

namespace firn::delta {
namespace {

using namespace plan;

// Stale and fresh rows side by side, where they differ.
class Pairing {
 public:
  // `stored` and `values` are the columns to write, and `same_row` pairs the rows.
  Pairing(const Replacement& rows, const ExprPtr& same_row, Columns stored, Columns values)
      : stored_(std::move(stored)), values_(std::move(values)) {
    const PlanPtr pairs = MakeJoin(Join::Kind::kFull, rows.stale,
                                   MakeExtend(rows.fresh, {{is_fresh_, Bool(true)}}), same_row);
    differences_ = MakeFilter(pairs, Not(SameUpTo(values_.size())));
  }

  // `may_hide` says that paired rows can differ in hidden columns alone.
  StageChange Resolve(size_t visible, bool may_hide, Staging& staging) const {
    const Staged staged = staging.Stage(differences_);
    if (staged.rows == 0) return {};
    const Row counts = CountWhere(staged.plan,
                                  {IsNotNull(Ref(RowIdOf(stored_))), Ref(is_fresh_),
                                   may_hide ? SameUpTo(visible) : Bool(false)},
                                  staging);
    StageChange change{.hidden_updates = counts[2].int64()};
    if (counts[0].int64() > 0) {
      change.removed =
          MakeSelect(MakeFilter(staged.plan, IsNotNull(Ref(RowIdOf(stored_)))), stored_);
    }
    if (counts[1].int64() > 0) {
      change.added = MakeSelect(MakeFilter(staged.plan, IsNotNull(Ref(is_fresh_))),
                                Concat(values_, {RowIdOf(stored_)}));
    }
    return change;
  }

 private:
  // Whether a pair has both rows, and they agree in their first columns.
  ExprPtr SameUpTo(size_t end) const {
    return And({IsNotNull(Ref(RowIdOf(stored_))), IsNotNull(Ref(is_fresh_)),
                AllPairs(op::kSame, FirstColumns(stored_, end), FirstColumns(values_, end))});
  }

  Columns stored_;
  Columns values_;
  Column is_fresh_ = NewColumn(Type::Boolean());
  PlanPtr differences_;
};

// For stale rows that are staged, and few of which come back unchanged: writes them no second time.
StageChange Supersede(const Replacement& rows, const ExprPtr& same_row, const Columns& stored,
                      const Columns& values, Staging& staging) {
  const Column& row_id = RowIdOf(stored);
  const Assignment unchanged = Assign(And(
      {IsNotNull(Ref(row_id)), AllPairs(op::kSame, FirstColumns(stored, values.size()), values)}));
  const Columns written = Concat(values, {row_id});
  const Staged fresh =
      staging.Stage(MakeProject(MakeJoin(Join::Kind::kLeft, rows.fresh, rows.stale, same_row),
                                Concat(Keep(written), {unchanged})));
  if (fresh.rows == 0) return {.removed = rows.stale};
  const ExprPtr stays = Ref(unchanged.column);
  const int64_t staying = CountWhere(fresh.plan, {stays}, staging)[0].int64();
  if (staying == 0) return {rows.stale, MakeSelect(fresh.plan, written)};
  const Column kept = NewColumn(row_id.type);
  const PlanPtr kept_ids = MakeProject(MakeFilter(fresh.plan, stays), {{kept, Ref(row_id)}});
  const PlanPtr removed = MakeJoin(Join::Kind::kAnti, rows.stale, kept_ids,
                                   Compare(op::kEqual, Ref(row_id), Ref(kept)));
  return {removed,
          staying < fresh.rows ? MakeSelect(MakeFilter(fresh.plan, Not(stays)), written) : nullptr};
}

StageChange Reconcile(const Replacement& rows, const Stage& stage, const Columns& stored,
                      Staging& staging) {
  if (!rows.fresh) return {.removed = rows.stale};
  if (!rows.stale) return {.added = rows.fresh};
  const Columns& values = stage.plan->columns;
  const ExprPtr same_row = AllPairs(op::kSame, stage.StoredAs(stage.identity, stored),
                                    stage.StoredAs(stage.identity, values));
  if (stage.rule == Rule::kRows) return Supersede(rows, same_row, stored, values, staging);
  return Pairing(rows, same_row, stored, values).Resolve(stage.visible, true, staging);
}

// As CountDifferences, for rows that are told apart by `keys`, with `calls` before the count.
PlanPtr NetCounts(const PlanPtr& first, const PlanPtr& second, const Columns& keys,
                  const Assignments& calls) {
  const Column weight = NewColumn(Type::Counter());
  const PlanPtr both = MakeUnionAll(
      {MakeExtend(first, {{weight, Counter(-1)}}), MakeExtend(second, {{weight, Counter(1)}})},
      Concat(first->columns, {weight}));
  const Assignment net = Assign(MakeAggregateCall(op::kSum, Type::Counter(), {Ref(weight)}));
  return MakeFilter(MakeAggregate(both, keys, Concat(calls, {net})),
                    Compare(op::kNotEqual, Ref(net.column), Counter(0)));
}

// Serves however many copies of a value came or went. `differing` holds those values.
StageChange PairCopies(const PlanPtr& stored, const PlanPtr& fresh, const KeySet& differing,
                       Staging& staging) {
  const Columns old_values = FirstColumns(stored->columns, fresh->columns.size());
  const Replacement rows = {
      NumberCopies(Restrict(stored, old_values, differing, staging), old_values),
      NumberCopies(Restrict(fresh, fresh->columns, differing, staging), fresh->columns)};
  const ExprPtr same_row =
      AllPairs(op::kSame, Concat(old_values, {rows.stale->columns.back()}), rows.fresh->columns);
  return Pairing(rows, same_row, stored->columns, fresh->columns)
      .Resolve(fresh->columns.size(), false, staging);
}

}  // namespace

Row CountWhere(const PlanPtr& rows, const Exprs& conditions, Staging& staging) {
  Assignments counts;
  for (const ExprPtr& condition : conditions) counts.push_back(CountIf(condition));
  return staging.Rows(MakeAggregate(rows, {}, counts))[0];
}

PlanPtr Recompute(const Stage& stage, const Interval& interval) {
  return Pin(stage.plan, interval, Side::kNew);
}

StageChange Maintain(const Stage& stage, const PlanPtr& stored, int64_t stored_rows,
                     const Interval& interval, Staging& staging) {
  Changes changes(stage.input, interval, staging);
  switch (stage.rule) {
    case Rule::kRows:
      return Reconcile(ReplaceRows(stage, stored, changes), stage, stored->columns, staging);
    case Rule::kTopRows:
      return Reconcile(ReplaceTopRows(stage, stored, changes), stage, stored->columns, staging);
    case Rule::kTouchedKeys:
      return Reconcile(ReplaceTouchedKeys(stage, stored, changes), stage, stored->columns, staging);
    case Rule::kRunningTotals:
      return AdjustRunningTotals(stage, stored, stored_rows, changes);
    case Rule::kFull:
      break;
  }
  FIRN_FAIL("a full stage has no incremental rule");
}

std::optional<StageChange> DiffByValue(const PlanPtr& stored, const PlanPtr& fresh, int64_t limit,
                                       Staging& staging) {
  const Columns old_values = FirstColumns(stored->columns, fresh->columns.size());
  const Column& row_id = RowIdOf(stored->columns);
  const Assignment a_copy = Assign(MakeAggregateCall(op::kMax, row_id.type, {Ref(row_id)}));
  const Staged differing =
      staging.Stage(NetCounts(MakeSelect(stored, Concat(old_values, {row_id})),
                              MakePadded(fresh, NewColumnsLike({row_id})), old_values, {a_copy}));
  if (differing.rows == 0) return StageChange();
  if (differing.rows > limit) return std::nullopt;
  const auto net_is = [&](int64_t net) {
    return Compare(op::kEqual, Ref(differing.plan->columns.back()), Counter(net));
  };
  const Row counts = CountWhere(differing.plan, {net_is(-1), net_is(1)}, staging);
  if (counts[0].int64() + counts[1].int64() < differing.rows)
    return PairCopies(stored, fresh, MakeKeySet(differing.plan, old_values, staging), staging);
  // One copy of each value came or went, so `differing` says which row.
  StageChange change;
  if (counts[0].int64() > 0) {
    const PlanPtr ids = MakeSelect(MakeFilter(differing.plan, net_is(-1)), {a_copy.column});
    const ExprPtr went = Compare(op::kEqual, Ref(row_id), Ref(a_copy.column));
    change.removed = staging.Stage(MakeJoin(Join::Kind::kSemi, stored, ids, went)).plan;
  }
  if (counts[1].int64() > 0) {
    // Under the stage's own ids, which its clustering keys read.
    change.added =
        MakeRename(MakeSelect(MakeFilter(differing.plan, net_is(1)), old_values), fresh->columns);
  }
  return change;
}

PlanPtr NumberCopies(const PlanPtr& rows, const Columns& values) {
  const WindowCall call = {.function = {.op = std::string(op::kRowNumber)},
                           .partition = Refs(values)};
  return MakeWindow(rows, {Assign(MakeExpr({Type::Counter(), call}))});
}

PlanPtr CountDifferences(const PlanPtr& first, const PlanPtr& second) {
  return NetCounts(first, second, first->columns, {});
}

}  // namespace firn::delta
