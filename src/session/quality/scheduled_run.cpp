#include "session/quality/scheduled_run.h"

#include <fmt/core.h>

#include "base/query_id.h"
#include "plan/rewrite/rewrites.h"
#include "plan/walk.h"
#include "refresh/observer.h"
#include "refresh/pipelines.h"
#include "session/ddl/relation_columns.h"
#include "session/quality/measurement.h"
#include "session/quality/references.h"
#include "session/quality/rights.h"
#include "session/quality/schedule.h"
#include "store/store.h"
#include "store/versions.h"

namespace firn::session {
namespace {

// Empty if the plan reads more than the current rows of versioned tables.
std::string DigestOfInputs(const plan::PlanPtr& measurement, const store::Snapshot& snapshot) {
  bool versioned = plan::IsRepeatable(measurement);
  std::string versions;
  plan::VisitPlans(measurement, [&](const plan::Plan& part) {
    versioned &= part.As<plan::PhysicalScan>() == nullptr;
    const auto* scan = part.As<plan::Scan>();
    if (scan == nullptr) return;
    versioned &=
        scan->slice.kind == plan::Slice::Kind::kCurrent && !snapshot.Table(scan->table).iceberg;
    versions += fmt::format(" {}", snapshot.Table(scan->table).head.version);
  });
  return versioned ? plan::Fingerprint(measurement) + versions : "";
}

bool AwaitsFirstRefresh(const catalog::Object& relation, const store::Snapshot& snapshot) {
  return relation.dynamic() != nullptr && !snapshot.Progress(relation.id).data_timestamp;
}

class MetricRun {
 public:
  MetricRun(const MetricProgress& progress, const RememberedOutcomes& remembered)
      : progress_(progress), remembered_(remembered) {}

  // In a transaction of its own, which an error would spoil for the others.
  void Measure(catalog::ObjectId id, const catalog::AttachedMetric& metric,
               StatementContext& context) {
    const store::Snapshot& snapshot = context.transaction().snapshot();
    if (!snapshot.catalog.IsLive(id)) return;
    const catalog::Object& relation = snapshot.catalog.Get(id);
    if (AwaitsFirstRefresh(relation, snapshot) ||
        MetricStatusOf(metric, relation, context) != kMetricStarted) {
      return;
    }
    Measurement& run = measurements_.emplace_back(Describe(metric, relation, context));
    try {
      run.outcome = Compute(PlanMeasurement(metric, relation, context), context);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kCancelled) throw;
      run.error = error.cause();
    }
  }

  const std::vector<Measurement>& measurements() const { return measurements_; }
  const RememberedOutcomes& outcomes() const { return outcomes_; }

 private:
  Measurement Describe(const catalog::AttachedMetric& metric, const catalog::Object& relation,
                       StatementContext& context) const {
    Measurement run{
        .scheduled = progress_.settled_until,
        .measured = context.now(),
        .relation = relation.id,
        .relation_name = CompleteName({relation.name}, context.catalog().PathOf(relation)),
        .metric = metric,
        .outcome = Row(1 + metric.expectations.size())};
    if (progress_.schedule == kTriggerOnChanges)
      run.changed = store::TimeOfHead(relation.id, context.transaction());
    if (const auto* function = FunctionOf(metric.call, relation, context))
      run.function = function->id;
    const std::vector<catalog::TableColumn> columns = ColumnsIfValid(relation, context);
    for (const std::string& name : metric.call.columns) {
      const auto column = std::ranges::find(columns, name, &catalog::TableColumn::name);
      run.fields.push_back(column != columns.end() ? column->field : 0);
    }
    return run;
  }

  Row Compute(const plan::PlanPtr& measurement, StatementContext& context) {
    const std::string digest = DigestOfInputs(measurement, context.transaction().snapshot());
    const auto known = remembered_.find(digest);
    Row outcome = known != remembered_.end()
                      ? known->second
                      : context.transaction().Rows(context.AtNow(measurement)).front();
    if (!digest.empty()) outcomes_[digest] = outcome;
    return outcome;
  }

  const MetricProgress& progress_;
  const RememberedOutcomes& remembered_;
  RememberedOutcomes outcomes_;
  std::vector<Measurement> measurements_;
};

std::vector<refresh::Judgement> JudgementsIn(const std::vector<Measurement>& measurements) {
  std::vector<refresh::Judgement> judgements;
  for (const Measurement& run : measurements) {
    const Value& value = run.outcome.front();
    for (size_t i = 0; i < run.metric.expectations.size(); ++i) {
      const auto& [name, condition] = run.metric.expectations[i];
      const Value& violated = run.outcome[i + 1];
      judgements.push_back({ToString(run.metric.call), name, condition,
                            value.is_null() ? "null" : value.text(),
                            violated.is_null() ? std::nullopt : std::optional(violated.boolean())});
    }
  }
  return judgements;
}

}  // namespace

void RunAttachedMetrics(catalog::ObjectId relation, const MetricProgress& progress,
                        RememberedOutcomes& remembered, refresh::Pipelines& pipelines,
                        store::Channel& channel) {
  const store::SnapshotPtr latest = channel.store().Latest();
  if (!latest->catalog.IsLive(relation)) return;
  const catalog::Object& object = latest->catalog.Get(relation);
  MetricRun run(progress, remembered);
  for (const catalog::AttachedMetric& metric : object.metrics) {
    SessionState state;
    state.user = "SYSTEM";
    state.owners_rights = RunnerOf(metric, object, latest->catalog);
    state.role = state.owners_rights->role;
    state.path = latest->catalog.PathOf(object);
    StatementContext context(state, pipelines, channel, NewQueryId(channel.store().clock().Now()));
    run.Measure(relation, metric, context);
  }
  if (!run.measurements().empty())
    RecordMeasurements(relation, run.measurements(), progress, channel);
  if (refresh::Observer* observer = pipelines.observer())
    observer->Judged(relation, latest->catalog.QualifiedName(object),
                     JudgementsIn(run.measurements()));
  remembered = run.outcomes();
}

}  // namespace firn::session
