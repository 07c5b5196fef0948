#include <algorithm>
#include <array>

#include "plan/build.h"
#include "refresh/graph_history.h"
#include "refresh/history.h"
#include "refresh/lag_record.h"
#include "session/dynamic/dynamic.h"
#include "session/dynamic/facts.h"
#include "session/dynamic/function_arguments.h"
#include "session/dynamic/table_functions.h"
#include "session/show/listing.h"

namespace firn::session {
namespace {

using refresh::LagRecord;

// What the rows of one call are made from.
struct Survey {
  std::vector<const catalog::Object*> tables;  // those in trouble first
  fact::Suspensions suspensions;
  std::map<catalog::ObjectId, LagRecord> records;
};

Survey SurveyOf(refresh::Ids tables, std::optional<Instant> start, StatementContext& context) {
  const catalog::Access access = context.access();
  std::erase_if(tables, [&](catalog::ObjectId id) {
    return !access.Allows(catalog::privilege::kMonitor, context.catalog().Get(id));
  });
  const Instant oldest = context.now() - refresh::kHistoryRetention;
  Survey survey{.suspensions = fact::CurrentSuspensions(context),
                .records = refresh::LagRecords(tables, std::max(start.value_or(oldest), oldest),
                                               context.pipelines(), context.transaction())};
  for (const catalog::ObjectId id : tables) survey.tables.push_back(&context.catalog().Get(id));
  const std::array<Value, 4> states = {"FAILED", "UPSTREAM_FAILED", "SUCCEEDED", "CANCELLED"};
  std::ranges::sort(survey.tables, {}, [&](const catalog::Object* table) {
    return std::pair(std::ranges::find(states, survey.records.at(table->id).state),
                     context.catalog().QualifiedName(*table));
  });
  return survey;
}

Value Thousandths(std::optional<Duration> duration) {
  return duration ? Value(*duration / kMillisecond) : Value();
}

Value ShareWithinTarget(const LagRecord& record) {
  constexpr Int128 kMillionths = 1'000'000;
  if (!record.maximum) return {};
  return record.span > 0 ? kMillionths * (record.span - record.above_target) / record.span
                         : kMillionths;
}

Value TargetLagSeconds(const Subject& subject) {
  const std::optional<Duration> lag = subject.object.dynamic()->target_lag;
  return lag ? Value((*lag + kSecond - 1) / kSecond) : Value();
}

Report SurveyReport(const Survey& survey, ReportColumn scheduling_state) {
  constexpr Type kSeconds = Type::Number(Type::kMaxPrecision, 3);
  const auto recorded = [&](Value (*read)(const LagRecord&)) -> Fact {
    return [&survey, read](const Subject& subject) {
      return read(survey.records.at(subject.object.id));
    };
  };
  return {{"NAME", fact::Name},
          {"SCHEMA_NAME", fact::SchemaName},
          {"DATABASE_NAME", fact::DatabaseName},
          {"QUALIFIED_NAME",
           [](const Subject& of) { return of.context.catalog().QualifiedName(of.object); }},
          {"TARGET_LAG_SEC", TargetLagSeconds, kReportNumber},
          {"TARGET_LAG_TYPE",
           [](const Subject& of) { return refresh::TargetLagType(*of.object.dynamic()); }},
          std::move(scheduling_state),
          {"MEAN_LAG_SEC", recorded([](const LagRecord& of) { return Thousandths(of.mean); }),
           kSeconds},
          {"MAXIMUM_LAG_SEC", recorded([](const LagRecord& of) { return Thousandths(of.maximum); }),
           kSeconds},
          {"TIME_ABOVE_TARGET_LAG_SEC",
           recorded([](const LagRecord& of) { return Thousandths(of.above_target); }), kSeconds},
          {"TIME_WITHIN_TARGET_LAG_RATIO", recorded(ShareWithinTarget), Type::Number(7, 6)},
          {"LATEST_DATA_TIMESTAMP", fact::DataTimestamp, kReportTime},
          {"LAST_COMPLETED_REFRESH_STATE", recorded([](const LagRecord& of) { return of.state; })},
          {"LAST_COMPLETED_REFRESH_STATE_CODE",
           recorded([](const LagRecord& of) { return of.state_code; })},
          {"LAST_COMPLETED_REFRESH_STATE_MESSAGE",
           recorded([](const LagRecord& of) { return of.state_message; })},
          {"EXECUTING_REFRESH_QUERY_ID", fact::Always({})},
          {"RECOMMENDATIONS", fact::Always({}), Type::Object()}};
}

}  // namespace

plan::Relation DynamicTablesFunction(const plan::ConstantArguments& written,
                                     StatementContext& context) {
  const FunctionArguments arguments(
      written, {"NAME", "REFRESH_DATA_TIMESTAMP_START", "RESULT_LIMIT", "INCLUDE_CONNECTED"},
      context);
  refresh::Ids tables;
  for (const catalog::Object* table : arguments.Tables()) tables.push_back(table->id);
  const bool connected = arguments.Boolean("INCLUDE_CONNECTED").value_or(false);
  if (connected && (!arguments.Text("NAME") || written.named.contains("RESULT_LIMIT"))) {
    throw Error(ErrorCode::kInvalidValue, "INCLUDE_CONNECTED needs NAME, and takes no RESULT_LIMIT",
                written.position);
  }
  if (connected) tables = context.pipelines().GraphOf(context.catalog())->Connected(tables);

  const Survey survey = SurveyOf(tables, arguments.Time("REFRESH_DATA_TIMESTAMP_START"), context);
  const auto state = [&](const Subject& of) {
    return refresh::SchedulingState(of.object.id, survey.suspensions,
                                    context.transaction().snapshot());
  };
  Result result = ReportObjects(SurveyReport(survey, {"SCHEDULING_STATE", state, Type::Object()}),
                                survey.tables, context);
  // A last column keeps the order for the limit.
  result.columns.push_back({"", Type::Counter()});
  for (size_t i = 0; i < result.rows.size(); ++i) result.rows[i].emplace_back(i);
  plan::Relation relation = AsRelation(result);
  plan::Columns columns = relation.plan->columns;
  if (!connected) relation.plan = arguments.Limit(relation.plan, {{plan::Ref(columns.back())}});
  columns.pop_back();
  relation.names.pop_back();
  relation.plan = plan::MakeSelect(relation.plan, columns);
  return relation;
}

plan::Relation DynamicTablesView(const catalog::Object& database, StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  refresh::Ids tables = context.pipelines().GraphOf(catalog)->DynamicTables();
  std::erase_if(tables, [&](catalog::ObjectId id) {
    return catalog.Get(catalog.Get(id).parent).parent != database.id;
  });
  const Survey survey = SurveyOf(tables, std::nullopt, context);
  const Report report = plan::Concat(
      SurveyReport(survey, {"SCHEDULING_STATE", fact::SchedulingState(survey.suspensions)}),
      {{"LAST_SUSPENDED_ON", fact::LastSuspendedOn(survey.suspensions), kReportTime},
       {"TARGET_LAG", fact::TargetLag},
       {"REFRESH_MODE", fact::RefreshMode},
       {"DATA_TIMESTAMP", fact::DataTimestamp, kReportTime}});
  return AsRelation(ReportObjects(report, survey.tables, context));
}

}  // namespace firn::session
