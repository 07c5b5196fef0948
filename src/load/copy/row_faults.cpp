#include "load/copy/row_faults.h"

#include <algorithm>

#include "plan/build.h"
#include "plan/walk.h"
#include "store/store.h"

namespace firn::load {
namespace {

bool CanBeTried(const ColumnValue& value) {
  return !plan::IsVolatile(value.value) && !plan::Contains<plan::Subquery>(value.value);
}

plan::ExprPtr Succeeds(const ColumnValue& value) {
  const plan::ExprPtr present = plan::IsNotNull(value.value);
  const plan::ExprPtr tried = plan::MakeCall(plan::op::kTry, Type::Boolean(), {present});
  return value.column.nullable ? plan::IsNotNull(tried) : plan::IsTrue(tried);
}

// The first field that the value reads, as $n or directly.
std::optional<size_t> FieldOf(const plan::ExprPtr& value, const FileRows& rows) {
  const plan::ColumnSet read = plan::IdsOf(plan::FreeColumns(value));
  for (size_t i = 0; i < rows.fields().size(); ++i) {
    if (read.contains(rows.fields()[i].id) || read.contains(rows.relation().plan->columns[i].id)) {
      return i;
    }
  }
  return std::nullopt;
}

// An error ends the engine's transaction, so the values are computed on a connection of their own.
Fault Explain(const Row& row, FileRows& rows, const std::vector<ColumnValue>& values,
              engine::Connection& connection) {
  const plan::Columns& columns = rows.relation().plan->columns;
  plan::Exprs cells;
  for (size_t i = 0; i < row.size(); ++i) cells.push_back(plan::Constant(columns[i].type, row[i]));
  const plan::Substitution constants = plan::Replacing(columns, cells);
  for (const ColumnValue& value : values) {
    Fault fault{ErrorCode::kNullInColumn, "NULL result in a non-nullable column"};
    try {
      const plan::PlanPtr alone = plan::MakeProject(
          plan::MakeSingleRow(), {plan::Assign(plan::Substitute(value.value, constants))});
      if (!connection.Rows(alone).front().front().is_null() || value.column.nullable) continue;
    } catch (const Error& error) {
      fault = {error.code(), error.cause()};
    }
    fault.column = value.column.name;
    rows.Locate(row, FieldOf(value.value, rows), fault);
    return fault;
  }
  FIRN_FAIL("a row failed only once");
}

}  // namespace

RowFaults FindRowFaults(FileRows& rows, const std::vector<ColumnValue>& values, bool all,
                        const Workspace& workspace) {
  std::vector<ColumnValue> tried;
  plan::Exprs tests;
  for (const ColumnValue& value : values) {
    if (CanBeTried(value)) tests.push_back(Succeeds(tried.emplace_back(value)));
  }
  store::Transaction& transaction = workspace.transaction;
  const plan::PlanPtr& input = rows.relation().plan;
  const plan::Staged bad = transaction.Stage(plan::MakeFilter(input, plan::Not(plan::And(tests))));
  if (bad.rows == 0) return {input};
  RowFaults found{plan::MakeFilter(input, plan::And(tests)), bad.rows};
  const plan::Sort first{{{plan::Ref(rows.row_number())}}, all ? bad.rows : 1};
  const auto connection = transaction.channel().store().engine().Connect();
  connection->withholds_values = transaction.channel().connection().withholds_values;
  for (const Row& row : transaction.Rows(plan::MakeSort(bad.plan, first))) {
    transaction.channel().ThrowIfCancelled();
    found.faults.push_back(Explain(row, rows, tried, *connection));
  }
  return found;
}

}  // namespace firn::load
