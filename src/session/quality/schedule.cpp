#include "session/quality/schedule.h"

#include <algorithm>

#include "base/text.h"
#include "plan/system_metrics.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/quality/references.h"
#include "session/quality/rights.h"
#include "session/tasks/task_settings.h"

namespace firn::session {
namespace {

// A view that no longer binds is left to fail when it is measured, so that the history says why.
bool LacksColumn(const catalog::Object& relation, const std::vector<std::string>& names,
                 StatementContext& context) {
  const std::vector<catalog::TableColumn> columns = ColumnsIfValid(relation, context);
  return !columns.empty() && std::ranges::any_of(names, [&](const std::string& name) {
    return std::ranges::count(columns, name, &catalog::TableColumn::name) == 0;
  });
}

}  // namespace

std::string TableMetricSchedule(const sql::Option& option) {
  if (EqualsIgnoringCase(option.value, kTriggerOnChanges)) return kTriggerOnChanges;
  try {
    if (option.value.empty() || TaskSchedule(option.value).NextAfter(0, 0)) return option.value;
    throw Error(ErrorCode::kInvalidValue, "this cron expression matches no day");
  } catch (const Error& error) {
    throw Error(error.code(), "invalid DATA_METRIC_SCHEDULE: " + std::string(error.cause()),
                option.value_position);
  }
}

std::string ViewMetricSchedule(const sql::Option& option) {
  if (!EqualsIgnoringCase(option.value, kTriggerOnChanges)) return TableMetricSchedule(option);
  throw Error(ErrorCode::kInvalidValue,
              "a view cannot have TRIGGER_ON_CHANGES: give it an interval or a cron expression",
              option.value_position);
}

std::string MetricScheduleOf(const catalog::Object& relation) {
  const sql::Option option{.value = OptionText(relation, kMetricSchedule)};
  try {
    return (relation.As<catalog::View>() ? ViewMetricSchedule : TableMetricSchedule)(option);
  } catch (const Error&) {
    return "";  // Older data folders hold any text here.
  }
}

std::string MetricStatusOf(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                           StatementContext& context) {
  const auto lost = [](const std::string& part) {
    return "SUSPENDED_" + part + "_DOES_NOT_EXIST_OR_NOT_AUTHORIZED";
  };
  if (metric.suspended || MetricScheduleOf(relation).empty()) return "SUSPENDED";
  const catalog::Access runner(context.catalog(), RunnerOf(metric, relation, context.catalog()));
  if (!runner.AllowsOnAccount(kExecuteMetric))
    return "SUSPENDED_INSUFFICIENT_PRIVILEGE_TO_EXECUTE_DATA_METRIC_FUNCTION";
  if (!plan::FindSystemMetric(metric.call.function) && !FunctionOf(metric.call, relation, context))
    return lost("DATA_METRIC_FUNCTION");
  if (LacksColumn(relation, metric.call.columns, context)) return lost("TABLE_COLUMN");
  for (const catalog::MetricTable& table : metric.call.tables) {
    const catalog::Object* other = TableOf(table, relation, context.catalog());
    if (other == nullptr) return lost("TABLE");
    if (LacksColumn(*other, table.columns, context)) return lost("TABLE_COLUMN");
  }
  return kMetricStarted;
}

}  // namespace firn::session
