#include <algorithm>
#include <map>
#include <utility>

#include "delta/restrict.h"
#include "delta/rules.h"
#include "plan/build.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

const AggregateCall& CallOf(const ExprPtr& expr) { return *expr->As<AggregateCall>(); }
bool IsExtreme(const AggregateCall& call) { return call.op == op::kMin || call.op == op::kMax; }
bool IsDistinct(const AggregateCall& call) { return call.distinct && !IsExtreme(call); }

// Floats are left out: subtracting one does not undo adding it.
bool IsRunning(const ExprPtr& expr) {
  const AggregateCall& call = CallOf(expr);
  if (call.args.size() > 1 || (call.distinct && call.args[0]->As<ColumnRef>() == nullptr)) {
    return false;
  }
  return call.op == op::kCount || IsExtreme(call) ||
         (call.op == op::kSum && !expr->type.Is(TypeKind::kFloat));
}

// The place among `calls` of the count of these operands, or their number if there is none.
size_t FindCount(const Exprs& calls, const Exprs& args, bool distinct) {
  const auto counts = [&](const ExprPtr& expr) {
    const AggregateCall& call = CallOf(expr);
    return call.op == op::kCount && call.distinct == distinct &&
           std::equal(call.args.begin(), call.args.end(), args.begin(), args.end(), Equal);
  };
  return std::find_if(calls.begin(), calls.end(), counts) - calls.begin();
}

ExprPtr OrZero(const ExprPtr& value) { return Coalesce({value, Constant(value->type, 0)}); }

ExprPtr IsPositive(const ExprPtr& value) {
  return Compare(op::kGreater, value, Constant(value->type, 0));
}

// What a call gives over the rows that came, and over those that went. Null where there are none.
// For a count that moves both ways, `came` is the balance.
struct Movement {
  ExprPtr came;
  ExprPtr went;
};

// Rows that came if their weight is positive, and went if it is negative.
struct WeightedRows {
  PlanPtr rows;
  Column weight;
  bool any_came = true;
  bool any_went = true;

  // Adds the aggregates of a Movement to `calls`.
  Movement Measure(const AggregateCall& call, Type type, Assignments& calls) const {
    const auto add = [&](const ExprPtr& aggregate) {
      return Ref(calls.emplace_back(Assign(aggregate)).column);
    };
    if (!any_came || !any_went) {
      const ExprPtr all = add(MakeExpr({type, call}));
      return {any_came ? all : nullptr, any_went ? all : nullptr};
    }
    const auto where = [](const ExprPtr& condition, const ExprPtr& value) {
      return If(condition, value, Null(value->type));
    };
    if (call.op == op::kCount) {
      const ExprPtr counted =
          call.args.empty() ? Ref(weight) : where(IsNotNull(call.args[0]), Ref(weight));
      return {add(MakeAggregateCall(op::kSum, type, {counted}))};
    }
    const auto over = [&](std::string_view sign) {
      AggregateCall part = call;
      part.args = {where(Compare(sign, Ref(weight), Counter(0)), call.args[0])};
      return add(MakeExpr({type, part}));
    };
    return {over(op::kGreater), over(op::kLess)};
  }
};

class RunningTotals {
 public:
  RunningTotals(const Stage& stage, Changes& changes)
      : stage_(stage),
        changes_(changes),
        staging_(changes.staging()),
        keys_(stage.scope),
        calls_(stage.core->As<Aggregate>()->calls),
        results_(ColumnsOf(AssignmentsOf(*stage.core))),
        movements_(calls_.size()) {}

  StageChange Change(const PlanPtr& stored, int64_t stored_rows) {
    // Reading this many groups costs less than the two statements that would pick some out.
    constexpr int64_t kFewGroups = 10'000;
    changes_.TolerateUnchangedRows();
    if (!FindWeightedChange()) return {};
    const ProbedCalls probed = MeasureGroups();
    const Columns stored_keys = stage_.StoredAs(keys_, stored->columns);
    PlanPtr touched = stored;
    if (stored_rows > kFewGroups) {
      groups_ = changes_.StageIfAny(groups_);
      if (!groups_) return {};
      touched = Restrict(stored, stored_keys, MakeKeySet(groups_, keys_, staging_), staging_);
    }
    before_ = stage_.StoredAs(results_, stored->columns);
    JoinByKeys(touched, stored_keys);
    for (const auto& [id, places] : probed) MeasureDistinctValues(places);
    AddResults();
    return Write(stored->columns);
  }

 private:
  // The places of DISTINCT calls, by their operand.
  using ProbedCalls = std::map<ColumnId, std::vector<size_t>>;

  bool FindWeightedChange() {
    const bool read_again =
        ContainsJoin(stage_.input) &&
        std::ranges::any_of(calls_, [](const ExprPtr& call) { return IsDistinct(CallOf(call)); });
    const auto weighted = [&](Side side, int64_t weight) -> PlanPtr {
      const PlanPtr rows = read_again ? changes_.StagedDelta(stage_.input, side)
                                      : changes_.Delta(stage_.input, side);
      return rows ? MakeExtend(rows, {{change_.weight, Counter(weight)}}) : nullptr;
    };
    const PlanPtr went = weighted(Side::kOld, -1);
    const PlanPtr came = weighted(Side::kNew, 1);
    change_.rows = UnionOfAny({went, came}, Concat(stage_.input.plan->columns, {change_.weight}));
    change_.any_came = came != nullptr;
    change_.any_went = went != nullptr;
    return change_.rows != nullptr;
  }

  // Whether only rows came, with values outside the range of all earlier ones, as new ids are.
  bool BringsOnlyNewValues(const ExprPtr& value) {
    if (change_.any_went || ContainsJoin(stage_.input)) return false;
    const auto bound = [&](std::string_view op) {
      return Assign(MakeAggregateCall(op, value->type, {value}));
    };
    const Row range =
        staging_.Rows(MakeAggregate(change_.rows, {}, {bound(op::kMin), bound(op::kMax)}))[0];
    const ExprPtr inside =
        And({Compare(op::kGreaterOrEqual, value, Constant(value->type, range[0])),
             Compare(op::kLessOrEqual, value, Constant(value->type, range[1]))});
    const PlanPtr earlier = MakeFilter(changes_.State(stage_.input, Side::kOld), inside);
    return staging_.Rows(MakeSort(MakeSelect(earlier, {}), {.limit = 1})).empty();
  }

  // Returns the calls that the change alone does not settle.
  ProbedCalls MeasureGroups() {
    ProbedCalls probed;
    std::map<ColumnId, bool> only_new;
    Assignments measures;
    for (size_t i = 0; i < calls_.size(); ++i) {
      const AggregateCall& call = CallOf(calls_[i]);
      if (IsDistinct(call)) {
        const ColumnId id = call.args[0]->As<ColumnRef>()->id;
        if (!only_new.contains(id)) only_new[id] = BringsOnlyNewValues(call.args[0]);
        if (!only_new[id]) {
          probed[id].push_back(i);
          continue;
        }
      }
      movements_[i] = change_.Measure(call, calls_[i]->type, measures);
    }
    groups_ = MakeAggregate(change_.rows, keys_, measures);
    return probed;
  }

  // Left-joins rows that hold the group keys under other ids.
  void JoinByKeys(const PlanPtr& rows, const Columns& keys) {
    groups_ = MakeJoin(Join::Kind::kLeft, groups_, rows, AllPairs(op::kSame, keys_, keys));
  }

  void JoinAggregates(const PlanPtr& rows, const Assignments& calls) {
    const Columns keys = NewColumnsLike(keys_);
    JoinByKeys(MakeRename(MakeAggregate(rows, keys_, calls), Concat(keys, ColumnsOf(calls))), keys);
  }

  void MeasureDistinctValues(const std::vector<size_t>& places) {
    const WeightedRows crossings = {DistinctCrossings(FreeColumns(calls_[places[0]])[0]),
                                    change_.weight};
    if (!crossings.rows) return;
    Assignments measures;
    for (const size_t i : places) {
      const AggregateCall& call = CallOf(calls_[i]);
      movements_[i] = crossings.Measure({call.op, call.args}, calls_[i]->type, measures);
    }
    JoinAggregates(crossings.rows, measures);
  }

  // Each group's values that it now has and had not (weight 1), or had and has no more (-1). The
  // input is probed only for the values whose number of rows changed, in groups that were there and
  // still are.
  PlanPtr DistinctCrossings(const Column& value) {
    const Columns pair = IdsOf(keys_).contains(value.id) ? keys_ : Concat({value}, keys_);
    const Assignment net =
        Assign(MakeAggregateCall(op::kSum, Type::Counter(), {Ref(change_.weight)}));
    const PlanPtr moved = changes_.StageIfAny(
        MakeFilter(MakeAggregate(MakeFilter(change_.rows, IsNotNull(Ref(value))), pair, {net}),
                   Compare(op::kNotEqual, Ref(net.column), Counter(0))));
    if (!moved) return nullptr;
    const Assignment doubtful =
        Assign(And({IsNotNull(Ref(before_[RowCount()])), IsPositive(Total(RowCount()))}));
    const Columns keys = NewColumnsLike(keys_);
    groups_ = staging_.Stage(groups_).plan;
    const PlanPtr flags = MakeRename(MakeProject(groups_, Concat(Keep(keys_), {doubtful})),
                                     Concat(keys, {doubtful.column}));
    PlanPtr values =
        staging_.Stage(MakeJoin(Join::Kind::kInner, moved, flags, AllPairs(op::kSame, keys_, keys)))
            .plan;
    ExprPtr weight = If(IsPositive(Ref(net.column)), Counter(1), Counter(-1));

    const KeySet probes = MakeKeySet(MakeFilter(values, Ref(doubtful.column)), pair, staging_);
    if (!probes.is_empty) {
      const Assignment count = Assign(MakeAggregateCall(op::kCount, Type::Counter()));
      const Columns found = NewColumnsLike(pair);
      const PlanPtr input =
          Restrict(changes_.State(stage_.input, Side::kNew), pair, probes, staging_);
      const PlanPtr counts =
          MakeRename(MakeAggregate(input, pair, {count}), Concat(found, {count.column}));
      values = MakeJoin(Join::Kind::kLeft, values, counts, AllPairs(op::kSame, pair, found));
      // A value without rows now has gone, and one with none but those that came is new.
      weight = If(Compare(op::kNotEqual, Ref(count.column), Ref(net.column)), Counter(0), weight);
    }
    return MakeExtend(values, {{change_.weight, weight}});
  }

  // Whether `a` is at least as extreme as the stored value; FALSE if either is missing.
  ExprPtr Reaches(size_t i, const ExprPtr& a) const {
    if (!a) return Bool(false);
    const bool least = CallOf(calls_[i]).op == op::kMin;
    return IsTrue(Compare(least ? op::kLessOrEqual : op::kGreaterOrEqual, a, Ref(before_[i])));
  }

  // Whether the call is a sum that can only have gained values.
  bool IsGrowingSum(size_t i) const {
    return CallOf(calls_[i]).op == op::kSum && movements_[i].came && !movements_[i].went;
  }

  // The stored value moved by the change. A sum of no values is 0 here, unless it is growing.
  ExprPtr Total(size_t i) const {
    const auto& [came, went] = movements_[i];
    const ExprPtr before = Ref(before_[i]);
    if (IsExtreme(CallOf(calls_[i])))
      return came ? If(Reaches(i, came), came, Coalesce({before, came})) : before;
    if (IsGrowingSum(i))
      return Coalesce({MakeCall(op::kAdd, before->type, {before, came}), before, came});
    ExprPtr total = OrZero(before);
    if (went) total = MakeCall(op::kSubtract, total->type, {total, OrZero(went)});
    return came ? MakeCall(op::kAdd, total->type, {total, OrZero(came)}) : total;
  }

  size_t RowCount() const { return FindCount(calls_, {}, false); }

  // Whether a touched group exists, by these values of the calls.
  ExprPtr Exists(const Columns& values) const {
    return keys_.empty() || !change_.any_went ? Bool(true) : IsPositive(Ref(values[RowCount()]));
  }

  // A MIN or MAX whose value has gone is wrong here, and its group is marked as open.
  void AddResults() {
    Assignments totals;
    for (size_t i = 0; i < calls_.size(); ++i) totals.push_back(Assign(Total(i)));
    Assignments results;
    Exprs losses;
    for (size_t i = 0; i < calls_.size(); ++i) {
      const AggregateCall& call = CallOf(calls_[i]);
      ExprPtr result = Ref(totals[i].column);
      if (call.op == op::kSum && !IsGrowingSum(i)) {
        result = If(IsPositive(Ref(totals[FindCount(calls_, call.args, call.distinct)].column)),
                    result, Null(result->type));
      }
      results.push_back({results_[i], result});
      if (!change_.any_went || !IsExtreme(call)) continue;
      losses.push_back(And({Reaches(i, movements_[i].went), Not(Reaches(i, movements_[i].came))}));
    }
    may_be_open_ = !losses.empty();
    if (may_be_open_) results.push_back({is_open_, And({Or(losses), Exists(ColumnsOf(totals))})});
    groups_ = MakeExtend(MakeExtend(groups_, totals), results);
  }

  // Takes the MIN and MAX calls of the open groups from the input again, if there are any.
  bool RescanOpenGroups() {
    const KeySet open = MakeKeySet(MakeFilter(groups_, Ref(is_open_)),
                                   keys_.empty() ? Columns{is_open_} : keys_, staging_);
    if (open.is_empty) return false;
    Assignments values = Keep(groups_->columns);
    Assignments calls;
    for (size_t i = 0; i < calls_.size(); ++i) {
      if (!IsExtreme(CallOf(calls_[i]))) continue;
      const ExprPtr found = Ref(calls.emplace_back(Assign(calls_[i])).column);
      values[keys_.size() + i] = Assign(If(Ref(is_open_), found, Ref(results_[i])));
    }
    const Columns columns = groups_->columns;
    JoinAggregates(Restrict(changes_.State(stage_.input, Side::kNew), keys_, open, staging_),
                   calls);
    groups_ = MakeRename(MakeProject(groups_, values), columns);
    return true;
  }

  // Stages the groups that have changed, or are open, and says whether there are any.
  bool StageChanged(bool also_open, const Columns& stored) {
    Columns columns = Concat(stage_.core->columns, stored);
    if (also_open) columns.push_back(is_open_);
    const bool all_grew = !change_.any_went && !keys_.empty();
    const ExprPtr differs = all_grew ? Bool(true) : Not(AllPairs(op::kSame, before_, results_));
    groups_ = changes_.StageIfAny(MakeFilter(MakeSelect(groups_, columns),
                                             also_open ? Or({Ref(is_open_), differs}) : differs));
    return groups_ != nullptr;
  }

  StageChange Write(const Columns& stored) {
    if (!StageChanged(may_be_open_, stored)) return {};
    if (may_be_open_ && RescanOpenGroups() && !StageChanged(false, stored)) return {};
    const ExprPtr is_stored = IsNotNull(Ref(RowIdOf(stored)));
    const auto fresh = [&](const ExprPtr& condition, const Columns& carried) {
      return stage_.FromCore(MakeFilter(groups_, condition), carried);
    };
    StageChange change = {MakeSelect(MakeFilter(groups_, is_stored), stored),
                          fresh(Exists(results_), {RowIdOf(stored)})};
    if (stage_.visible < stage_.plan->columns.size()) {
      const Columns shown = FirstColumns(stored, stage_.visible);
      const ExprPtr unseen =
          AllPairs(op::kSame, shown, FirstColumns(stage_.plan->columns, stage_.visible));
      change.hidden_updates =
          CountWhere(fresh(And({Exists(results_), is_stored}), shown), {unseen}, staging_)[0]
              .int64();
    }
    return change;
  }

  const Stage& stage_;
  Changes& changes_;
  Staging& staging_;
  const Columns& keys_;
  const Exprs& calls_;
  const Columns results_;

  WeightedRows change_ = {nullptr, NewColumn(Type::Counter())};
  PlanPtr groups_;  // one row for each touched group, with what the members below read
  Columns before_;
  std::vector<Movement> movements_;
  bool may_be_open_ = false;
  const Column is_open_ = NewColumn(Type::Boolean());
};

}  // namespace

bool HasRunningTotals(const Plan& plan) {
  const auto* aggregate = plan.As<Aggregate>();
  return aggregate != nullptr &&
         std::all_of(aggregate->calls.begin(), aggregate->calls.end(), IsRunning);
}

PlanPtr WithSupportingCounts(const Plan& aggregate) {
  Exprs calls = ExprsOf(aggregate);
  Assignments all = AssignmentsOf(aggregate);
  const auto require = [&](const Exprs& args, bool distinct) {
    if (FindCount(calls, args, distinct) < calls.size()) return;
    calls.push_back(
        MakeExpr({Type::Counter(), AggregateCall{std::string(op::kCount), args, distinct}}));
    all.push_back(Assign(calls.back()));
  };
  require({}, false);
  for (const ExprPtr& expr : ExprsOf(aggregate)) {
    if (CallOf(expr).op == op::kSum) require(CallOf(expr).args, CallOf(expr).distinct);
  }
  return MakeAggregate(aggregate.input(), aggregate.As<Aggregate>()->keys, all);
}

StageChange AdjustRunningTotals(const Stage& stage, const PlanPtr& stored, int64_t stored_rows,
                                Changes& changes) {
  return RunningTotals(stage, changes).Change(stored, stored_rows);
}

}  // namespace firn::delta
