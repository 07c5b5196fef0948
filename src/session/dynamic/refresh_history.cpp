#include <algorithm>

#include "plan/build.h"
#include "plan/functions/functions.h"
#include "refresh/graph_history.h"
#include "refresh/history.h"
#include "session/access/visibility.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"
#include "session/show/report.h"

namespace firn::session {
namespace {

using namespace plan;
namespace history = refresh::history;

enum NameColumn { kId, kName, kSchema, kDatabase, kQualifiedName, kHasSecrets };

PlanPtr NamesOf(const std::vector<const catalog::Object*>& tables, StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  const std::set<catalog::ObjectId> secretive = TablesWithSecrets(context);
  std::vector<Row> rows;
  for (const catalog::Object* table : tables) {
    const catalog::SearchPath path = catalog.PathOf(*table);
    rows.push_back({table->id, table->name, path.schema, path.database,
                    catalog.QualifiedName(*table), secretive.contains(table->id)});
  }
  const Type text = Type::Varchar();
  return MakeConstantRows({Type::Counter(), text, text, text, text, Type::Boolean()}, rows);
}

ExprPtr Wanted(const Exprs& log, const FunctionArguments& arguments, Instant now) {
  const auto bound = [&](std::string_view comparison, Instant instant) {
    return Compare(comparison, log[history::kDataTimestamp], Constant(kReportTime, instant));
  };
  const std::optional<Instant> end = arguments.Time("DATA_TIMESTAMP_END");
  const Instant start =
      arguments.Time("DATA_TIMESTAMP_START").value_or(std::min(end.value_or(now), now) - kDay);
  Exprs conditions = {
      bound(op::kGreaterOrEqual, std::max(start, now - refresh::kHistoryRetention))};
  if (end) conditions.push_back(bound(op::kLessOrEqual, *end));
  if (arguments.Boolean("ERROR_ONLY").value_or(false)) {
    conditions.push_back(MakeCall(
        op::kIn, Type::Boolean(),
        {log[history::kState], Text("FAILED"), Text("CANCELLED"), Text("UPSTREAM_FAILED")}));
  }
  return And(conditions);
}

// Adds the columns of the table's version at the start of each refresh.
PlanPtr WithGraphVersion(const PlanPtr& rows, const Exprs& log, const PlanPtr& versions) {
  namespace version = refresh::graph_history;
  const Exprs of = Refs(versions->columns);
  const ExprPtr& start = log[history::kStartTime];
  return MakeJoin(
      Join::Kind::kLeft, rows, versions,
      And({Compare(op::kEqual, log[history::kTable], of[version::kTable]),
           Compare(op::kGreaterOrEqual, start, of[version::kValidFrom]),
           Or({IsNull(of[version::kValidTo]), Compare(op::kLess, start, of[version::kValidTo])})}));
}

NamedExprs HistoryColumns(const Exprs& log, const Exprs& names, const ExprPtr& valid_from) {
  const ExprPtr no_text = Null(Type::Varchar());
  const ExprPtr lag = Widen(log[history::kTargetLag], Type::Number());
  const ExprPtr rebuilt = Compare(op::kEqual, log[history::kAction], Text("REINITIALIZE"));
  const auto unless_secret = [&](const ExprPtr& value) {
    return If(names[kHasSecrets], Null(value->type), value);
  };
  return {{"NAME", names[kName]},
          {"SCHEMA_NAME", names[kSchema]},
          {"DATABASE_NAME", names[kDatabase]},
          {"STATE", log[history::kState]},
          {"STATE_CODE", log[history::kStateCode]},
          {"STATE_MESSAGE", log[history::kStateMessage]},
          {"QUERY_ID", log[history::kQueryId]},
          {"DATA_TIMESTAMP", log[history::kDataTimestamp]},
          {"GRAPH_HISTORY_VALID_FROM", valid_from},
          {"REFRESH_START_TIME", log[history::kStartTime]},
          {"REFRESH_END_TIME", log[history::kEndTime]},
          {"COMPLETION_TARGET",
           BindCall("DATEADD", {Text("NANOSECOND"), lag, log[history::kPreviousTimestamp]}, "UTC")},
          {"TARGET_LAG_SEC", WholeSeconds(log[history::kTargetLag])},
          {"QUALIFIED_NAME", names[kQualifiedName]},
          {"LAST_COMPLETED_DEPENDENCY", unless_secret(log[history::kLastDependency])},
          {"STATISTICS", log[history::kStatistics]},
          {"REFRESH_ACTION", log[history::kAction]},
          {"REFRESH_TRIGGER", log[history::kTrigger]},
          {"WAREHOUSE", log[history::kWarehouse]},
          {"INPUTS_WITH_CHANGED_DATA", unless_secret(log[history::kInputs])},
          {"REINIT_REASON", unless_secret(If(rebuilt, log[history::kReason], no_text))},
          {"EXECUTE_AS_USER", no_text},
          {"SECONDARY_ROLE_NAMES", no_text},
          {"REFRESH_VERSION", log[history::kDataTimestamp]},
          {"PREVIOUS_DATA_TIMESTAMP", log[history::kPreviousTimestamp]},
          {"ROUTE_REASON", unless_secret(log[history::kReason])}};
}

}  // namespace

Relation RefreshHistory(const ConstantArguments& written, StatementContext& context) {
  const FunctionArguments arguments(written,
                                    {"DATA_TIMESTAMP_START", "DATA_TIMESTAMP_END", "RESULT_LIMIT",
                                     "NAME", "NAME_PREFIX", "ERROR_ONLY"},
                                    context);
  const PlanPtr log = MonitoredRows(store::ReadRefreshHistory(context.transaction().snapshot()),
                                    history::kTable, context);
  const PlanPtr names = NamesOf(arguments.Tables(), context);
  const Exprs logged = Refs(log->columns);
  const PlanPtr rows =
      MakeJoin(Join::Kind::kInner, MakeFilter(log, Wanted(logged, arguments, context.now())), names,
               Compare(op::kEqual, logged[history::kTable], Ref(names->columns[kId])));
  const PlanPtr versions = refresh::GraphVersions();
  const ExprPtr valid_from = Ref(versions->columns[refresh::graph_history::kValidFrom]);
  const SortKeys newest_first = {{logged[history::kDataTimestamp], true},
                                 {Ref(names->columns[kQualifiedName])}};
  return ProjectNamed(arguments.Limit(WithGraphVersion(rows, logged, versions), newest_first),
                      HistoryColumns(logged, Refs(names->columns), valid_from));
}

}  // namespace firn::session
