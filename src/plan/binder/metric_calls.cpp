#include "plan/binder/metric_calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/binder/expressions.h"
#include "plan/binder/lambdas.h"
#include "plan/binder/query.h"
#include "plan/build.h"
#include "plan/overloads.h"
#include "plan/walk.h"
#include "sql/parse.h"

namespace firn::plan::binder {
namespace {

using MetricForm = SystemMetric::Form;

Error WrongMetricArguments(const sql::Call& call, const std::vector<PlanPtr>& tables,
                           const std::string& taken, Position position) {
  std::vector<Type> types;
  std::vector<size_t> widths;
  for (const PlanPtr& table : tables) {
    for (const Column& column : table->columns) types.push_back(column.type);
    widths.push_back(table->columns.size());
  }
  return {ErrorCode::kArgumentType,
          fmt::format("invalid argument types for data metric function '{}': {}; it takes {}",
                      call.name, catalog::SignatureText(types, widths), taken),
          position};
}

// All but a lambda at the end.
std::vector<PlanPtr> BindTableArguments(const sql::Call& call, const Scope& scope) {
  if (!call.named_args.empty()) {
    throw Unsupported("a named argument of a data metric function",
                      call.named_args.front().name.position);
  }
  std::vector<PlanPtr> tables;
  for (size_t i = 0; i < call.args.size(); ++i) {
    if (i + 1 == call.args.size() && call.args[i]->As<sql::Lambda>()) break;
    tables.push_back(BindTableArgument(call, i, scope));
  }
  return tables;
}

bool FitsMetric(const SystemMetric& metric, const sql::Call& call,
                const std::vector<PlanPtr>& tables) {
  const size_t table_count = metric.form == MetricForm::kReference ? 2 : 1;
  const size_t lambdas = metric.form == MetricForm::kLambda ? 1 : 0;
  if (tables.size() != table_count || call.args.size() != table_count + lambdas) return false;
  const Columns& columns = tables.front()->columns;
  if (metric.form == MetricForm::kReference) return tables[1]->columns.size() == columns.size();
  if (metric.form == MetricForm::kRows || metric.form == MetricForm::kColumns) return true;
  return columns.size() == 1 && metric.Accepts(columns.front().type);
}

ExprPtr FailsLambda(const sql::Expr& written, const Column& column, const Scope& scope) {
  const auto& lambda = *written.As<sql::Lambda>();
  if (lambda.parameters.size() != 1) {
    throw Error(ErrorCode::kArgumentCount, "this lambda must have one parameter", written.position);
  }
  const ExprPtr passes = BindLambda(lambda, scope).bind({Ref(column)});
  return Not(scope.binder().Convert(passes, Type::Boolean(), lambda.body->position));
}

// As for a foreign key, a row with a NULL needs no parent.
ExprPtr LacksParent(const Columns& key, const PlanPtr& parents, Position position,
                    const Binder& binder) {
  Exprs conditions;
  Exprs matches;
  for (size_t i = 0; i < key.size(); ++i) {
    conditions.push_back(IsNotNull(Ref(key[i])));
    matches.push_back(binder.Apply("=", {Ref(key[i]), Ref(parents->columns[i])}, position));
  }
  const Subquery parent{Subquery::Kind::kExists, MakeFilter(parents, And(matches))};
  conditions.push_back(Not(MakeExpr({Type::Boolean(), parent})));
  return And(conditions);
}

// Null if the function counts no rows.
ExprPtr HitOf(const SystemMetric& metric, const sql::Call& call, const std::vector<PlanPtr>& tables,
              const QueryContext& context) {
  const Columns& columns = tables.front()->columns;
  if (metric.form == MetricForm::kLambda)
    return FailsLambda(*call.args.back(), columns.front(), {.query = context});
  if (metric.form == MetricForm::kReference)
    return LacksParent(columns, tables[1], call.args[1]->position, *context.binder);
  if (metric.hit.empty()) return nullptr;
  const ScopeColumns visible = {{"C", columns.front()}};
  return BindExpr(*sql::ParseExpression(metric.hit), {.query = context, .columns = visible});
}

}  // namespace

TableParameters::TableParameters(const catalog::Routine& function,
                                 const std::function<PlanPtr(size_t)>& rows,
                                 const QueryContext& body)
    : context_(body) {
  size_t first = 0;
  for (size_t index = 0; index < function.table_widths.size(); ++index) {
    const auto parameters =
        std::span(function.parameters).subspan(first, function.table_widths[index]);
    first += parameters.size();
    Add(parameters.front().table, [parameters, rows, index, binder = body.binder] {
      const PlanPtr given = rows(index);
      Exprs values;
      std::vector<std::string> names;
      for (const catalog::Parameter& parameter : parameters) {
        values.push_back(
            PassAs(ValueOf(given->columns[values.size()]), parameter, binder->conventions(), {}));
        names.push_back(parameter.name);
      }
      return Relation{Compute(given, values), std::move(names)};
    });
  }
}

TableParameters::TableParameters(const std::string& name, std::function<Relation()> rows,
                                 const QueryContext& body)
    : context_(body) {
  Add(name, std::move(rows));
}

void TableParameters::Add(const std::string& name, std::function<Relation()> rows) {
  names_.push_back({.name = {name}});
  tables_.push_back({.cte = &names_.back(), .context = context_, .argument = std::move(rows)});
  context_.ctes = &tables_.back();
}

PlanPtr BindTableArgument(const sql::Call& call, size_t index, const Scope& scope) {
  const sql::Expr& argument = *call.args[index];
  const auto* subquery = argument.As<sql::Subquery>();
  if (subquery == nullptr || subquery->kind != sql::Subquery::Kind::kScalar) {
    throw Error(ErrorCode::kArgumentType,
                fmt::format("{0} is a data metric function: call it as {0}(SELECT ... FROM ...)",
                            SpellName({call.name})),
                argument.position);
  }
  return BindQuery(*subquery->query, scope.Nested()).plan;
}

const catalog::Object& ChooseMetric(std::vector<const catalog::Object*> overloads,
                                    const sql::Call& call, Position position, const Scope& scope) {
  const std::vector<PlanPtr> tables = BindTableArguments(call, scope);
  std::vector<size_t> widths;
  std::vector<RoutineArgument> columns;
  for (const PlanPtr& table : tables) {
    widths.push_back(table->columns.size());
    for (const Column& column : table->columns) columns.push_back({"", ValueOf(column)});
  }
  std::vector<std::string> taken;
  std::erase_if(overloads, [&](const catalog::Object* overload) {
    taken.push_back(overload->key().substr(overload->name.size()));
    return overload->As<catalog::Routine>()->table_widths != widths;
  });
  if (overloads.empty() || tables.size() != call.args.size())
    throw WrongMetricArguments(call, tables, JoinText(taken, " or "), position);
  return *ChooseOverload(overloads, columns, position).routine;
}

ExprPtr CallSystemMetric(const SystemMetric& metric, const sql::Call& call, Position position,
                         const Scope& scope) {
  const std::vector<PlanPtr> tables = BindTableArguments(call, scope);
  if (!FitsMetric(metric, call, tables))
    throw WrongMetricArguments(call, tables, "(" + metric.signature() + ")", position);
  const QueryContext inner{.binder = scope.query.binder, .view = scope.query.view};
  Relation rows{tables.front(), {"C"}};
  while (rows.names.size() < rows.plan->columns.size())
    rows.names.push_back(fmt::format("C{}", rows.names.size()));
  if (const ExprPtr hit = HitOf(metric, call, tables, inner)) {
    rows.plan = MakeExtend(rows.plan, {Assign(hit)});
    rows.names.emplace_back("HIT");
  }
  // No body reads T twice.
  const TableParameters parameters(
      "T", [&] { return rows; }, inner);
  const PlanPtr value = BindQuery(*sql::ParseQuery(metric.body), parameters.context()).plan;
  return MakeExpr({value->columns.front().type, Subquery{Subquery::Kind::kScalar, value}});
}

}  // namespace firn::plan::binder
