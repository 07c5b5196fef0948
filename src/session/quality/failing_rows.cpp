#include "session/quality/failing_rows.h"

#include <fmt/core.h>

#include "plan/build.h"
#include "plan/functions/conversion.h"
#include "plan/system_metrics.h"
#include "session/dynamic/function_arguments.h"
#include "session/quality/measurement.h"
#include "sql/parse.h"
#include "sql/parser/nodes.h"

namespace firn::session {
namespace {

using ScanForm = plan::SystemMetric::Form;

const plan::SystemMetric& ScannableMetric(const std::string& name) {
  const plan::SystemMetric* metric = plan::FindSystemMetric(sql::ParseName(name));
  if (metric != nullptr && (!metric->hit.empty() || metric->form == ScanForm::kLambda ||
                            metric->form == ScanForm::kColumns)) {
    return *metric;
  }
  throw Unsupported(fmt::format("SYSTEM$DATA_METRIC_SCAN of '{}'", name));
}

sql::Query RowsToScan(const FunctionArguments& arguments) {
  sql::NamedTable table{.name = {sql::ParseName(arguments.RequiredText("REF_ENTITY_NAME"))}};
  sql::Query query = SelectFrom(table.name.parts, {});
  if (const std::optional<std::string> time = arguments.Text("AT_TIMESTAMP")) {
    table.at = {.value =
                    sql::MakeExpr(sql::Cast{sql::MakeText(*time, {}), Type::TimestampLtz()}, {})};
    std::get<sql::Select>(query.body).from =
        std::make_shared<const sql::TableRef>(sql::TableRef{table});
  }
  return query;
}

// COUNT(*) OVER (PARTITION BY columns) > 1.
sql::ExprPtr IsRepeated(const std::vector<std::string>& columns) {
  sql::Call count{
      .name = "COUNT", .args = {sql::MakeExpr(sql::Star{}, {})}, .over = sql::WindowSpec()};
  for (const std::string& column : columns)
    count.over->partition.push_back(sql::MakeExpr(sql::ColumnName{{{column}}}, {}));
  const sql::ExprPtr one = sql::MakeExpr(sql::Literal{sql::Literal::Kind::kNumber, "1"}, {});
  return sql::MakeCall(">", {sql::MakeExpr(std::move(count), {}), one}, {});
}

plan::Column ScannedColumn(const plan::Relation& rows, const std::vector<std::string>& columns,
                           const plan::SystemMetric& metric) {
  const auto name = std::ranges::find(rows.names, columns.front());
  if (name == rows.names.end()) {
    throw Error(ErrorCode::kInvalidIdentifier,
                fmt::format("column '{}' does not exist", catalog::QuoteIfNeeded(columns.front())));
  }
  const plan::Column column = rows.plan->columns[name - rows.names.begin()];
  if (columns.size() == 1 && metric.Accepts(column.type)) return column;
  throw Error(ErrorCode::kArgumentType,
              fmt::format("{} takes {}", metric.name, metric.signature()));
}

}  // namespace

plan::Relation FailingRows(const plan::ConstantArguments& written, BindPurpose purpose,
                           StatementContext& context) {
  const FunctionArguments arguments(
      written,
      {"REF_ENTITY_NAME", "METRIC_NAME", "ARGUMENT_NAME", "ARGUMENT_EXPRESSION", "AT_TIMESTAMP"},
      context);
  const plan::SystemMetric& metric = ScannableMetric(arguments.RequiredText("METRIC_NAME"));
  const std::vector<std::string> columns =
      sql::ParseNameList(arguments.RequiredText("ARGUMENT_NAME"));
  const std::optional<std::string> accepted = arguments.Text("ARGUMENT_EXPRESSION");
  if (accepted.has_value() != (metric.form == ScanForm::kLambda)) {
    throw Error(ErrorCode::kArgumentCount, fmt::format("{} {} ARGUMENT_EXPRESSION", metric.name,
                                                       accepted ? "takes no" : "needs"));
  }
  const plan::BindContext binding = purpose == BindPurpose::kDescribe
                                        ? context.describe_context(context.path())
                                        : context.bind_context();
  sql::Query query = RowsToScan(arguments);
  if (metric.form == ScanForm::kColumns) {
    std::get<sql::Select>(query.body).qualify = IsRepeated(columns);
    return plan::BindQuery(query, binding);
  }
  const plan::BoundQuery rows = plan::BindQuery(query, binding);
  const plan::NamedColumn column{accepted ? columns.front() : "C",
                                 ScannedColumn(rows, columns, metric)};
  const plan::ExprPtr condition = plan::Cast(
      plan::BindScalar(*sql::ParseExpression(accepted ? *accepted : metric.hit), {column}, binding),
      Type::Boolean(), plan::CastMode::kImplicit, binding.conventions);
  return {plan::MakeFilter(rows.plan, accepted ? plan::Not(condition) : condition), rows.names};
}

}  // namespace firn::session
