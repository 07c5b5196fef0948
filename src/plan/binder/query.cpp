#include "plan/binder/query.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/overloaded.h"
#include "plan/binder/ctes.h"
#include "plan/binder/expressions.h"
#include "plan/binder/ordering.h"
#include "plan/binder/select.h"
#include "plan/binder/set_operations.h"
#include "plan/build.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"

namespace firn::plan::binder {
namespace {

// What a query counts for against Binder::Spend, besides its expressions.
constexpr int kStepsOfQuery = 100;

BoundQuery BindValues(const sql::Values& values, Position position, const QueryContext& context) {
  CheckRowWidths(values);
  const Scope scope{.query = context, .clause = "VALUES"};
  std::vector<Exprs> rows;
  for (const sql::Exprs& row : values.rows) rows.push_back(BindExprs(row, scope));
  BoundQuery result;
  Columns columns;
  for (size_t i = 0; i < rows.front().size(); ++i) {
    std::vector<Type> types;
    for (const Exprs& row : rows) types.push_back(row[i]->type);
    const Type type = CommonType(types, position);
    for (Exprs& row : rows) row[i] = context.binder->Convert(row[i], type, position);
    columns.push_back(NewColumn(type));
    result.names.push_back(fmt::format("COLUMN{}", i + 1));
    result.named.push_back(true);
  }
  result.plan = SeparateLiterals(MakeValues(std::move(columns), std::move(rows)));
  return result;
}

// For any body but a SELECT, ORDER BY sees only the outputs.
BoundQuery SortOutputs(BoundQuery body, const sql::Query& query, const QueryContext& context) {
  const Source source = SourceOf(body);
  const SortKeys order = BindOrderBy(query.order_by, body.names, Refs(body.plan->columns),
                                     {.query = context, .columns = source.columns});
  body.plan = SortAndLimit(body.plan, order, query, context);
  return body;
}

}  // namespace

BoundQuery BindQuery(const sql::Query& query, const QueryContext& context) {
  const Binder::Level level(*context.binder, query.position);
  context.binder->Spend(kStepsOfQuery, query.position);
  const WithClause with(query, context);
  const QueryContext& inner = with.context();
  BoundQuery bound = std::visit(
      Overloaded{[&](const sql::Select&) { return BindSelect(query, inner); },
                 [&](const sql::Values& values) {
                   return SortOutputs(BindValues(values, query.position, inner), query, inner);
                 },
                 [&](const sql::SetOperation& operation) {
                   return SortOutputs(BindSetOperation(operation, inner), query, inner);
                 },
                 [&](const sql::QueryPtr& nested) {
                   return SortOutputs(BindQuery(*nested, inner), query, inner);
                 }},
      query.body);
  context.binder->CheckExtent(bound.plan, query.position);
  return bound;
}

void CheckRowWidths(const sql::Values& values) {
  const size_t width = values.rows.front().size();
  for (const sql::Exprs& row : values.rows) {
    if (row.size() == width) continue;
    throw Error(
        ErrorCode::kColumnCount,
        fmt::format("this row of VALUES has {} values, but the first has {}", row.size(), width),
        row.empty() ? Position() : row.front()->position);
  }
}

ExprPtr ValueOf(const Column& column) {
  return column.type.Is(TypeKind::kNull) ? Null(column.type) : Ref(column);
}

PlanPtr Compute(const PlanPtr& input, const Exprs& values) {
  if (std::ranges::equal(values, Refs(input->columns), Equal)) return input;
  Assignments assignments;
  for (const ExprPtr& value : values) assignments.push_back(Assign(value));
  return MakeProject(input, assignments);
}

PlanPtr ConvertColumns(const PlanPtr& input, const std::vector<Type>& types, Position position,
                       const Binder& binder) {
  Exprs values;
  for (size_t i = 0; i < types.size(); ++i) {
    values.push_back(binder.Convert(ValueOf(input->columns[i]), types[i], position));
  }
  return Compute(input, values);
}

bool ReadsAny(const Columns& read, const Columns& columns) {
  return std::ranges::find_first_of(read, columns, {}, &Column::id, &Column::id) != read.end();
}

}  // namespace firn::plan::binder
