#include "session/ddl/table_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/build.h"
#include "plan/column_rules.h"
#include "plan/functions/conversion.h"
#include "plan/walk.h"
#include "session/dml/target.h"
#include "sql/parse.h"
#include "store/rewrite.h"

namespace firn::session {
namespace {

using catalog::TableColumn;

void RequireNoNulls(const plan::PlanPtr& rows, const plan::ExprPtr& value,
                    const TableColumn& column, StatementContext& context) {
  const plan::PlanPtr nulls = plan::MakeFilter(rows, plan::IsNull(value));
  const plan::PlanPtr first = plan::MakeSort(nulls, {.limit = 1});
  if (!context.transaction().Rows(context.AtNow(first)).empty()) {
    throw Error(ErrorCode::kNullInColumn,
                fmt::format("column {} cannot be NOT NULL: existing rows have NULL in it",
                            catalog::QuoteIfNeeded(column.name)));
  }
}

// `rows` has the table's new columns.
void RequireNewChecksHold(const plan::PlanPtr& rows, const catalog::Table& before,
                          const catalog::Table& after, StatementContext& context) {
  for (const catalog::Key& key : after.keys) {
    if (key.condition.empty() ||
        std::ranges::count(before.keys, key.condition, &catalog::Key::condition) > 0)
      continue;
    const plan::PlanPtr broken =
        plan::MakeFilter(rows, plan::Breaks(key, after, rows->columns, context.bind_context()));
    if (context.transaction().Rows(context.AtNow(plan::MakeSort(broken, {.limit = 1}))).empty())
      continue;
    throw Error(ErrorCode::kExecution, "existing rows violate " + plan::DescribeCheck(key));
  }
}

void ConvertAllVersions(const catalog::Table& table, const plan::PlanPtr& rows,
                        StatementContext& context) {
  try {
    store::Convert(store::FieldsOf(table), context.AtNow(rows), context.transaction());
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kOutOfRange) throw;
    throw Error(error.code(),
                error.cause() + ", in a current row or in one that is kept for time travel");
  }
}

}  // namespace

plan::PlanPtr ScanAll(const catalog::Object& table) {
  return store::MakeScan(table.id, store::FieldsOf(table.table()));
}

void FillTable(const catalog::Object& table, const plan::PlanPtr& rows, Position position,
               StatementContext& context) {
  const dml::Target target(table, {.verb = "CREATE TABLE"}, position, context);
  plan::Assignments values;
  for (size_t i = 0; i < rows->columns.size(); ++i) {
    values.push_back(plan::Assign(target.Convert(i, plan::Ref(rows->columns[i]), position)));
  }
  target.Insert(plan::MakeProject(rows, values));
}

void MigrateRows(const catalog::Object& before, const catalog::Table& after,
                 StatementContext& context) {
  const std::vector<TableColumn>& old_columns = before.table().columns;
  if (before.iceberg() != nullptr && !store::HaveSameShape(old_columns, after.columns)) {
    throw Error(ErrorCode::kUnsupported,
                "the columns of an Iceberg table are changed on its cluster, and then adopted by "
                "CREATE OR ALTER ICEBERG TABLE without a column list");
  }
  const plan::PlanPtr rows = ScanAll(before);
  plan::Assignments values;
  store::Fields added;
  bool rewrite = false;
  for (const TableColumn& column : after.columns) {
    const auto old = std::ranges::find(old_columns, column.field, &TableColumn::field);
    const bool is_new = old == old_columns.end();
    const plan::ExprPtr value = is_new ? plan::BindDefault(column, context.bind_context())
                                       : plan::Ref(rows->columns[old - old_columns.begin()]);
    if (!column.nullable && (is_new ? !plan::IsVolatile(value) : old->nullable)) {
      RequireNoNulls(rows, value, column, context);
    }
    values.push_back(plan::Assign(
        plan::Cast(value, column.type, plan::CastMode::kImplicit, context.conventions())));
    if (is_new) added.push_back({column.field, column.type});
    // Text is stored alike at every length; a NUMBER's width depends on its precision.
    rewrite |= is_new ? !column.default_sql.empty() || column.identity
                      : column.type != old->type && column.type.Is(TypeKind::kNumber);
  }
  RequireNewChecksHold(plan::MakeProject(rows, values), before.table(), after, context);
  if (rewrite) {
    ConvertAllVersions(after, plan::MakeProject(rows, values), context);
    return;
  }
  for (const store::Field& field : added) context.transaction().AddField(before.id, field);
}

}  // namespace firn::session
