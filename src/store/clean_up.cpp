#include "store/clean_up.h"

#include <algorithm>

#include "catalog/retention.h"
#include "plan/build.h"
#include "store/journal.h"
#include "store/layout.h"
#include "store/loaded_files.h"
#include "store/store.h"
#include "store/versions.h"

namespace firn::store {
namespace {

using namespace plan;
using catalog::ObjectId;

Retention OwnRetention(const catalog::Object& object, Version head,
                       const std::vector<SnapshotPtr>& pins) {
  const catalog::Table& table = object.table();
  Retention retention = {
      object.id, object.id, table.retention_days * kDay, table.max_extension_days * kDay,
      head,      head};
  for (const SnapshotPtr& pin : pins) {
    const TableState* state = pin->FindTable(object.id);
    retention.pinned = std::min(retention.pinned, state != nullptr ? state->head.version : 0);
  }
  return retention;
}

int64_t DropRowsBefore(Version oldest, TableState& state, engine::Connection& connection) {
  if (state.iceberg) return 0;
  int64_t dropped = 0;
  while (state.generations.size() > 1 && state.generations[1].first_version <= oldest) {
    dropped += state.generations[1].removed_before - state.generations[0].removed_before;
    DropTables(connection, state.generations.front());
    state.generations.erase(state.generations.begin());
  }
  const PlanPtr removed = ScanPhysical(RemovedTable(state.generations.front()), {kRemovedIn});
  const ExprPtr unseen = Compare(op::kLessOrEqual, Ref(removed->columns[0]), Counter(oldest));
  return std::max<int64_t>(dropped, 0) + connection.Delete(MakeFilter(removed, unseen));
}

// The first commit from which each table's saved states are kept.
PlanPtr OldestCommits(Transaction& transaction) {
  std::vector<Row> rows;
  for (const TableId table : transaction.snapshot().TableIds()) {
    rows.push_back({static_cast<int>(RecordKind::kTableState), table,
                    transaction.snapshot().Table(table).oldest_commit});
  }
  return transaction
      .Stage(MakeConstantRows({Type::Counter(), Type::Counter(), Type::Counter()}, rows))
      .plan;
}

// All but the recent definitions, which CatalogAt may still have to undo.
PlanPtr SettledRecords(Instant forgotten) {
  const PlanPtr all = JournalTable().Scan();
  const ExprPtr object = Counter(static_cast<int>(RecordKind::kObject));
  return MakeFilter(all,
                    Or({Compare(op::kNotEqual, Ref(all->columns[kRecordKind]), object),
                        Compare(op::kLess, Ref(all->columns[kCommitTime]), Counter(forgotten))}));
}

// `bounds` has a kind, an id and a commit number.
ExprPtr MatchesBound(const Plan& records, std::string_view comparison, const Plan& bounds) {
  return And({AllPairs(op::kEqual, {records.columns[kRecordKind], records.columns[kRecordId]},
                       {bounds.columns[0], bounds.columns[1]}),
              Compare(comparison, Ref(records.columns[kCommitNumber]), Ref(bounds.columns[2]))});
}

}  // namespace

std::map<TableId, Retention> Retentions(Store& store) {
  // In this order: a refresh lets go of its pin only after it has saved what it consumed.
  const std::vector<SnapshotPtr> pins = store.journal().SnapshotsInUse();
  const SnapshotPtr snapshot = store.Latest();
  const std::vector<const catalog::Object*> objects = snapshot->catalog.All();
  std::map<TableId, Retention> retentions;
  for (const catalog::Object* object : objects) {
    const TableState* state = snapshot->FindTable(object->id);
    if (state != nullptr) retentions[object->id] = OwnRetention(*object, state->head.version, pins);
    for (const TableId stage : snapshot->Progress(object->id).inner_stages) {
      const Version head = snapshot->Table(stage).head.version;
      retentions[stage] = {.table = stage, .lock = object->id, .read = head, .pinned = head};
    }
  }
  const auto hold = [&](TableId table, Version version) {
    if (!retentions.contains(table) || version < snapshot->Table(table).oldest_version) return;
    retentions[table].read = std::min(retentions[table].read, version);
  };
  for (const catalog::Object* object : objects) {
    for (const auto& [source, mark] : snapshot->Progress(object->id).consumed)
      hold(source, mark.version);
    const auto* stream = object->As<catalog::Stream>();
    if (stream != nullptr && !object->dropped_on)
      hold(stream->table, snapshot->FindOffset(object->id)->version);
  }
  return retentions;
}

bool HasExpired(const Retention& retention, const TableState& state, Instant now, Effort effort) {
  if (retention.pinned <= state.oldest_version) return false;
  const Duration usual_batch = retention.period > 0 ? kHour : kMinute;
  const Duration batch = effort == Effort::kThorough ? 0 : usual_batch;
  const Duration held = retention.read <= state.oldest_version ? retention.extension : 0;
  return now >= state.superseded_on + retention.period + held + batch;
}

int64_t Expire(const Retention& retention, Instant now, Transaction& transaction) {
  TableState state = transaction.snapshot().Table(retention.table);
  const Instant cutoff = now - retention.period;
  state.superseded_on = cutoff;
  for (const auto& [commit, version] : VersionsUpTo(retention.table, cutoff, transaction)) {
    const bool passes_reader =
        version > retention.read && commit.time > cutoff - retention.extension;
    if (passes_reader || version > retention.pinned) {
      state.superseded_on = commit.time;
      break;
    }
    state.oldest_version = version;
    state.oldest_commit = commit.number;
  }
  const int64_t dropped =
      DropRowsBefore(state.oldest_version, state, transaction.channel().connection());
  transaction.PutState(retention.table, std::move(state));
  return dropped;
}

std::vector<ObjectId> Purgeable(const catalog::Catalog& catalog, Instant now) {
  const auto has_lapsed = [&](const catalog::Object* object) {
    for (; object != nullptr; object = catalog.Find(object->parent)) {
      if (object->dropped_on && !CanUndrop(*object, catalog, now)) return true;
    }
    return false;
  };
  std::vector<ObjectId> ids;
  for (const catalog::Object* object : catalog.All()) {
    if (has_lapsed(object)) ids.push_back(object->id);
  }
  return ids;
}

int64_t Purge(const std::vector<ObjectId>& objects, Transaction& transaction) {
  const Snapshot& snapshot = transaction.snapshot();
  int64_t rows = 0;
  for (const ObjectId id : objects) {
    for (const TableId table : Concat(snapshot.Progress(id).inner_stages, {id})) {
      if (snapshot.FindTable(table) == nullptr) continue;
      rows += snapshot.Table(table).head.rows();
      transaction.DestroyTable(table);
    }
    if (snapshot.FindProgress(id) != nullptr) transaction.PutProgress(id, std::nullopt);
    if (snapshot.FindOffset(id) != nullptr) transaction.PutOffset(id, std::nullopt);
    transaction.Erase(id);
  }
  ForgetLoads(objects, transaction);
  return rows;
}

void CompactJournal(Transaction& transaction) {
  engine::Connection& connection = transaction.channel().connection();
  const Instant forgotten = transaction.channel().store().clock().Now() - kCatalogMemory;
  const PlanPtr newest = transaction.Stage(NewestCommitsByKey(SettledRecords(forgotten))).plan;
  const PlanPtr oldest = OldestCommits(transaction);
  const PlanPtr all = SettledRecords(forgotten);
  const PlanPtr replaced =
      MakeJoin(Join::Kind::kSemi, all, newest, MatchesBound(*all, op::kLess, *newest));
  connection.Delete(MakeJoin(Join::Kind::kAnti, replaced, oldest,
                             MatchesBound(*all, op::kGreaterOrEqual, *oldest)));
  // A record of an erasure has nothing left to hide.
  connection.Delete(MakeFilter(all, IsNull(Ref(all->columns[kRecordBody]))));
}

}  // namespace firn::store
