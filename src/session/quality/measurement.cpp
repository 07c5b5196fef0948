#include "session/quality/measurement.h"

#include <fmt/core.h>

#include "base/sha256.h"
#include "plan/build.h"
#include "plan/functions/conversion.h"
#include "plan/system_metrics.h"
#include "plan/walk.h"
#include "session/quality/references.h"
#include "sql/parse.h"
#include "sql/parser/nodes.h"
#include "store/versions.h"

namespace firn::session {
namespace {

sql::ExprPtr AsTableArgument(const catalog::Name& name, const std::vector<std::string>& columns) {
  return sql::MakeExpr(
      sql::Subquery{.query = std::make_shared<const sql::Query>(SelectFrom(name, columns))}, {});
}

// The attachment as the direct call that gives the same value.
sql::ExprPtr DirectCall(const catalog::AttachedMetric& metric, const catalog::Name& relation) {
  const catalog::Name& function = metric.call.function;
  sql::Call call{.name = function.back(),
                 .args = {AsTableArgument(relation, metric.call.columns)},
                 .qualifier = {function.begin(), function.end() - 1}};
  for (const catalog::MetricTable& table : metric.call.tables)
    call.args.push_back(AsTableArgument(table.name, table.columns));
  if (!metric.lambda.empty()) call.args.push_back(sql::ParseLambda(metric.lambda));
  return sql::MakeExpr(std::move(call), {});
}

void RequireMetricFunction(const catalog::MetricCall& call, const plan::BindContext& binding) {
  if (plan::FindSystemMetric(call.function) != nullptr) return;
  const auto overloads =
      binding.catalog.Overloads(catalog::NameSpace::kFunction, call.function, binding.path);
  const auto is_metric = [](const catalog::Object* function) {
    return function->As<catalog::Routine>()->is_metric();
  };
  if (overloads.empty() || std::ranges::any_of(overloads, is_metric)) return;
  throw Error(ErrorCode::kWrongObjectKind,
              catalog::QuoteIfNeeded(call.function.back()) + " is not a data metric function");
}

Row MeasureNow(const catalog::AttachedMetric& metric, const catalog::Object& relation,
               StatementContext& context) {
  try {
    return context.transaction().Rows(context.AtNow(PlanMeasurement(metric, relation, context)))[0];
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kCancelled) throw;
    throw Error(error.code(),
                fmt::format("cannot measure {} of {}: {}", ToString(metric.call),
                            context.catalog().QualifiedName(relation), error.cause()));
  }
}

}  // namespace

bool MeasuresLastChange(const catalog::MetricCall& call) {
  return call == catalog::MetricCall{{"SNOWFLAKE", "CORE", "FRESHNESS"}};
}

sql::Query SelectFrom(const catalog::Name& name, const std::vector<std::string>& columns) {
  sql::Select select{.from = std::make_shared<const sql::TableRef>(
                         sql::TableRef{sql::NamedTable{.name = {name}}})};
  for (const std::string& column : columns)
    select.items.push_back({sql::MakeExpr(sql::ColumnName{{{column}}}, {})});
  if (columns.empty()) select.items.push_back({sql::MakeExpr(sql::Star{}, {})});
  return {std::move(select)};
}

plan::ExprPtr BindMetric(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                         BindPurpose purpose, StatementContext& context) {
  const bool describing = purpose == BindPurpose::kDescribe;
  plan::BindContext binding = describing ? context.describe_context({}) : context.bind_context();
  binding.path = context.catalog().PathOf(relation);
  binding.path.actor = context.state().actor();
  const catalog::Name name = CompleteName({relation.name}, binding.path);
  if (!MeasuresLastChange(metric.call) || !metric.lambda.empty()) {
    RequireMetricFunction(metric.call, binding);
    return plan::BindScalar(*DirectCall(metric, name), {}, binding);
  }
  // It is still only for those who may read the table.
  plan::BindQuery(SelectFrom(name, {}), binding);
  if (describing) return plan::Null(Type::Number());
  const Instant changed =
      std::max(relation.created_on, store::TimeOfHead(relation.id, context.transaction()));
  return plan::Constant(Type::Number(), std::max<Duration>(context.now() - changed, 0) / kSecond);
}

plan::ExprPtr BindExpectation(const sql::Expr& condition, const plan::Column& value,
                              const plan::BindContext& binding) {
  plan::ExprPtr holds = plan::BindScalar(condition, {{"VALUE", value}}, binding);
  if (!holds->type.Is(TypeKind::kBoolean) || plan::IsVolatile(holds) ||
      plan::Contains<plan::ClockRead>(holds)) {
    throw Error(ErrorCode::kCompilation,
                "an expectation compares VALUE with constants, as in VALUE < 10",
                condition.position);
  }
  return holds;
}

plan::PlanPtr PlanMeasurement(const catalog::AttachedMetric& metric,
                              const catalog::Object& relation, StatementContext& context) {
  const plan::Assignment value =
      plan::Assign(BindMetric(metric, relation, BindPurpose::kRun, context));
  plan::Assignments outputs = {plan::Assign(plan::Cast(
      plan::Ref(value.column), Type::Variant(), plan::CastMode::kExplicit, context.conventions()))};
  for (const catalog::Expectation& expectation : metric.expectations) {
    outputs.push_back(plan::Assign(plan::Not(BindExpectation(
        *sql::ParseExpression(expectation.condition), value.column, context.bind_context()))));
  }
  return plan::MakeProject(plan::MakeProject(plan::MakeSingleRow(), {value}), outputs);
}

std::vector<Verdict> EvaluateExpectations(const std::vector<catalog::ObjectId>& relations,
                                          StatementContext& context, bool skip_suspended) {
  std::vector<Verdict> verdicts;
  for (const catalog::ObjectId id : relations) {
    const catalog::Object& relation = context.catalog().Get(id);
    for (const catalog::AttachedMetric& metric : relation.metrics) {
      if (metric.expectations.empty() || (metric.suspended && skip_suspended)) continue;
      const Row row = MeasureNow(metric, relation, context);
      for (size_t i = 0; i < metric.expectations.size(); ++i) {
        const Value& violated = row[i + 1];
        verdicts.push_back({id, context.catalog().QualifiedName(relation), metric.call,
                            metric.expectations[i], row[0],
                            violated.is_null() ? std::nullopt : std::optional(violated.boolean())});
      }
    }
  }
  return verdicts;
}

std::string ReferenceIdOf(catalog::ObjectId relation, const catalog::MetricCall& call) {
  const Sha256Digest digest = Sha256(fmt::format("{} {}", relation, ToString(call)));
  std::string id;
  for (size_t i = 0; i < 16; ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10) id += '-';
    id += fmt::format("{:02x}", digest[i]);
  }
  return id;
}

int64_t ExpectationIdOf(const std::string& reference_id, const std::string& name) {
  const Sha256Digest digest = Sha256(reference_id + name);
  int64_t id = 0;
  for (size_t i = 0; i < 6; ++i) id = id * 256 + digest[i];
  return id;
}

}  // namespace firn::session
