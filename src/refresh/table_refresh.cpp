#include "refresh/table_refresh.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "catalog/access.h"
#include "catalog/grants.h"
#include "refresh/fair_stopwatch.h"
#include "refresh/frozen/frozen_rows.h"
#include "refresh/frozen/region.h"
#include "refresh/history.h"
#include "refresh/iceberg/cluster_writer.h"
#include "refresh/stage_writer.h"
#include "store/rewrite.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

using store::RefreshProgress;

void CheckPreconditions(const catalog::Object& table, const Compiled& compiled,
                        const store::Snapshot& snapshot) {
  const catalog::Catalog& catalog = snapshot.catalog;
  const catalog::SearchPath as_owner{.actor = OwnersRights(table, catalog)};
  const catalog::Object& warehouse =
      catalog.Resolve(catalog::NameSpace::kWarehouse, {table.dynamic()->warehouse}, as_owner);
  catalog::Access(catalog, as_owner.actor).Require(catalog::privilege::kUsage, warehouse);
  for (const plan::TableId source : compiled.sources) {
    if (catalog.Get(source).dynamic() == nullptr || snapshot.Progress(source).data_timestamp)
      continue;
    throw Error(ErrorCode::kNotInitialized,
                fmt::format("dynamic table '{}' is not initialized; refresh it first",
                            catalog.QualifiedName(catalog.Get(source))));
  }
}

void RefuseLossOfFrozenColumns(const catalog::Object& table, const Compiled& compiled,
                               store::Transaction& transaction) {
  for (const catalog::TableColumn& column : table.table().columns) {
    if (std::ranges::count(compiled.columns, column.field, &catalog::TableColumn::field) > 0)
      continue;
    if (CountRows(FrozenRows(table, transaction), transaction) == 0) return;
    throw Error(ErrorCode::kFrozen,
                fmt::format("the sources no longer give the column {} as {}, and frozen rows would "
                            "lose it; restore it, or redefine the table with CREATE OR ALTER",
                            catalog::QuoteIfNeeded(column.name), ToString(column.type)));
  }
}

void FollowColumns(catalog::Object table, const Compiled& compiled, store::Transaction& transaction,
                   RefreshProgress& progress) {
  if (table.table().columns != compiled.columns) {
    if (progress.region) RefuseLossOfFrozenColumns(table, compiled, transaction);
    AdoptColumns(compiled, table.table());
    transaction.Put(std::move(table));
  }
  const plan::FieldId last_field =
      std::ranges::max(compiled.columns, {}, &catalog::TableColumn::field).field;
  if (progress.region && last_field > progress.last_field) {
    progress.region->late_fields.push_back(
        {progress.last_field + 1, transaction.channel().store().engine().next_row_id()});
  }
  progress.last_field = std::max(progress.last_field, last_field);
}

// Swaps the old inner stages for ids of new ones.
void StartOver(const Compiled& compiled, store::Transaction& transaction,
               RefreshProgress& progress) {
  progress.thawed = false;
  for (const plan::TableId stage : progress.inner_stages) transaction.DestroyTable(stage);
  progress.inner_stages.resize(compiled.stages.size() - 1);
  for (plan::TableId& stage : progress.inner_stages) stage = transaction.channel().store().NewId();
}

delta::Interval IntervalOf(const Route& route, const Target& target,
                           const RefreshProgress& progress) {
  delta::Interval interval{
      .from = route.clock_moved ? *progress.data_timestamp : target.data_timestamp,
      .to = target.data_timestamp};
  for (const auto& [id, mark] : target.sources) {
    interval.tables[id] =
        ChangeBetween(id, route.from_scratch ? mark : progress.consumed.at(id), mark);
  }
  return interval;
}

bool HasReaders(ObjectId table, const Graph& graph) {
  const auto is_its_stream = [&](const catalog::Object* object) {
    const auto* stream = object->As<catalog::Stream>();
    return stream != nullptr && stream->table == table && !object->dropped_on;
  };
  return !graph.Readers(table).empty() || std::ranges::any_of(graph.catalog().All(), is_its_stream);
}

RowCounts Write(const Route& route, bool compares, StageWriter& writer) {
  if (route.from_scratch || route.action == Action::kReinitialize) return writer.Rebuild();
  if (route.action == Action::kIncremental) return writer.ApplyChanges();
  return compares ? writer.RewriteDifferences() : writer.Rebuild();
}

std::optional<int64_t> HeldBack(const Route& route, const StageWriter& writer) {
  // Beyond this, counting would cost what the region is meant to save.
  constexpr int64_t kCountableRows = 100'000;
  if (route.from_scratch) return std::nullopt;
  if (route.action == Action::kIncremental) return writer.CountHeldBack(false);
  return route.affected_rows <= kCountableRows ? writer.CountHeldBack(true) : std::nullopt;
}

// Lets a closing refresh find the version that held at any instant.
void DateNewVersion(const Target& target, const Outcome& outcome, store::Transaction& transaction) {
  store::TableState state = transaction.snapshot().Table(outcome.table);
  const store::TableState* before = transaction.base().FindTable(outcome.table);
  if (before == nullptr || before->head == state.head) return;
  const std::optional<Instant> inputs_as_of =
      transaction.base().Progress(outcome.table).inputs_as_of;
  state.previous_until = inputs_as_of ? inputs_as_of : outcome.previous_timestamp;
  if (state.previous_until)
    state.previous_until = std::max(*state.previous_until, target.settled_until - kMillisecond);
  transaction.PutState(outcome.table, std::move(state));
}

void FollowClock(const plan::FrozenPredicate& predicate, const Target& target,
                 const Outcome& outcome, std::optional<store::RegionState>& region,
                 plan::Staging& staging) {
  const Instant horizon = target.inputs_as_of.value_or(target.data_timestamp);
  if (!region) {
    region = StartRegion(predicate, horizon, staging);
    return;
  }
  AdvanceRegion(predicate, horizon, *region, staging);
  AdvanceSteps(predicate, target.closes, *region, staging);
  region->held_back += outcome.held_back.value_or(0);
  region->held_back_more |= !outcome.held_back;
}

}  // namespace

std::shared_ptr<const Compiled> CompileOrExplain(ObjectId table, Pipelines& pipelines,
                                                 store::Transaction& transaction) {
  const catalog::Catalog& catalog = transaction.catalog();
  try {
    return pipelines.CompiledFor(table, catalog, transaction);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInvalidIdentifier) throw;
    std::vector<std::string> names;
    for (const ObjectId source : pipelines.GraphOf(catalog)->Sources(table)) {
      names.push_back(catalog.QualifiedName(catalog.Get(source)));
    }
    throw Error(error.code(),
                fmt::format("a column that the query needs is gone from {}: {}",
                            JoinText(names, " or "), error.cause()),
                error.position());
  }
}

std::shared_ptr<const Compiled> PrepareRefresh(ObjectId table, Pipelines& pipelines,
                                               store::Transaction& transaction) {
  auto compiled = CompileOrExplain(table, pipelines, transaction);
  CheckPreconditions(transaction.catalog().Get(table), *compiled, transaction.snapshot());
  return compiled;
}

Error UpstreamFailure(ObjectId upstream, const catalog::Catalog& catalog) {
  return {ErrorCode::kUpstreamFailed, fmt::format("the upstream table {} failed to refresh",
                                                  catalog.QualifiedName(catalog.Get(upstream)))};
}

Outcome BeginOutcome(ObjectId table, const Tick& tick, Pipelines& pipelines,
                     const store::Snapshot& snapshot) {
  const Instant now = pipelines.store().clock().Now();
  return {.table = table,
          .trigger = tick.trigger,
          .data_timestamp = tick.data_timestamp,
          .previous_timestamp = pipelines.DataTimestamp(table, snapshot),
          .started = now,
          .ended = now};
}

void RefreshTable(const Tick& tick, Instant settled_until, Pipelines& pipelines,
                  store::Transaction& transaction, Outcome& outcome) {
  const Stopwatch stopwatch;
  const auto compiled = PrepareRefresh(outcome.table, pipelines, transaction);
  outcome.compilation = stopwatch.Elapsed();
  Target target = tick.TargetFor(outcome.table, *compiled, transaction.snapshot());
  target.inputs_as_of = tick.InputsAsOf(outcome.table, pipelines, transaction.snapshot());
  target.settled_until = settled_until;
  PinSnapshots(target, *tick.snapshots, transaction);
  BringTo(target, *compiled, pipelines, transaction, outcome);
}

void BringTo(const Target& target, const Compiled& compiled, Pipelines& pipelines,
             store::Transaction& transaction, Outcome& outcome) {
  const Stopwatch stopwatch;
  const FairStopwatch share;
  const store::Snapshot& snapshot = transaction.snapshot();
  const catalog::Object table = snapshot.catalog.Get(outcome.table);
  RefreshProgress progress = snapshot.Progress(table.id);
  Route route = ChooseRoute(table, compiled, target, snapshot, transaction);
  std::optional<ClusterWriter> cluster;
  if (compiled.on_cluster)
    cluster.emplace(table.id, compiled, target, transaction).Review(route, progress);
  outcome.action = route.action;
  outcome.reason = route.reason;
  outcome.inputs = route.inputs;

  if (progress.region)
    AdvanceSteps(*compiled.frozen, target.settled_until, *progress.region, transaction);
  if (route.action != Action::kNoData) {
    // Beside frozen rows, replacing a row costs more than comparing it.
    const bool compares =
        route.action == Action::kFull && !route.from_scratch &&
        (progress.region || HasReaders(table.id, *pipelines.GraphOf(snapshot.catalog)));
    if (route.from_scratch || route.gains_columns)
      FollowColumns(table, compiled, transaction, progress);
    if (route.gains_columns)
      store::Accommodate(table.id, store::FieldsOf(snapshot.catalog.Get(table.id).table()),
                         transaction);
    if (route.from_scratch) StartOver(compiled, transaction, progress);
    RowCounts counts;
    if (cluster) {
      counts = cluster->Write(route, progress, IntervalOf(route, target, progress));
      if (progress.region) outcome.held_back = cluster->CountHeldBack();
    } else {
      StageWriter writer(compiled, progress.region, plan::Concat(progress.inner_stages, {table.id}),
                         IntervalOf(route, target, progress), transaction);
      counts = Write(route, compares, writer);
      if (progress.region) outcome.held_back = HeldBack(route, writer);
    }
    outcome.inserted = counts.inserted;
    outcome.deleted = counts.deleted;
    DateNewVersion(target, outcome, transaction);
  }
  if (compiled.frozen) FollowClock(*compiled.frozen, target, outcome, progress.region, transaction);
  outcome.execution = stopwatch.Elapsed();
  outcome.ended = pipelines.store().clock().Now();

  // On a cluster, what one kind of change took says little of the next.
  if (!cluster) RecordTiming(route, share.Elapsed(), progress);
  progress.data_timestamp = target.data_timestamp;
  progress.inputs_as_of = target.inputs_as_of;
  progress.consumed = target.sources;
  progress.fingerprint = compiled.fingerprint;
  progress.full_reason = compiled.full_reason;
  transaction.PutProgress(table.id, std::move(progress));
  Record({outcome}, pipelines, transaction);
}

void AdoptColumns(const Compiled& compiled, catalog::Table& table) {
  table.columns = compiled.columns;
  for (const catalog::TableColumn& column : table.columns) {
    table.next_field = std::max(table.next_field, column.field + 1);
  }
}

bool IsUpToDate(ObjectId table, const Compiled& compiled, const Tick& tick, Pipelines& pipelines,
                const store::Snapshot& snapshot) {
  const RefreshProgress& progress = snapshot.Progress(table);
  return !compiled.reads_iceberg && progress.data_timestamp && progress.failures == 0 &&
         !progress.thawed && progress.inputs_as_of == tick.InputsAsOf(table, pipelines, snapshot) &&
         !IsDueToStep(progress, progress.inputs_as_of.value_or(tick.data_timestamp)) &&
         progress.fingerprint == compiled.fingerprint &&
         progress.consumed == tick.TargetFor(table, compiled, snapshot).sources &&
         ClockStandsStill(compiled, *progress.data_timestamp, tick.data_timestamp);
}

bool IsDueToStep(const RefreshProgress& progress, Instant time) {
  return progress.region && progress.region->next_step && *progress.region->next_step <= time;
}

}  // namespace firn::refresh
