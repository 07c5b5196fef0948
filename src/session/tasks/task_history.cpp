#include <algorithm>

#include "base/text.h"
#include "plan/build.h"
#include "plan/functions/functions.h"
#include "refresh/history.h"
#include "session/access/visibility.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"
#include "session/tasks/task_graph.h"
#include "session/tasks/task_reports.h"
#include "session/tasks/task_run.h"
#include "session/tasks/task_settings.h"
#include "sql/parse.h"

namespace firn::session {
namespace {

namespace task_log = refresh::task_log;

// The next run of each resumed task that has a schedule.
std::vector<refresh::TaskRecord> ComingRuns(StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  std::vector<refresh::TaskRecord> records;
  for (const catalog::Object* object : catalog.All()) {
    const auto* task = object->As<catalog::Task>();
    if (task == nullptr || !task->started || !catalog.IsLive(object->id)) continue;
    const std::optional<TaskSchedule> schedule = ScheduleOf(*task);
    const Instant resumed_on = task->resumed_on.value_or(0);
    const auto next = schedule ? schedule->NextAfter(context.now(), resumed_on) : std::nullopt;
    if (!schedule || !next) continue;
    refresh::TaskRecord& record = records.emplace_back(NewTaskRecord(*object, *object, catalog));
    record.state = "SCHEDULED";
    record.scheduled_from = "SCHEDULE";
    record.scheduled = record.graph_scheduled = *next;
    record.next_scheduled = schedule->NextAfter(*next, resumed_on);
  }
  return records;
}

plan::ExprPtr WantedRuns(const plan::Exprs& log, const FunctionArguments& arguments, Instant now) {
  using namespace plan;
  Exprs conditions;
  const auto bound = [&](std::string_view comparison, Instant instant) {
    conditions.push_back(
        Compare(comparison, log[task_log::kScheduled], Constant(kReportTime, instant)));
  };
  const auto require = [&](const ExprPtr& column, const std::string& text) {
    conditions.push_back(Compare(op::kEqual, column, Text(text)));
  };
  bound(op::kGreaterOrEqual, std::max(arguments.Time("SCHEDULED_TIME_RANGE_START").value_or(0),
                                      now - refresh::kHistoryRetention));
  if (const auto end = arguments.Time("SCHEDULED_TIME_RANGE_END")) bound(op::kLessOrEqual, *end);
  if (const auto name = arguments.Text("TASK_NAME")) {
    conditions.push_back(Compare(op::kEqual, BindCall("UPPER", {log[task_log::kName]}, "UTC"),
                                 BindCall("UPPER", {Text(*name)}, "UTC")));
  }
  if (const auto name = arguments.Text("DATABASE_NAME")) {
    require(log[task_log::kDatabase], sql::ParseName(*name).back());
  }
  if (const auto name = arguments.Text("SCHEMA_NAME")) {
    require(log[task_log::kSchema], sql::ParseName(*name).back());
  }
  if (const auto id = arguments.Text("ROOT_TASK_ID")) require(log[task_log::kRoot], *id);
  if (arguments.Boolean("ERROR_ONLY").value_or(false)) {
    conditions.push_back(IsNotNull(log[task_log::kErrorMessage]));
  }
  return And(conditions);
}

}  // namespace

plan::Relation TaskHistory(const plan::ConstantArguments& written, StatementContext& context) {
  const FunctionArguments arguments(
      written,
      {"SCHEDULED_TIME_RANGE_START", "SCHEDULED_TIME_RANGE_END", "RESULT_LIMIT", "TASK_NAME",
       "DATABASE_NAME", "SCHEMA_NAME", "ERROR_ONLY", "ROOT_TASK_ID"},
      context);
  plan::PlanPtr runs = refresh::TaskRuns(ComingRuns(context));
  if (!context.access().AllowsOnAccount("MONITOR EXECUTION")) {
    runs = MonitoredRows(runs, task_log::kTask, context);
  }
  const plan::Exprs log = plan::Refs(runs->columns);
  const plan::PlanPtr wanted = plan::MakeFilter(runs, WantedRuns(log, arguments, context.now()));
  const plan::SortKeys newest_first = {{log[task_log::kScheduled], true}, {log[task_log::kName]}};
  return ProjectNamed(arguments.Limit(wanted, newest_first),
                      {{"QUERY_ID", log[task_log::kQueryId]},
                       {"NAME", log[task_log::kName]},
                       {"DATABASE_NAME", log[task_log::kDatabase]},
                       {"SCHEMA_NAME", log[task_log::kSchema]},
                       {"QUERY_TEXT", log[task_log::kBody]},
                       {"CONDITION_TEXT", log[task_log::kCondition]},
                       {"STATE", log[task_log::kState]},
                       {"ERROR_CODE", log[task_log::kErrorCode]},
                       {"ERROR_MESSAGE", log[task_log::kErrorMessage]},
                       {"SCHEDULED_TIME", log[task_log::kScheduled]},
                       {"QUERY_START_TIME", log[task_log::kStarted]},
                       {"NEXT_SCHEDULED_TIME", log[task_log::kNextScheduled]},
                       {"COMPLETED_TIME", log[task_log::kCompleted]},
                       {"ROOT_TASK_ID", log[task_log::kRoot]},
                       {"GRAPH_VERSION", plan::Null(Type::Number())},
                       {"RUN_ID", log[task_log::kRunId]},
                       {"RETURN_VALUE", log[task_log::kReturnValue]},
                       {"SCHEDULED_FROM", log[task_log::kScheduledFrom]},
                       {"ATTEMPT_NUMBER", log[task_log::kAttempt]},
                       {"CONFIG", log[task_log::kConfig]},
                       {"GRAPH_RUN_GROUP_ID", log[task_log::kGroupId]}});
}

}  // namespace firn::session
