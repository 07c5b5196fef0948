#include "sql/parser/command.h"

#include "sql/parser/call.h"
#include "sql/parser/ddl_clauses.h"
#include "sql/parser/expression.h"
#include "sql/parser/query.h"

namespace firn::sql {
namespace {

Identifier ParseIdentifier(Cursor& cursor) { return cursor.ExpectIdentifier(); }

std::vector<Identifier> ParseVariableNames(Cursor& cursor) {
  return cursor.At("(") ? cursor.ExpectIdentifierList() : std::vector{cursor.ExpectIdentifier()};
}

QueryPtr SelectOf(const Exprs& values) {
  Select select;
  for (const ExprPtr& value : values) select.items.push_back({.expr = value});
  return std::make_shared<Query>(Query{std::move(select), values.front()->position});
}

// What follows the = of SET (a, b): a query or a list, which may itself start with a subquery.
QueryPtr ParseVariableValues(Cursor& cursor) {
  if (cursor.At("( SELECT") || cursor.At("( WITH")) return ParseQuery(cursor);
  return SelectOf(ParseExpressionList(cursor));
}

UseSecondaryRoles ParseSecondaryRoles(Cursor& cursor) {
  if (cursor.Accept("ALL")) return {.all = true};
  if (cursor.Accept("NONE")) return {};
  return {.roles = cursor.CommaSeparated(ParseIdentifier)};
}

}  // namespace

std::optional<TransactionControl> AcceptTransactionControl(Cursor& cursor) {
  if (cursor.Accept("START TRANSACTION") || cursor.Accept("BEGIN TRANSACTION") ||
      cursor.Accept("BEGIN WORK") || cursor.Accept("BEGIN")) {
    if (cursor.Accept("NAME")) cursor.ExpectIdentifier();
    return TransactionControl::kBegin;
  }
  const bool commit = cursor.Accept("COMMIT");
  if (!commit && !cursor.Accept("ROLLBACK")) return std::nullopt;
  if (!cursor.Accept("WORK")) cursor.Accept("TRANSACTION");
  return commit ? TransactionControl::kCommit : TransactionControl::kRollback;
}

Statement::Node ParseUse(Cursor& cursor) {
  cursor.Expect("USE");
  if (cursor.Accept("SECONDARY ROLES") || cursor.Accept("SECONDARY ROLE")) {
    return ParseSecondaryRoles(cursor);
  }
  if (cursor.At("TABLE") || cursor.At("VIEW") || cursor.At("DYNAMIC TABLE") || cursor.At("USER")) {
    cursor.Fail("ROLE, WAREHOUSE, DATABASE or SCHEMA");
  }
  const std::optional<ObjectKind> kind = AcceptObjectKind(cursor);
  return Use{kind, cursor.At(TokenKind::kString) ? cursor.ExpectIndirectName()
                                                 : cursor.ExpectObjectName()};
}

AlterSession ParseAlterSession(Cursor& cursor) {
  cursor.Expect("ALTER SESSION");
  if (cursor.Accept("UNSET")) return {.unset = ParseOptionNames(cursor)};
  cursor.Expect("SET");
  return {.set = ParseOptions(cursor)};
}

SetVariables ParseSetVariables(Cursor& cursor) {
  cursor.Expect("SET");
  SetVariables set{ParseVariableNames(cursor)};
  cursor.Expect("=");
  set.values =
      set.names.size() == 1 ? SelectOf({ParseExpression(cursor)}) : ParseVariableValues(cursor);
  return set;
}

UnsetVariables ParseUnsetVariables(Cursor& cursor) {
  cursor.Expect("UNSET");
  return {ParseVariableNames(cursor)};
}

CallProcedure ParseCallProcedure(Cursor& cursor) {
  cursor.Expect("CALL");
  return ParseCalledProcedure(cursor);
}

CallProcedure ParseCalledProcedure(Cursor& cursor) {
  ObjectName name = cursor.ExpectObjectName();
  cursor.Expect("(");
  Arguments arguments = ParseArguments(cursor);
  cursor.Expect(")");
  return {std::move(name), std::move(arguments.positional), std::move(arguments.named)};
}

ExecuteImmediate ParseExecuteImmediate(Cursor& cursor) {
  cursor.Refuse("EXECUTE IMMEDIATE FROM");
  cursor.Expect("EXECUTE IMMEDIATE");
  ExecuteImmediate execute{ParseExpression(cursor)};
  if (cursor.Accept("USING")) execute.values = ParseExpressionList(cursor);
  return execute;
}

}  // namespace firn::sql
