#include "refresh/iceberg/cluster_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "delta/changes.h"
#include "plan/build.h"
#include "plan/walk.h"
#include "refresh/frozen/frozen_rows.h"

namespace firn::refresh {
namespace {

using plan::PlanPtr;
using plan::RowChange;
using plan::TableId;

PlanPtr Both(const PlanPtr& first, const PlanPtr& second) {
  if (!first || !second) return first ? first : second;
  return plan::MakeUnionAll({first, second}, plan::NewColumnsLike(first->columns));
}

std::vector<plan::FieldId> FieldsRead(const delta::Stages& stages, TableId source) {
  std::vector<plan::FieldId> fields;
  for (const delta::Stage& stage : stages) {
    plan::VisitPlans(stage.plan, [&](const plan::Plan& plan) {
      const auto* scan = plan.As<plan::Scan>();
      if (scan != nullptr && scan->table == source)
        fields.insert(fields.end(), scan->fields.begin(), scan->fields.end());
    });
  }
  return fields;
}

void StartFromScratch(Route& route, std::string reason) {
  route.action = Action::kReinitialize;
  route.from_scratch = true;
  route.reason = std::move(reason);
}

}  // namespace

ClusterWriter::ClusterWriter(TableId table, const Compiled& compiled, const Target& target,
                             store::Transaction& transaction)
    : table_(table),
      compiled_(compiled),
      target_(target),
      transaction_(transaction),
      session_(transaction.ClusterOf(table)) {}

const store::TableState& ClusterWriter::StateOf(TableId table) const {
  return transaction_.snapshot().Table(table);
}

const engine::SnapshotLog& ClusterWriter::ReadLog(TableId table) {
  engine::SnapshotLog log = session_.reader().Snapshots(StateOf(table).iceberg->location.name);
  return logs_[table] = std::move(log);
}

void ClusterWriter::Review(Route& route, const store::RefreshProgress& progress) {
  if (route.from_scratch) return;
  try {
    CompareWithRecords(route, progress);
  } catch (const Error& error) {
    // Frozen rows cannot be made again.
    if (error.code() != ErrorCode::kNotFound || (progress.region && !logs_.contains(table_))) throw;
    StartFromScratch(route, error.cause());
  }
}

void ClusterWriter::CompareWithRecords(Route& route, const store::RefreshProgress& progress) {
  if (route.action == Action::kNoData) {
    store::TableState state = StateOf(table_);
    const engine::SnapshotLog& log = ReadLog(table_);
    if (log.head == state.head.snapshot) return;
    if (log.ChangeBetween(state.head.snapshot, log.head).empty()) {
      // After a compaction, the older snapshot may soon expire.
      state.head.snapshot = log.head;
      transaction_.PutState(table_, std::move(state));
      return;
    }
    route.action = compiled_.incremental() ? Action::kIncremental : Action::kFull;
    route.reason = "the Iceberg table was written to since the last refresh";
  }
  session_.writer();
  if (route.action != Action::kIncremental) return;
  for (const TableId table : plan::Concat({table_}, progress.inner_stages)) {
    const engine::SnapshotLog& log = ReadLog(table);
    const engine::SnapshotId recorded = StateOf(table).head.snapshot;
    if (log.Between(recorded, log.head)) continue;
    StartFromScratch(
        route,
        fmt::format("the snapshot of {} that the last refresh wrote has expired or been replaced",
                    StateOf(table).iceberg->location.name.text()));
    return;
  }
}

RowCounts ClusterWriter::Write(const Route& route, const store::RefreshProgress& progress,
                               delta::Interval interval) {
  tables_ = plan::Concat(progress.inner_stages, {table_});
  region_ = progress.region;
  span_ = {std::move(interval)};
  active_ = {compiled_.stages};
  if (region_) {
    const plan::Columns& row = compiled_.stages.back().plan->columns;
    active_ = delta::KeepActiveRows(compiled_.stages,
                                    plan::IsNotTrue(compiled_.frozen->At(region_->times(), row)));
  }
  incremental_ = route.action == Action::kIncremental && !route.from_scratch;
  if (incremental_) ReadSourceChanges();
  RowCounts counts;
  for (size_t i = 0; i < tables_.size(); ++i) {
    const engine::SnapshotId before = incremental_ ? StateOf(tables_[i]).head.snapshot : 0;
    counts = incremental_ ? Maintain(i) : Rebuild(i);
    span_.interval.tables[delta::InnerTable(i)] = {tables_[i], before,
                                                   StateOf(tables_[i]).head.snapshot};
  }
  return counts;
}

std::optional<int64_t> ClusterWriter::CountHeldBack() {
  if (!incremental_ || !active_.ignored.back().plan) return std::nullopt;
  int64_t count = 0;
  for (const delta::Stream& rows : active_.ignored) {
    if (rows.plan)
      count += delta::CountNet(delta::ChangeByValue(rows.plan, span_, session_), session_);
  }
  return count;
}

PlanPtr ClusterWriter::Active(size_t index, const PlanPtr& rows) const {
  if (!rows || !region_ || !IsLast(index)) return rows;
  return plan::MakeFilter(rows,
                          plan::IsNotTrue(compiled_.frozen->At(region_->times(), rows->columns)));
}

// An update that touched none of the columns read cancels out here.
void ClusterWriter::ReadSourceChanges() {
  for (const auto& [source, log] : target_.logs) {
    const delta::TableChange& versions = span_.interval.tables.at(source);
    const store::IcebergStorage storage =
        store::WithOnly(FieldsRead(compiled_.stages, source), *StateOf(source).iceberg);
    delta::FieldChange& change = span_.changes[source];
    for (const catalog::TableColumn& column : storage.columns)
      change.fields.push_back(column.field);
    change.rows = session_.reader().ReadChange(store::AsEngineTable(storage), *log, versions.from,
                                               versions.to);
    if (change.rows.went && change.rows.came) change.rows = session_.Net(change.rows);
  }
}

RowChange ClusterWriter::StrayChange(size_t index) {
  const store::TableState& state = StateOf(tables_[index]);
  const engine::SnapshotLog& log = logs_.at(tables_[index]);
  const RowChange stray = session_.reader().ReadChange(store::AsEngineTable(*state.iceberg), log,
                                                       state.head.snapshot, log.head);
  return {Active(index, stray.went), Active(index, stray.came)};
}

RowCounts ClusterWriter::Maintain(size_t index) {
  const store::Fields fields = FieldsOfStage(compiled_, index);
  const plan::Slice recorded = {.kind = plan::Slice::Kind::kAsOf,
                                .to = StateOf(tables_[index]).head.snapshot};
  const RowChange change = delta::MaintainByValue(
      active_.stages[index], Active(index, store::MakeScan(tables_[index], fields, recorded)),
      span_, session_);
  const RowChange stray = StrayChange(index);
  if (IsLast(index) && stray.empty() && change.came && !change.went) {
    const engine::Written written = session_.writer().Insert(
        store::AsEngineTable(*StateOf(table_).iceberg), session_.Prepare(change.came));
    Record(index, written, {.added = written.rows});
    return {.inserted = written.rows};
  }
  const engine::Difference difference = session_.Subtract(change);
  span_.changes[delta::InnerTable(index)] = {store::IdsOf(fields), difference.rows};
  Apply(index,
        stray.empty() ? difference
                      : session_.Subtract({Both(difference.rows.went, stray.came),
                                           Both(difference.rows.came, stray.went)}),
        difference.size);
  return {difference.size.added, difference.size.removed};
}

RowCounts ClusterWriter::Rebuild(size_t index) {
  const PlanPtr fresh = delta::Recompute(active_.stages[index], span_.interval);
  if (!region_ || !IsLast(index)) return Replace(index, fresh);
  session_.writer();
  const plan::Slice head = {.kind = plan::Slice::Kind::kAsOf, .to = ReadLog(table_).head};
  const PlanPtr stored = store::MakeScan(table_, FieldsOfStage(compiled_, index), head);
  if (store::HaveSameShape(StateOf(table_).iceberg->columns, compiled_.columns)) {
    const engine::Difference difference = session_.Subtract({Active(index, stored), fresh});
    Apply(index, difference, difference.size);
    return {difference.size.added, difference.size.removed};
  }
  // New columns come in the same commit as the rows, so the frozen ones are written again.
  const PlanPtr frozen =
      plan::MakeFilter(stored, compiled_.frozen->At(region_->times(), stored->columns));
  const int64_t kept = CountRows(frozen, session_);
  const RowCounts counts = Replace(index, Both(frozen, fresh));
  return {counts.inserted - kept, counts.deleted - kept};
}

store::IcebergStorage ClusterWriter::StorageFor(size_t index) const {
  store::IcebergStorage storage = {StateOf(table_).iceberg->location, compiled_.columns};
  if (IsLast(index)) return storage;
  storage.location.name =
      store::HelperTableName(storage.location, fmt::format("stage{}", index + 1));
  storage.columns.clear();
  for (const store::Field& field : FieldsOfStage(compiled_, index))
    storage.columns.push_back({field.id, fmt::format("c{}", field.id), field.type});
  return storage;
}

RowCounts ClusterWriter::Replace(size_t index, const PlanPtr& rows) {
  const TableId table = tables_[index];
  const store::IcebergStorage storage = StorageFor(index);
  const engine::Written written =
      session_.writer().Replace(store::AsEngineTable(storage), session_.Prepare(rows));
  transaction_.PutIcebergStorage(table, storage);
  const RowCounts counts = {written.rows, StateOf(table).head.rows()};
  logs_.erase(table);
  Record(index, written, {counts.inserted, counts.deleted});
  return counts;
}

void ClusterWriter::Apply(size_t index, const engine::Difference& difference,
                          engine::ChangeSize counted) {
  std::optional<engine::Written> written;
  if (!difference.size.empty()) {
    written =
        session_.writer().Apply(store::AsEngineTable(*StateOf(tables_[index]).iceberg), difference);
  }
  Record(index, written, counted);
}

// Finds the snapshot that holds the stage's rows now. A table that was replaced has no earlier log.
void ClusterWriter::Record(size_t index, const std::optional<engine::Written>& written,
                           engine::ChangeSize size) {
  const TableId table = tables_[index];
  const std::optional<engine::SnapshotId> before =
      logs_.contains(table) ? std::optional(logs_.at(table).head) : std::nullopt;
  std::optional<engine::SnapshotId> after = before;
  if (written && (written->rows > 0 || !before)) {
    const engine::SnapshotLog& log = ReadLog(table);
    const engine::IcebergSnapshot* made = log.MadeBy(written->statement);
    if (made == nullptr || (before && !log.ChangeBetween(*before, made->parent).empty())) {
      throw Error(ErrorCode::kStorage,
                  fmt::format("another writer changed {} during the refresh; the next one mends it",
                              StateOf(table).iceberg->location.name.text()));
    }
    after = made->id;
  }
  if (after != StateOf(table).head.snapshot) transaction_.NoteIcebergWrite(table, size, after);
}

}  // namespace firn::refresh
