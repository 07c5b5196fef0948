#include "session/scripting/scripting.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "session/context_functions.h"
#include "session/control/remote.h"
#include "session/ddl/object_lookup.h"
#include "session/dynamic/dynamic.h"
#include "session/routines/definition.h"
#include "session/run_statement.h"
#include "session/scripting/interpreter.h"
#include "session/scripting/procedures.h"
#include "session/tasks/tasks.h"
#include "sql/parse_statement.h"

namespace firn::session {
namespace {

using SystemProcedure = Result (*)(const sql::CallProcedure&, StatementContext&);

// There is no event table, so these go nowhere, as in an account without one.
Result DiscardEvent(const sql::CallProcedure& call, StatementContext& context) {
  for (const sql::ExprPtr& value : call.args)
    plan::EvaluateConstant(*value, context.bind_context());
  return StatusResult(kExecuted);
}

SystemProcedure FindSystemProcedure(const std::string& name) {
  static const std::map<std::string, SystemProcedure> kProcedures{
      {"SYSTEM$ADD_EVENT", DiscardEvent},
      {"SYSTEM$CANCEL_ALL_QUERIES", CancelAllQueries},
      {"SYSTEM$CANCEL_QUERY", CancelQuery},
      {"SYSTEM$LOG", DiscardEvent},
      {"SYSTEM$LOG_DEBUG", DiscardEvent},
      {"SYSTEM$LOG_ERROR", DiscardEvent},
      {"SYSTEM$LOG_FATAL", DiscardEvent},
      {"SYSTEM$LOG_INFO", DiscardEvent},
      {"SYSTEM$LOG_TRACE", DiscardEvent},
      {"SYSTEM$LOG_WARN", DiscardEvent},
      {"SYSTEM$SET_RETURN_VALUE", SetReturnValue},
      {"SYSTEM$SET_SPAN_ATTRIBUTES", DiscardEvent},
      {"SYSTEM$TASK_DEPENDENTS_ENABLE", EnableDependents},
      {"SYSTEM$WAIT", Wait},
  };
  const auto found = kProcedures.find(name);
  return found != kProcedures.end() ? found->second : nullptr;
}

Result OneCell(const std::string& name, const TypedValue& cell) {
  return {{{name, cell.type.Is(TypeKind::kNull) ? Type::Varchar() : cell.type}}, {{cell.value}}};
}

Result CallSystemFunction(const std::string& name, const sql::CallProcedure& call,
                          StatementContext& context) {
  if (!IsContextFunction(name)) throw Unsupported(name, call.name.position);
  const sql::Expr function{
      sql::Call{.name = name, .args = call.args, .named_args = call.named_args},
      call.name.position};
  return OneCell(name, plan::EvaluateConstant(function, context.bind_context()));
}

}  // namespace

Result Execute(const sql::AnonymousBlock& block, StatementContext& context) {
  const bool in_transaction = context.state().transaction != nullptr;
  try {
    const scripting::Returned returned = scripting::RunScript(*block.block, {}, context);
    if (returned.table) return {returned.table->columns, returned.table->rows};
    return OneCell("anonymous block", returned.value);
  } catch (const Error&) {
    if (!in_transaction) context.RollBackUserTransaction();
    throw;
  }
}

Result Execute(const sql::ExecuteImmediate& execute, StatementContext& context) {
  const Position position = execute.text->position;
  const TypedValue text = plan::EvaluateConstant(*execute.text, context.bind_context());
  if (!text.type.Is(TypeKind::kVarchar) || text.value.is_null()) {
    throw Error(ErrorCode::kArgumentType, "EXECUTE IMMEDIATE takes text that is not NULL",
                position);
  }
  Bindings bindings;
  for (const sql::ExprPtr& value : execute.values) {
    bindings.positional.push_back(plan::EvaluateConstant(*value, context.bind_context()));
  }
  context.Commit();
  try {
    return RunNested(sql::ParseStatement(text.value.text()), std::move(bindings), context);
  } catch (const Error& error) {
    throw scripting::Within("the text of EXECUTE IMMEDIATE", error, position);
  }
}

Result Execute(const sql::CallProcedure& call, StatementContext& context) {
  const catalog::Name name = context.NameOf(call.name);
  if (name.size() > 1 || !name.front().starts_with("SYSTEM$")) {
    const auto overloads =
        context.catalog().Overloads(catalog::NameSpace::kProcedure, name, context.path());
    if (!overloads.empty()) return scripting::CallOneOf(overloads, call, context);
    throw Error(ErrorCode::kUnknownFunction, "unknown procedure " + JoinText(name, "."),
                call.name.position);
  }
  const SystemProcedure procedure = FindSystemProcedure(name.front());
  return procedure != nullptr ? procedure(call, context)
                              : CallSystemFunction(name.front(), call, context);
}

std::string CheckBody(const sql::Body& body) {
  try {
    sql::ParseStatementAt(body.text, body.position);
    return "";
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnsupported) throw;
    return fmt::format(" Warning: it will fail when it runs: {}.", error.what());
  }
}

Result Execute(const sql::CallAnonymousProcedure& anonymous, StatementContext& context) {
  catalog::Routine routine = RoutineOf(anonymous.definition);
  routine.as_caller = true;
  const catalog::Object procedure{.name = anonymous.definition.head.name.parts.front(),
                                  .details = std::move(routine)};
  return scripting::CallOneOf({&procedure}, anonymous.call, context);
}

std::optional<sql::CallProcedure> AsSystemCall(const sql::Statement& statement) {
  const auto* query = statement.As<sql::QueryPtr>();
  const sql::Select* select = query != nullptr ? (*query)->As<sql::Select>() : nullptr;
  if (select == nullptr || select->items.size() != 1 || select->from || select->where) {
    return std::nullopt;
  }
  const sql::Expr& item = *select->items.front().expr;
  const auto* call = item.As<sql::Call>();
  if (call == nullptr || FindSystemProcedure(call->name) == nullptr) return std::nullopt;
  return sql::CallProcedure{
      {.parts = {call->name}, .position = item.position}, call->args, call->named_args};
}

}  // namespace firn::session
