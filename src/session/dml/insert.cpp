#include "plan/binder/expressions.h"
#include "plan/binder/query.h"
#include "plan/rewrite/rewrites.h"
#include "session/dml/dml.h"
#include "session/dml/target.h"

namespace firn::session {
namespace {

using dml::Target;

// Rows for some columns of the target, already of their types.
struct GivenRows {
  plan::PlanPtr plan;
  std::vector<size_t> columns;
};

const sql::Values* PlainValues(const sql::Query& query) {
  if (!query.with.empty() || !query.order_by.empty() || query.limit || query.offset) return nullptr;
  if (const auto* nested = query.As<sql::QueryPtr>()) return PlainValues(**nested);
  return query.As<sql::Values>();
}

// A literal that does not fit its column is reported at once, with its place among the rows.
plan::ExprPtr BindCell(size_t column, const sql::Expr& cell, const plan::binder::Scope& scope,
                       Target& target) {
  plan::ExprPtr value = target.BindValue(column, cell, scope);
  if (!cell.As<sql::Literal>() || value->As<plan::Literal>()) return value;
  return plan::Constant(value->type,
                        plan::binder::Evaluate(value, scope.clause, cell.position, scope.binder()));
}

// Each value goes straight to its column's type, since the rows may have no type in common.
GivenRows BindValues(const sql::Insert& insert, const sql::Values& values, Target& target,
                     StatementContext& context) {
  plan::binder::CheckRowWidths(values);
  const std::vector<size_t> columns =
      target.ColumnsFor(insert.columns, values.rows.front().size(), insert.source->position);
  const plan::binder::Scope scope{.query = target.query_context(), .clause = "VALUES"};
  std::vector<plan::Exprs> rows;
  rows.reserve(values.rows.size());
  const auto* batch = context.bindings().batch;
  for (size_t round = 0; round < (batch != nullptr ? batch->size() : 1); ++round) {
    if (batch != nullptr) context.SetBindings({(*batch)[round]});
    for (const sql::Exprs& written : values.rows) {
      plan::Exprs& row = rows.emplace_back();
      for (size_t i = 0; i < columns.size(); ++i) {
        row.push_back(BindCell(columns[i], *written[i], scope, target));
      }
    }
  }
  plan::Columns outputs;
  for (const size_t column : columns)
    outputs.push_back(plan::NewColumn(target.columns()[column].type));
  return {plan::SeparateLiterals(plan::MakeValues(std::move(outputs), std::move(rows))), columns};
}

GivenRows BindSource(const sql::Insert& insert, Target& target, StatementContext& context) {
  if (const sql::Values* values = PlainValues(*insert.source)) {
    return BindValues(insert, *values, target, context);
  }
  const Position position = insert.source->position;
  const plan::PlanPtr rows = plan::binder::BindQuery(*insert.source, target.query_context()).plan;
  const std::vector<size_t> columns =
      target.ColumnsFor(insert.columns, rows->columns.size(), position);
  plan::Exprs values;
  for (size_t i = 0; i < columns.size(); ++i) {
    values.push_back(target.Convert(columns[i], plan::binder::ValueOf(rows->columns[i]), position));
  }
  return {plan::binder::Compute(rows, values), columns};
}

}  // namespace

Result Execute(const sql::Insert& insert, StatementContext& context) {
  Target target = dml::OpenTarget(insert.table, dml::Inserting(insert.overwrite), context);
  const GivenRows given = BindSource(insert, target, context);
  dml::RowValues values(target.columns().size());
  for (size_t i = 0; i < given.columns.size(); ++i) {
    values[given.columns[i]] = plan::Ref(given.plan->columns[i]);
  }
  const plan::PlanPtr rows =
      plan::binder::Compute(given.plan, target.WithDefaults(std::move(values)));
  return dml::CountsResult(
      {{"rows inserted", insert.overwrite ? target.Overwrite(rows) : target.Insert(rows)}});
}

}  // namespace firn::session
