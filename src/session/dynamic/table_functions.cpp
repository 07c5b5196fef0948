#include "session/dynamic/table_functions.h"

#include <fmt/core.h>

#include <map>

#include "plan/build.h"
#include "plan/functions/functions.h"
#include "session/dynamic/dynamic.h"
#include "session/tasks/task_reports.h"

namespace firn::session {

void RequireInformationSchema(const catalog::Name& function, Position position,
                              StatementContext& context) {
  const catalog::Name schema(function.begin(), function.end() - 1);
  if ((schema.empty() ? context.path().schema : schema.back()) != "INFORMATION_SCHEMA") {
    throw Error(ErrorCode::kUnknownFunction,
                fmt::format("unknown table function {0}; did you mean INFORMATION_SCHEMA.{0}?",
                            function.back()),
                position);
  }
  // The functions cover the whole account, so scripts often call those of Snowflake's own database.
  if (schema.empty() || schema == catalog::Name{"SNOWFLAKE", "INFORMATION_SCHEMA"}) return;
  context.catalog().Resolve(catalog::NameSpace::kSchema, schema, context.path(), position);
}

std::optional<plan::Relation> CallDynamicTableFunction(const catalog::Name& name,
                                                       const plan::ConstantArguments& arguments,
                                                       StatementContext& context) {
  static const std::map<std::string, decltype(&RefreshHistory)> functions = {
      {"TASK_DEPENDENTS", TaskDependents},
      {"TASK_HISTORY", TaskHistory},
      {"PIPELINE_STATUS", PipelineStatus},
      {"DYNAMIC_TABLES", DynamicTablesFunction},
      {"DYNAMIC_TABLE_REFRESH_HISTORY", RefreshHistory},
      {"DYNAMIC_TABLE_GRAPH_HISTORY", GraphHistory}};
  const auto found = functions.find(name.back());
  if (found == functions.end()) return std::nullopt;
  RequireInformationSchema(name, arguments.position, context);
  return found->second(arguments, context);
}

plan::Relation ProjectNamed(const plan::PlanPtr& rows, const NamedExprs& columns) {
  plan::Relation relation;
  plan::Assignments values;
  for (const auto& [name, value] : columns) {
    relation.names.push_back(name);
    values.push_back(plan::Assign(value));
  }
  relation.plan = plan::MakeProject(rows, values);
  return relation;
}

plan::ExprPtr WholeSeconds(const plan::ExprPtr& duration) {
  const plan::Exprs operands = {plan::Widen(duration, Type::Number()),
                                plan::Constant(Type::Number(), kSecond)};
  return plan::BindCall("CEIL", {plan::BindCall("/", operands, "UTC")}, "UTC");
}

}  // namespace firn::session
