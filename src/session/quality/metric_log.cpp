#include "session/quality/metric_log.h"

#include "base/json/builder.h"
#include "base/json/json.h"
#include "base/text.h"
#include "plan/build.h"
#include "refresh/history.h"
#include "session/quality/measurement.h"
#include "store/system_table.h"

namespace firn::session {
namespace {

// A row for each measurement, and another for each of its expectations.
const store::SystemTable& MetricLogTable() {
  constexpr Type kText = Type::Varchar();
  static const store::SystemTable table = {"metric_history",
                                           {{"scheduled_time", refresh::kHistoryTime},
                                            {"change_commit_time", refresh::kHistoryTime},
                                            {"measurement_time", refresh::kHistoryTime},
                                            {"table_id", Type::Number()},
                                            {"table_name", kText},
                                            {"table_schema", kText},
                                            {"table_database", kText},
                                            {"metric_id", Type::Number()},
                                            {"metric_name", kText},
                                            {"metric_schema", kText},
                                            {"metric_database", kText},
                                            {"metric_return_type", kText},
                                            {"argument_ids", Type::Array()},
                                            {"argument_types", Type::Array()},
                                            {"argument_names", Type::Array()},
                                            {"reference_id", kText},
                                            {"value", Type::Variant()},
                                            {"expectation_name", kText},
                                            {"expectation_id", kText},
                                            {"expectation_expression", kText},
                                            {"expectation_violated", Type::Boolean()},
                                            {"error_message", kText},
                                            {"use_role", kText}}};
  return table;
}

const store::SystemTable& MetricProgressTable() {
  static const store::SystemTable table = {"metric_progress",
                                           {{"table_id", Type::Counter()},
                                            {"schedule", Type::Varchar()},
                                            {"settled_until", Type::Counter()},
                                            {"measured", Type::Varchar()}}};
  return table;
}

plan::ExprPtr LoggedColumn(const plan::PlanPtr& log, std::string_view name) {
  const auto& columns = MetricLogTable().columns;
  const auto found = std::ranges::find(columns, name, &engine::PhysicalColumn::name);
  return plan::Ref(log->columns.at(found - columns.begin()));
}

plan::ExprPtr CompareWith(std::string_view comparison, const plan::ExprPtr& column, Value value) {
  return plan::Compare(comparison, column, plan::Constant(column->type, std::move(value)));
}

template <typename Item>
plan::ExprPtr IsNullOrAmong(const plan::ExprPtr& column, const std::vector<Item>& items) {
  plan::Exprs options = {plan::IsNull(column)};
  for (const Item& item : items) options.push_back(CompareWith(plan::op::kEqual, column, item));
  return plan::Or(options);
}

plan::ExprPtr IsPastRetention(const plan::PlanPtr& log, Instant now) {
  return CompareWith(plan::op::kLess, LoggedColumn(log, "measurement_time"),
                     now - kMetricRetention);
}

// `expectation` has the four columns that are about one.
Row MetricLogRow(const Measurement& run, const Row& expectation) {
  const catalog::MetricCall& call = run.metric.call;
  std::vector<std::string> ids;
  for (const catalog::FieldId field : run.fields) ids.push_back(std::to_string(field));
  const auto text = [](const std::string& value) { return value.empty() ? Value() : value; };
  const Row measurement = {run.scheduled,
                           run.changed ? Value(*run.changed) : Value(),
                           run.measured,
                           run.relation,
                           run.relation_name[2],
                           run.relation_name[1],
                           run.relation_name[0],
                           run.function ? Value(*run.function) : Value(),
                           call.function[2],
                           call.function[1],
                           call.function[0],
                           "NUMBER",
                           json::ArrayOf(ids),
                           json::FromTexts(std::vector<std::string_view>(ids.size(), "COLUMN")),
                           json::FromTexts({call.columns.begin(), call.columns.end()}),
                           ReferenceIdOf(run.relation, call),
                           run.outcome.front()};
  return plan::Concat(plan::Concat(measurement, expectation),
                      {text(run.error), text(run.metric.role)});
}

void EraseMetricProgress(catalog::ObjectId relation, engine::Connection& connection) {
  const plan::PlanPtr all = MetricProgressTable().Scan();
  connection.Delete(
      plan::MakeFilter(all, CompareWith(plan::op::kEqual, plan::Ref(all->columns[0]), relation)));
}

}  // namespace

void CreateMetricLog(engine::Engine& engine) {
  MetricLogTable().CreateIfMissing(engine);
  MetricProgressTable().CreateIfMissing(engine);
}

void RecordMeasurements(catalog::ObjectId relation, const std::vector<Measurement>& measurements,
                        const MetricProgress& progress, store::Channel& channel) {
  std::vector<Row> rows;
  for (const Measurement& run : measurements) {
    rows.push_back(MetricLogRow(run, Row(4)));
    const std::string reference = ReferenceIdOf(relation, run.metric.call);
    for (size_t i = 0; i < run.metric.expectations.size(); ++i) {
      const auto& [name, condition] = run.metric.expectations[i];
      const Value& violated = run.outcome[i + 1];
      rows.push_back(MetricLogRow(
          run, {name, std::to_string(ExpectationIdOf(reference, name)), condition, violated}));
    }
  }
  store::Transaction transaction(channel);
  engine::Connection& connection = channel.connection();
  MetricLogTable().Append(connection, rows);
  EraseMetricProgress(relation, connection);
  MetricProgressTable().Append(
      connection, {{relation, progress.schedule, progress.settled_until, progress.measured}});
  transaction.SaveCounters();
  transaction.Commit();
}

std::map<catalog::ObjectId, MetricProgress> LoadMetricProgress(engine::Connection& connection) {
  std::map<catalog::ObjectId, MetricProgress> progress;
  for (const Row& row : connection.Rows(MetricProgressTable().Scan()))
    progress[row[0].int64()] = {row[1].text(), row[2].int64(), row[3].text()};
  return progress;
}

void TrimMetricLog(Instant now, store::Channel& channel) {
  store::Transaction transaction(channel);
  const plan::PlanPtr log = MetricLogTable().Scan();
  if (channel.connection().Delete(plan::MakeFilter(log, IsPastRetention(log, now))) > 0)
    transaction.SaveCounters();
  for (const auto& [relation, progress] : LoadMetricProgress(channel.connection())) {
    if (transaction.catalog().Find(relation) != nullptr) continue;
    EraseMetricProgress(relation, channel.connection());
    transaction.SaveCounters();
  }
  transaction.Commit();
}

plan::Relation ReadMetricHistory(MetricHistory history,
                                 const std::optional<MetricHistoryScope>& scope, Instant now) {
  const bool of_results = history == MetricHistory::kResults;
  const plan::PlanPtr log = MetricLogTable().Scan();
  plan::Exprs conditions = {
      (of_results ? plan::IsNull : plan::IsNotNull)(LoggedColumn(log, "expectation_name")),
      plan::Not(IsPastRetention(log, now))};
  if (scope) {
    conditions.push_back(
        CompareWith(plan::op::kEqual, LoggedColumn(log, "table_id"), scope->relation));
    conditions.push_back(IsNullOrAmong(LoggedColumn(log, "use_role"), scope->roles));
    if (scope->user_functions)
      conditions.push_back(IsNullOrAmong(LoggedColumn(log, "metric_id"), *scope->user_functions));
  }
  plan::Relation relation;
  plan::Columns shown;
  for (size_t i = 0; i < log->columns.size(); ++i) {
    const std::string& name = MetricLogTable().columns[i].name;
    if (name == "use_role" || (of_results && name.starts_with("expectation_"))) continue;
    relation.names.push_back(AsciiUpper(name));
    shown.push_back(log->columns[i]);
  }
  relation.plan = plan::MakeSelect(plan::MakeFilter(log, plan::And(conditions)), shown);
  return relation;
}

}  // namespace firn::session
