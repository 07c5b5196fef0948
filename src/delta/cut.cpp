#include <algorithm>
#include <utility>

#include "delta/normalize.h"
#include "delta/rules.h"
#include "delta/stage.h"
#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::delta {
namespace {

using namespace plan;

// The stateful operator that can share a stage with all of `plan` above it, if there is one. Only
// the rule of touched keys can store a filtered result: the others need every row again.
PlanPtr FindCore(const PlanPtr& plan) {
  if (plan->As<Aggregate>() != nullptr || plan->As<Window>() != nullptr ||
      plan->As<Sort>() != nullptr || KeepsTopRows(*plan)) {
    return plan;
  }
  const bool filters = plan->As<Filter>() != nullptr;
  if (!filters && plan->As<Project>() == nullptr) return nullptr;
  const Exprs exprs = ExprsOf(*plan);
  if (std::any_of(exprs.begin(), exprs.end(), Contains<ClockRead>)) return nullptr;
  PlanPtr core = FindCore(plan->input());
  if (core && filters && (KeepsTopRows(*core) || HasRunningTotals(*core))) return nullptr;
  return core;
}

// The operators from `top` down to `old_core`, over `core` and passing on `carried`, which is
// updated with the ids that those columns have at the top.
PlanPtr Carry(const PlanPtr& top, const PlanPtr& old_core, const PlanPtr& core, Columns& carried) {
  if (top == old_core) return core;
  const PlanPtr input = Carry(top->input(), old_core, core, carried);
  if (top->As<Project>() == nullptr) return WithInputs(top, {input});
  Assignments values = AssignmentsOf(*top);
  for (Column& column : carried) {
    const ExprPtr ref = Ref(column);
    const auto passed = std::find_if(values.begin(), values.end(), [&](const Assignment& value) {
      return Equal(value.expr, ref);
    });
    column = passed != values.end() ? passed->column : values.emplace_back(Assign(ref)).column;
  }
  return MakeProject(input, values);
}

// Sets the stage's stored rows: those of `top`, and the columns of its core that are `needed`.
void Store(Stage& stage, const PlanPtr& top, const PlanPtr& old_core, const Columns& needed) {
  Columns carried = needed;
  const PlanPtr rows = Carry(top, old_core, stage.core, carried);
  Columns stored = top->columns;
  for (size_t i = 0; i < needed.size(); ++i) {
    const size_t place = std::find(stored.begin(), stored.end(), carried[i]) - stored.begin();
    if (place == stored.size()) stored.push_back(carried[i]);
    stage.places[needed[i].id] = place;
  }
  stage.plan = MakeSelect(rows, stored);
  stage.visible = top->columns.size();
}

class Cutter {
 public:
  explicit Cutter(Identity identity) : by_value_(identity == Identity::kValues) {}

  Stages Cut(const PlanPtr& plan) && {
    Stage last = MakeStage(plan);
    if (by_value_ && last.plan->columns.size() > last.visible) last = MakeStage(CutBelow(plan));
    stages_.push_back(std::move(last));
    return std::move(stages_);
  }

 private:
  // Replaces each stateful part by a scan of a stage; equal parts share one.
  PlanPtr CutBelow(const PlanPtr& plan) {
    if (!FindCore(plan))
      return MapInputs(plan, [&](const PlanPtr& input) { return CutBelow(input); });
    const std::string fingerprint = Fingerprint(plan);
    if (!indexes_.contains(fingerprint)) {
      // A table needs a column.
      const bool is_bare = by_value_ && plan->columns.empty();
      Stage stage = MakeStage(is_bare ? MakeExtend(plan, {Assign(Bool(true))}) : plan);
      indexes_[fingerprint] = stages_.size();
      stages_.push_back(std::move(stage));
    }
    Scan scan{InnerTable(indexes_[fingerprint])};
    for (size_t i = 1; i <= plan->columns.size(); ++i)
      scan.fields.push_back(static_cast<FieldId>(i));
    return MakePlan({std::move(scan), {}, plan->columns});
  }

  Stream StreamOf(const PlanPtr& plan) {
    return (by_value_ ? MakeValueStream : MakeStream)(CutBelow(plan));
  }

  Stage MakeStage(const PlanPtr& plan) {
    const PlanPtr core = FindCore(plan);
    if (!core) {
      Stage stage{.rule = Rule::kRows, .input = StreamOf(plan)};
      stage.core = stage.input.plan;
      stage.identity = stage.input.identity;
      Store(stage, plan, plan, stage.identity);
      return stage;
    }
    Stage stage = core->As<Aggregate>() != nullptr ? GroupStage(core) : OrderedStage(core);
    const Columns& state = stage.rule == Rule::kRunningTotals ? stage.core->columns
                           : stage.rule == Rule::kTopRows     ? stage.input.plan->columns
                                                              : stage.identity;
    const std::optional<SortKey> key = by_value_ ? std::nullopt : BackwardLookingKey(*stage.core);
    Store(stage, plan, core,
          Concat(Concat(stage.scope, state), key ? FreeColumns(key->expr) : Columns()));
    return stage;
  }

  Stage GroupStage(const PlanPtr& core) {
    Stage stage{.input = StreamOf(core->input())};
    const auto is_distinct = [](const ExprPtr& call) {
      return call->As<AggregateCall>()->distinct;
    };
    // By value, totals only ever take in new rows, so they need no counts and can find no repeats.
    const bool running =
        HasRunningTotals(*core) && !(by_value_ && std::ranges::any_of(ExprsOf(*core), is_distinct));
    stage.rule = running ? Rule::kRunningTotals : Rule::kTouchedKeys;
    stage.core =
        WithInputs(running && !by_value_ ? WithSupportingCounts(*core) : core, {stage.input.plan});
    stage.identity = stage.scope = core->As<Aggregate>()->keys;
    return stage;
  }

  // For a Window, a Sort, or a Filter that limits its Window's row number.
  Stage OrderedStage(const PlanPtr& core) {
    const PlanPtr ordered = core->As<Filter>() != nullptr ? core->input() : core;
    Stage stage{.rule = KeepsTopRows(*core) ? Rule::kTopRows : Rule::kTouchedKeys,
                .input = StreamOf(ordered->input())};
    // Equal rows keep their places from one refresh to the next, by their ids.
    stage.core = BreakOwnTies(WithInputs(ordered, {stage.input.plan}));
    if (ordered != core) stage.core = WithInputs(core, {stage.core});
    stage.identity = stage.input.identity;
    if (const auto* window = ordered->As<Window>()) stage.scope = PartitionOf(*window);
    return stage;
  }

  bool by_value_;
  Stages stages_;
  std::map<std::string, size_t> indexes_;
};

}  // namespace

Stages CutIntoStages(const PlanPtr& query, Identity identity) {
  return Cutter(identity).Cut(Normalize(query));
}

}  // namespace firn::delta
