#include "session/quality/attachments.h"

#include <fmt/core.h>

#include <algorithm>

#include "plan/dependencies.h"
#include "plan/system_metrics.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/relation_columns.h"
#include "session/quality/measurement.h"
#include "session/quality/references.h"
#include "session/quality/rights.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::AttachedMetric;
using catalog::NameSpace;
using ChangeKind = sql::MetricChange::Kind;

// As in Snowflake, TABLE stands for any kind that can be measured.
const catalog::Object& MeasurableRelation(sql::ObjectKind kind, const sql::ObjectName& name,
                                          StatementContext& context) {
  const catalog::Object& relation =
      context.Resolve(NameSpace::kRelation, name, catalog::privilege::kSelect);
  if (kind != sql::ObjectKind::kTable || relation.As<catalog::Stream>())
    RequireKind(relation, kind, name.position);
  return relation;
}

std::vector<std::string> SpeltNames(const std::vector<sql::Identifier>& identifiers) {
  std::vector<std::string> names;
  names.reserve(identifiers.size());
  for (const sql::Identifier& identifier : identifiers) names.push_back(identifier.name);
  return names;
}

// What it names need not exist, so that an attachment that has lost a part can still be dropped.
catalog::MetricCall CallOf(const sql::MetricBinding& binding, StatementContext& context) {
  catalog::MetricCall call{CompleteName(context.NameOf(binding.function), context.path()),
                           SpeltNames(binding.columns)};
  for (const sql::MetricTable& table : binding.tables) {
    call.tables.push_back(
        {CompleteName(context.NameOf(table.name), context.path()), SpeltNames(table.columns)});
  }
  return call;
}

// The text is stored and evaluated by other sessions, where it must mean the same.
void RequireSelfContained(const sql::Expr& expr, StatementContext& context) {
  sql::Exprs operands;
  bool allowed = !expr.As<sql::Variable>() && !expr.As<sql::Subquery>();
  if (const auto* call = expr.As<sql::Call>()) {
    operands = call->args;
    for (const sql::NamedArgument& argument : call->named_args) operands.push_back(argument.value);
    allowed = !context.environment().HasContextFunction(call->name) &&
              plan::DependenciesOf(expr, context.path(), context.catalog()).functions.empty();
  }
  if (const auto* cast = expr.As<sql::Cast>()) operands = {cast->value};
  if (const auto* tuple = expr.As<sql::Tuple>()) operands = tuple->values;
  if (const auto* lambda = expr.As<sql::Lambda>()) operands = {lambda->body};
  for (const sql::ExprPtr& operand : operands) RequireSelfContained(*operand, context);
  if (allowed) return;
  throw Error(ErrorCode::kCompilation,
              "this condition cannot hold a subquery, a variable, a user's function or a function "
              "of the session",
              expr.position);
}

void CheckColumnsExist(const std::vector<sql::Identifier>& names, const catalog::Object& relation,
                       StatementContext& context) {
  const std::vector<catalog::TableColumn> columns = ColumnsOf(relation, context);
  for (const sql::Identifier& name : names) IndexOfColumn(name, columns);
}

void CheckMetricArguments(const sql::MetricBinding& binding, const catalog::MetricCall& call,
                          const catalog::Object& relation, StatementContext& context) {
  CheckColumnsExist(binding.columns, relation, context);
  for (const sql::MetricTable& table : binding.tables)
    CheckColumnsExist(
        table.columns,
        context.Resolve(NameSpace::kRelation, table.name, catalog::privilege::kSelect), context);
  const plan::SystemMetric* system = plan::FindSystemMetric(call.function);
  const bool of_rows = system != nullptr && system->form == plan::SystemMetric::Form::kRows;
  const bool of_changes = MeasuresLastChange(call) && relation.As<catalog::Table>();
  if (call.columns.empty() == (of_rows || of_changes)) return;
  throw Error(ErrorCode::kArgumentCount,
              fmt::format("{} {}", call.function.back(),
                          of_rows ? "takes no column: write ON ()" : "needs a column here"),
              binding.function.position);
}

Type TypeOfMetric(const AttachedMetric& metric, const catalog::Object& relation, Position position,
                  StatementContext& context) {
  try {
    return BindMetric(metric, relation, BindPurpose::kDescribe, context)->type;
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), position);
  }
}

void ChangeExpectations(ChangeKind kind, const sql::MetricBinding& binding,
                        const catalog::Object& relation, AttachedMetric& metric,
                        StatementContext& context) {
  std::vector<catalog::Expectation>& expectations = metric.expectations;
  for (const auto& [name, condition, text] : binding.expectations) {
    const auto found = std::ranges::find(expectations, name.name, &catalog::Expectation::name);
    const bool exists = found != expectations.end();
    if (exists == (kind == ChangeKind::kAddExpectations)) {
      throw Error(exists ? ErrorCode::kAlreadyExists : ErrorCode::kNotFound,
                  fmt::format("expectation '{}' {}", catalog::QuoteIfNeeded(name.name),
                              exists ? "already exists" : "does not exist"),
                  name.position);
    }
    if (kind == ChangeKind::kDropExpectations) {
      expectations.erase(found);
      continue;
    }
    const Type type = TypeOfMetric(metric, relation, binding.function.position, context);
    BindExpectation(*condition, plan::NewColumn(type), context.describe_context(context.path()));
    RequireSelfContained(*condition, context);
    (exists ? *found : expectations.emplace_back()) = {name.name, text};
  }
}

AttachedMetric DefineMetric(const sql::MetricBinding& binding, const catalog::Object& relation,
                            StatementContext& context) {
  AttachedMetric metric{CallOf(binding, context)};
  if (binding.lambda) metric.lambda = sql::Print(*binding.lambda);
  if (binding.role)
    metric.role = context.Resolve(NameSpace::kRole, *binding.role, catalog::privilege::kAny).name;
  AuthorizeAttaching(metric, relation, binding.function.position, context);
  CheckMetricArguments(binding, metric.call, relation, context);
  TypeOfMetric(metric, relation, binding.function.position, context);
  if (binding.lambda) RequireSelfContained(*binding.lambda, context);
  ChangeExpectations(ChangeKind::kAddExpectations, binding, relation, metric, context);
  return metric;
}

void ApplyMetricChange(const sql::MetricChange& change, catalog::Object& relation,
                       StatementContext& context) {
  const catalog::MetricCall call = CallOf(change.binding, context);
  const auto found = std::ranges::find(relation.metrics, call, &AttachedMetric::call);
  const bool exists = found != relation.metrics.end();
  if (exists == (change.kind == ChangeKind::kAdd)) {
    throw Error(exists ? ErrorCode::kAlreadyExists : ErrorCode::kNotFound,
                fmt::format("{} is {} attached to {}", ToString(call), exists ? "already" : "not",
                            context.catalog().QualifiedName(relation)),
                change.binding.function.position);
  }
  if (change.kind == ChangeKind::kAdd) {
    relation.metrics.push_back(DefineMetric(change.binding, relation, context));
    return;
  }
  AuthorizeChanging(*found, relation, change.binding.function.position, context);
  if (change.kind == ChangeKind::kDrop) {
    relation.metrics.erase(found);
  } else if (change.kind == ChangeKind::kSuspend || change.kind == ChangeKind::kResume) {
    found->suspended = change.kind == ChangeKind::kSuspend;
  } else {
    ChangeExpectations(change.kind, change.binding, relation, *found, context);
  }
}

catalog::MetricCall AttachOrUpdate(const sql::MetricBinding& binding, catalog::Object relation,
                                   StatementContext& context) {
  const AttachedMetric metric = DefineMetric(binding, relation, context);
  const auto found = std::ranges::find(relation.metrics, metric.call, &AttachedMetric::call);
  if (found != relation.metrics.end())
    AuthorizeChanging(*found, relation, binding.function.position, context);
  AttachedMetric& slot = found != relation.metrics.end() ? *found : relation.metrics.emplace_back();
  if (std::exchange(slot, metric) != metric) context.transaction().Put(std::move(relation));
  return metric.call;
}

}  // namespace

Result Execute(const sql::AlterMetrics& alter, StatementContext& context) {
  BeginDdlOn(alter.kind, {alter.name}, context);
  if (alter.if_exists && context.TryResolve(NameSpace::kRelation, alter.name) == nullptr)
    return StatusResult(kExecuted);
  catalog::Object relation = MeasurableRelation(alter.kind, alter.name, context);
  for (const sql::MetricChange& change : alter.changes)
    ApplyMetricChange(change, relation, context);
  context.transaction().Put(std::move(relation));
  return StatusResult(kExecuted);
}

AttachmentKey Attach(const sql::AttachMetric& attach, StatementContext& context) {
  const catalog::Object& relation = MeasurableRelation(attach.kind, attach.name, context);
  return {relation.id, AttachOrUpdate(attach.binding, relation, context)};
}

void Detach(const AttachmentKey& key, StatementContext& context) {
  const catalog::Object* found = context.catalog().Find(key.relation);
  if (found == nullptr) return;
  catalog::Object relation = *found;
  const auto metric = std::ranges::find(relation.metrics, key.call, &AttachedMetric::call);
  if (metric == relation.metrics.end()) return;
  AuthorizeChanging(*metric, relation, {}, context);
  relation.metrics.erase(metric);
  context.transaction().Put(std::move(relation));
}

void AttachAll(const sql::MetricBindings& bindings, catalog::ObjectId relation,
               StatementContext& context) {
  std::vector<catalog::MetricCall> calls;
  for (const sql::MetricBinding& binding : bindings) {
    calls.push_back(AttachOrUpdate(binding, context.catalog().Get(relation), context));
    if (std::ranges::count(calls, calls.back()) == 1) continue;
    throw Error(ErrorCode::kListedTwice, ToString(calls.back()) + " is listed twice",
                binding.function.position);
  }
}

}  // namespace firn::session
