#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "plan/binder/scope.h"
#include "plan/build.h"
#include "session/frozen/edits.h"
#include "session/statement_context.h"
#include "sql/ast/dml.h"

namespace firn::session::dml {

// A value for each column of a table; null where none is given.
using RowValues = plan::Exprs;

// What a statement does to its table.
struct Operation {
  std::string_view verb;  // for the errors
  std::vector<catalog::Privilege> privileges;
};
Operation Inserting(bool overwrite);

// The table that one statement changes. Columns are told by their index in it.
class Target {
 public:
  // The statement has called BeginWrite. Throws unless the object is a plain table, or one
  // with a frozen region, to which the changes are then confined; and unless the session has the
  // privileges of the operation.
  Target(const catalog::Object& object, const Operation& operation, Position position,
         StatementContext& context);

  bool is_dynamic() const { return frozen_edit_ != nullptr; }
  const std::vector<catalog::TableColumn>& columns() const { return object_.table().columns; }

  // The table's rows, with their row ids in the last column. Those of an Iceberg table are made up,
  // and hold only for one reading.
  plan::binder::Source Scan(const std::optional<sql::Identifier>& alias) const;
  // The columns of such a scan by which Change finds a row again. The row id is the last.
  plan::Columns HandleOf(const plan::Plan& scan) const;
  plan::binder::Scope ScopeOf(const plan::binder::ScopeColumns& visible, std::string_view clause);
  plan::binder::QueryContext query_context() { return {&binder_}; }

  // All columns for an empty list. Throws unless that makes `value_count` of them.
  std::vector<size_t> ColumnsFor(const std::vector<sql::Identifier>& names, size_t value_count,
                                 Position position) const;
  size_t FindColumn(const sql::Identifier& name) const;

  // These give the column's type.
  plan::ExprPtr Convert(size_t column, const plan::ExprPtr& value, Position position) const;
  plan::ExprPtr BindValue(size_t column, const sql::Expr& value, const plan::binder::Scope& scope);
  plan::ExprPtr DefaultOf(size_t column);

  RowValues BindSet(const std::vector<sql::SetClause>& set, const plan::binder::Scope& scope);
  RowValues WithDefaults(RowValues values);

  plan::Staged Stage(const plan::PlanPtr& rows) const;
  Row OnlyRow(const plan::PlanPtr& plan) const;

  // `rows` has the table's columns. These return the number of rows.
  int64_t Insert(const plan::PlanPtr& rows) const;
  int64_t Overwrite(const plan::PlanPtr& rows) const;
  int64_t RemoveAll() const;
  // Takes out the rows with the handles that `went` has, and puts in those that `came` has: the
  // table's columns, and then the row id to keep, or NULL. Both are staged.
  void Change(const plan::RowChange& change) const;

 private:
  // Where the table's rows are.
  plan::Staging& staging() const;
  store::ClusterSession* cluster() const;  // null for a local table
  plan::PlanPtr Confined(const plan::PlanPtr& rows) const;
  void ChangeByValue(const plan::RowChange& change) const;
  plan::PlanPtr RefuseNulls(const plan::PlanPtr& rows) const;
  plan::PlanPtr EnforceChecks(const plan::PlanPtr& rows) const;
  // Checked, with the clock bound, and in the order of the clustering keys.
  plan::PlanPtr ToStore(const plan::PlanPtr& rows) const;

  StatementContext& context_;
  const catalog::Object& object_;
  plan::BindContext bind_context_;
  plan::binder::Binder binder_;
  std::shared_ptr<FrozenEdit> frozen_edit_;  // null for a plain table
  RowValues defaults_;                       // bound when first needed
};

// Locks the table and opens the transaction.
Target OpenTarget(const sql::ObjectName& name, const Operation& operation,
                  StatementContext& context);

// The answer of DML: for each pair, a column "number of <what>".
Result CountsResult(const std::vector<std::pair<std::string_view, int64_t>>& counts);

// Those of `rows`, each paired with every row of `others` (which may be missing), for which
// `where` holds.
plan::binder::Source MatchRows(const plan::binder::Source& rows, const sql::TableRefPtr& others,
                               const sql::ExprPtr& where, Target& target);

}  // namespace firn::session::dml
