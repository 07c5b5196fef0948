#include "session/scripting/procedures.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/convert.h"
#include "base/scoped_change.h"
#include "plan/overloads.h"
#include "session/scripting/interpreter.h"
#include "sql/parse.h"
#include "sql/parse_statement.h"

namespace firn::session::scripting {
namespace {

using Arguments = std::map<std::string, TypedValue>;

// A body of one statement is a block of that statement.
std::shared_ptr<const sql::script::Block> BlockOf(const catalog::Routine& routine) {
  auto body = std::make_shared<const sql::Statement>(sql::ParseStatement(routine.body));
  if (const auto* block = body->As<sql::AnonymousBlock>()) return block->block;
  auto block = std::make_shared<sql::script::Block>();
  block->body.push_back({sql::script::Sql{body}, body->position});
  return block;
}

std::vector<plan::RoutineArgument> BindArguments(const sql::CallProcedure& call,
                                                 StatementContext& context) {
  std::vector<plan::RoutineArgument> arguments;
  for (const sql::ExprPtr& value : call.args) {
    arguments.push_back({"", plan::BindScalar(*value, {}, context.bind_context())});
  }
  for (const auto& [parameter, value] : call.named_args) {
    arguments.push_back({parameter.name, plan::BindScalar(*value, {}, context.bind_context())});
  }
  return arguments;
}

// Empty unless the argument is a script's variable.
std::string VariableNamedBy(const sql::Expr& argument) {
  if (const auto* variable = argument.As<sql::Variable>())
    return variable->bound ? variable->name : "";
  const auto* column = argument.As<sql::ColumnName>();
  return column != nullptr && column->name.parts.size() == 1 ? column->name.parts.front() : "";
}

// The caller's variable for each OUT parameter, by the parameter's name.
std::map<std::string, std::string> OutputVariables(const catalog::Routine& routine,
                                                   const sql::CallProcedure& call,
                                                   const Bindings& bindings) {
  std::map<std::string, std::string> outputs;
  for (size_t i = 0; i < routine.parameters.size(); ++i) {
    const catalog::Parameter& parameter = routine.parameters[i];
    if (!parameter.is_output) continue;
    sql::ExprPtr argument = i < call.args.size() ? call.args[i] : nullptr;
    for (const auto& [name, value] : call.named_args) {
      if (name.name == parameter.name) argument = value;
    }
    outputs[parameter.name] = VariableNamedBy(*argument);
    if (bindings.assign && bindings.named({outputs[parameter.name]})) continue;
    throw Error(ErrorCode::kArgumentType,
                fmt::format("the OUT parameter {} takes a variable of a block", parameter.name),
                argument->position);
  }
  return outputs;
}

// As with functions, lengths are not enforced, and a bare NUMBER keeps the scale of a NUMBER.
Type TypeAs(const catalog::Parameter& parameter, Type given) {
  if (!parameter.type.Is(TypeKind::kNumber)) return WidestLike(parameter.type);
  return parameter.any_scale && given.Is(TypeKind::kNumber) ? WidestLike(given) : parameter.type;
}

Arguments EvaluateArguments(const plan::RoutineMatch& match, StatementContext& context) {
  const TimeZone zone = TimeZone::Named(context.time_zone());
  const auto& parameters = match.routine->As<catalog::Routine>()->parameters;
  Arguments arguments;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const plan::ExprPtr value =
        match.arguments[i] ? match.arguments[i]
                           : plan::BindScalar(*sql::ParseExpression(parameters[i].default_sql), {},
                                              context.bind_context());
    arguments[parameters[i].name] =
        ConvertValue({value->type, context.environment().Evaluate(value)},
                     TypeAs(parameters[i], value->type), zone);
  }
  return arguments;
}

Result TableAsDeclared(const Result& table, const std::vector<catalog::Parameter>& columns,
                       const TimeZone& zone) {
  Result result{table.columns, table.rows};
  if (columns.empty()) return result;
  if (columns.size() != table.columns.size()) {
    throw Error(ErrorCode::kColumnCount,
                fmt::format("RETURNS TABLE declares {} columns, but {} were returned",
                            columns.size(), table.columns.size()));
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    const Type from = table.columns[i].type;
    if (!columns[i].name.empty()) result.columns[i].name = columns[i].name;
    result.columns[i].type = TypeAs(columns[i], from);
    for (Row& row : result.rows) {
      row[i] = ConvertValue({from, row[i]}, result.columns[i].type, zone).value;
    }
  }
  return result;
}

// Snowflake does not enforce RETURNS, so a value takes that type only if it loses nothing by it.
TypedValue ValueAsDeclared(const TypedValue& value, Type type, const TimeZone& zone) {
  if (value.value.is_null() || type.Is(TypeKind::kVarchar)) return ConvertValue(value, type, zone);
  if (!IsConvertible(value.type, type) || !IsConvertible(type, value.type)) return value;
  const std::optional<Value> there = TryConvert(value.value, {value.type, type, zone});
  const bool exact = there && TryConvert(*there, {type, value.type, zone}) == value.value;
  return there && exact ? TypedValue{type, *there} : value;
}

Result ResultAsDeclared(const Returned& returned, const catalog::Object& procedure,
                        const TimeZone& zone) {
  const catalog::Routine& routine = *procedure.As<catalog::Routine>();
  if (routine.returns_table != (returned.table != nullptr)) {
    throw Error(ErrorCode::kTypeMismatch,
                routine.returns_table ? "it is declared RETURNS TABLE, but returned no table"
                                      : "it returned a table, but is not declared RETURNS TABLE");
  }
  if (returned.table) return TableAsDeclared(*returned.table, routine.columns, zone);
  const TypedValue value =
      ValueAsDeclared(returned.value, TypeAs(routine.result, returned.value.type), zone);
  return {{{procedure.name, value.type}}, {{value.value}}};
}

// A transaction that the procedure begins must end in it.
Returned RunBody(const catalog::Routine& routine, const Arguments& arguments,
                 StatementContext& context) {
  SessionState& state = context.state();
  const auto block = BlockOf(routine);
  const bool was_callers =
      std::exchange(state.transaction_is_callers, state.transaction != nullptr);
  const auto leave = [&] {
    const bool left_open = state.transaction && !state.transaction_is_callers;
    if (left_open) context.RollBackUserTransaction();
    state.transaction_is_callers = was_callers && state.transaction;
    return left_open;
  };
  Returned returned;
  try {
    returned = RunScript(*block, arguments, context);
  } catch (...) {
    leave();
    throw;
  }
  if (!leave()) return returned;
  throw Error(ErrorCode::kExecution, "it left a transaction open, which was rolled back");
}

Returned RunAsOwner(const catalog::Object& procedure, const Arguments& arguments,
                    StatementContext& context) {
  const catalog::SearchPath home = context.catalog().PathOf(procedure);
  SessionState& state = context.state();
  const ScopedChange database(state.path.database, home.database);
  const ScopedChange schema(state.path.schema, home.schema);
  // Another's procedure keeps its results from the caller, and gets none of the caller's files.
  std::optional<ScopedChange<ResultHistory>> results;
  std::optional<ScopedChange<load::ClientFiles*>> files;
  if (!context.access().Owns(procedure)) {
    results.emplace(state.history, ResultHistory());
    files.emplace(state.client_files, nullptr);
  }
  const ScopedChange role(state.role, procedure.owner);
  const ScopedChange rights(state.owners_rights, home.actor);
  return RunBody(*procedure.As<catalog::Routine>(), arguments, context);
}

}  // namespace

Error Within(const std::string& what, const Error& error, Position position) {
  // These concern the whole chain of calls, which may be long.
  if (error.code() == ErrorCode::kCancelled || error.code() == ErrorCode::kRecursion) {
    return {error.code(), error.cause(), position};
  }
  return {error.code(),
          fmt::format("in {}{} {}", what, error.position().known() ? "," : ":", error.what()),
          position};
}

Result CallOneOf(const std::vector<const catalog::Object*>& overloads,
                 const sql::CallProcedure& call, StatementContext& context) {
  const plan::RoutineMatch match =
      plan::ChooseOverload(overloads, BindArguments(call, context), call.name.position);
  // Copied, since the transaction ends and the body may drop it.
  const catalog::Object procedure = *match.routine;
  // An anonymous one is not in the catalog.
  if (context.catalog().Find(procedure.id) != nullptr) {
    context.Require(catalog::privilege::kUsage, procedure, call.name.position);
  }
  const catalog::Routine& routine = *procedure.As<catalog::Routine>();
  const auto outputs = OutputVariables(routine, call, context.bindings());
  const Arguments arguments = EvaluateArguments(match, context);
  const auto assign = context.bindings().assign;
  context.SetBindings({});
  const auto is_null = [](const auto& argument) { return argument.second.value.is_null(); };
  try {
    Returned returned{.arguments = arguments};
    if (!routine.strict || routine.returns_table || std::ranges::none_of(arguments, is_null)) {
      returned = routine.as_caller ? RunBody(routine, arguments, context)
                                   : RunAsOwner(procedure, arguments, context);
    }
    for (const auto& [parameter, variable] : outputs)
      assign(variable, returned.arguments[parameter]);
    return ResultAsDeclared(returned, procedure, TimeZone::Named(context.time_zone()));
  } catch (const Error& error) {
    throw Within("procedure " + catalog::QuoteIfNeeded(procedure.name), error, call.name.position);
  }
}

}  // namespace firn::session::scripting
