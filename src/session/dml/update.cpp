#include "plan/binder/draws.h"
#include "plan/binder/query.h"
#include "session/dml/dml.h"
#include "session/dml/target.h"

namespace firn::session {
namespace {

using plan::Column;
using plan::PlanPtr;

// One of the pairings of each target row, and a last column that tells whether it had several.
PlanPtr OnePerRow(const PlanPtr& matches, const Column& row_id) {
  const auto over_row = [&](std::string_view function, std::optional<plan::Frame> frame) {
    return plan::Assign(
        plan::MakeExpr({Type::Counter(), plan::WindowCall{.function = {std::string(function)},
                                                          .partition = {plan::Ref(row_id)},
                                                          .frame = std::move(frame)}}));
  };
  const plan::Assignment number = over_row(plan::op::kRowNumber, std::nullopt);
  const plan::Assignment count = over_row(plan::op::kCount, plan::Frame{});
  const PlanPtr first =
      plan::MakeFilter(plan::MakeWindow(matches, {number, count}),
                       plan::Compare(plan::op::kEqual, plan::Ref(number.column), plan::Counter(1)));
  return plan::MakeExtend(
      first,
      {plan::Assign(plan::Compare(plan::op::kGreater, plan::Ref(count.column), plan::Counter(1)))});
}

}  // namespace

Result Execute(const sql::Update& update, StatementContext& context) {
  dml::Target target =
      dml::OpenTarget(update.target.table, {"UPDATE", {catalog::privilege::kUpdate}}, context);
  const plan::binder::Source table = target.Scan(update.target.alias);
  const Column row_id = table.plan->columns.back();
  const plan::binder::Source matches = dml::MatchRows(table, update.from, update.where, target);

  plan::binder::Draws draws;
  plan::binder::Scope scope = target.ScopeOf(matches.columns, "the SET clause");
  scope.draws = &draws;
  plan::Exprs values = target.BindSet(update.set, scope);
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) values[i] = plan::Ref(table.plan->columns[i]);
  }
  values = plan::Concat(std::move(values), plan::Refs(target.HandleOf(*table.plan)));
  const PlanPtr rows = update.from ? OnePerRow(matches.plan, row_id) : matches.plan;
  if (update.from) values.push_back(plan::Ref(rows->columns.back()));

  const plan::Staged staged =
      target.Stage(plan::binder::Compute(plan::MakeExtend(rows, draws.assignments()), values));
  int64_t multi_joined = 0;
  if (staged.rows > 0) {
    plan::Columns columns = staged.plan->columns;
    if (update.from) {
      const plan::Assignment several = plan::CountIf(plan::Ref(columns.back()));
      multi_joined =
          target.OnlyRow(plan::MakeAggregate(staged.plan, {}, {several})).front().int64();
      columns.pop_back();
      if (multi_joined > 0 && context.state().parameters.IsOn("ERROR_ON_NONDETERMINISTIC_UPDATE")) {
        throw Error(
            ErrorCode::kDuplicateRow,
            "duplicate row detected during DML action: a target row joins several source rows",
            update.from->position);
      }
    }
    const auto handle = columns.begin() + std::ssize(target.columns());
    target.Change({plan::MakeSelect(staged.plan, {handle, columns.end()}),
                   plan::MakeSelect(staged.plan, plan::Concat<Column>({columns.begin(), handle},
                                                                      {columns.back()}))});
  }
  return dml::CountsResult(
      {{"rows updated", staged.rows}, {"multi-joined rows updated", multi_joined}});
}

}  // namespace firn::session
