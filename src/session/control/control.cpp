#include "session/control/control.h"

#include <fmt/core.h>

#include "base/scoped_change.h"
#include "plan/build.h"
#include "session/access/identity.h"
#include "session/current_objects.h"
#include "session/ddl/object_lookup.h"
#include "session/run_statement.h"
#include "sql/ast/query.h"

namespace firn::session {
namespace {

using sql::ObjectKind;

ObjectKind UsedKind(const sql::Use& use, const StatementContext& context) {
  if (use.kind) return *use.kind;
  return context.NameOf(use.name).size() == 1 ? ObjectKind::kDatabase : ObjectKind::kSchema;
}

// The one row of the query, or NULLs if it has none.
std::vector<TypedValue> SingleRow(const sql::Query& query, StatementContext& context) {
  plan::Relation relation = plan::BindQuery(query, context.bind_context());
  relation.plan = plan::MakeSort(relation.plan, {.limit = 2});
  const Result result = context.Run(relation);
  if (result.rows.size() > 1) {
    throw Error(ErrorCode::kSubqueryRows, "single-row subquery returns more than one row",
                query.position);
  }
  std::vector<TypedValue> values;
  for (size_t i = 0; i < result.columns.size(); ++i) {
    values.push_back({result.columns[i].type, result.rows.empty() ? Value() : result.rows[0][i]});
  }
  return values;
}

}  // namespace

Result Execute(const sql::QueryPtr& query, StatementContext& context) {
  return context.Answer(plan::BindQuery(*query, context.bind_context()));
}

Result Execute(sql::TransactionControl control, StatementContext& context) {
  if (context.state().transaction_is_callers) {
    if (control == sql::TransactionControl::kBegin) {
      throw Unsupported("a transaction in a procedure that is called inside another transaction");
    }
    throw Error(ErrorCode::kExecution,
                "a procedure cannot end a transaction that its caller began");
  }
  switch (control) {
    case sql::TransactionControl::kBegin:
      context.BeginUserTransaction();
      break;
    case sql::TransactionControl::kCommit:
      context.CommitUserTransaction();
      break;
    case sql::TransactionControl::kRollback:
      context.RollBackUserTransaction();
      break;
  }
  return StatusResult(kExecuted);
}

Result Execute(const sql::Use& use, StatementContext& context) {
  const ObjectKind kind = UsedKind(use, context);
  if (kind == ObjectKind::kRole) {
    UseRole(context.Resolve(catalog::NameSpace::kRole, use.name, catalog::privilege::kAny), context,
            use.name.position);
  } else if (kind == ObjectKind::kDatabase || kind == ObjectKind::kSchema ||
             kind == ObjectKind::kWarehouse) {
    MakeCurrent(context.Resolve(NameSpaceOf(kind), use.name, catalog::privilege::kUsage),
                context.catalog(), context.state());
  } else {
    throw Error(ErrorCode::kSyntax, "USE takes a ROLE, WAREHOUSE, DATABASE or SCHEMA",
                use.name.position);
  }
  return StatusResult(kExecuted);
}

Result Execute(const sql::UseSecondaryRoles& use, StatementContext& context) {
  UseSecondaryRoles(use, context);
  return StatusResult(kExecuted);
}

Result Execute(const sql::AlterSession& alter, StatementContext& context) {
  Parameters parameters = context.state().parameters;
  for (const sql::Option& option : alter.set) parameters.Set(option);
  for (const sql::Identifier& name : alter.unset) parameters.Unset(name);
  if (parameters.autocommit() != context.state().parameters.autocommit()) {
    context.CommitUserTransaction();
  }
  context.state().parameters = std::move(parameters);
  return StatusResult(kExecuted);
}

Result Execute(const sql::SetVariables& set, StatementContext& context) {
  std::vector<TypedValue> values = SingleRow(*set.values, context);
  if (values.size() != set.names.size()) {
    throw Error(
        ErrorCode::kColumnCount,
        fmt::format("SET names {} variables but gives {} values", set.names.size(), values.size()),
        set.values->position);
  }
  for (size_t i = 0; i < values.size(); ++i) {
    const Variable fresh{.created_on = context.now()};
    Variable& variable =
        context.state().variables.try_emplace(set.names[i].name, fresh).first->second;
    variable.value = std::move(values[i]);
    variable.updated_on = context.now();
  }
  return StatusResult(kExecuted);
}

Result Execute(const sql::UnsetVariables& unset, StatementContext& context) {
  auto& variables = context.state().variables;
  for (const auto& [name, position] : unset.names) {
    if (!variables.contains(name)) {
      throw Error(ErrorCode::kNotFound, fmt::format("session variable '${}' does not exist", name),
                  position);
    }
  }
  for (const sql::Identifier& name : unset.names) variables.erase(name.name);
  return StatusResult(kExecuted);
}

Result Execute(const sql::Pipe& pipe, StatementContext& context) {
  SessionState& state = context.state();
  const ScopedChange own(state.piped, std::vector<std::string>());
  Result result;
  for (const sql::Statement& statement : pipe.statements) {
    result = RunNested(statement, context.bindings(), context);
    state.piped.push_back(state.history.QueryId(-1).value());
  }
  return result;
}

}  // namespace firn::session
