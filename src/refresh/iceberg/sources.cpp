#include "refresh/iceberg/sources.h"

#include <algorithm>

#include "store/iceberg/cluster_session.h"

namespace firn::refresh {
namespace {

std::shared_ptr<const engine::SnapshotLog> AskForLog(plan::TableId table,
                                                     store::Transaction& transaction) {
  return std::make_shared<const engine::SnapshotLog>(
      transaction.ClusterOf(table).reader().Snapshots(
          transaction.snapshot().Table(table).iceberg->location.name));
}

}  // namespace

std::shared_ptr<const engine::SnapshotLog> SnapshotPins::LogOf(plan::TableId table,
                                                               store::Transaction& transaction) {
  std::unique_lock all(mutex_);
  Pin& pin = pins_[table];
  all.unlock();
  const std::lock_guard lock(pin.mutex);
  if (pin.failure) std::rethrow_exception(pin.failure);
  try {
    if (!pin.log) pin.log = AskForLog(table, transaction);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kStorage) pin.failure = std::current_exception();
    throw;
  }
  return pin.log;
}

void PinSnapshots(Target& target, SnapshotPins& pins, store::Transaction& transaction) {
  for (auto& [source, mark] : target.sources) {
    const catalog::Object& table = transaction.catalog().Get(source);
    if (table.iceberg() == nullptr) continue;
    // A dynamic table is pinned already, at what its last refresh wrote.
    const bool is_dynamic = table.dynamic() != nullptr;
    const engine::SnapshotLog& log =
        *(target.logs[source] =
              is_dynamic ? AskForLog(source, transaction) : pins.LogOf(source, transaction));
    if (!is_dynamic) mark = {.total_added = log.RowsAt(log.head), .snapshot = log.head};
    if (!log.Has(mark.snapshot)) mark.snapshot = log.head;
  }
}

bool RewindSnapshot(const engine::SnapshotLog& log, engine::SnapshotId consumed, Instant instant,
                    store::Mark& mark, Instant& next_change) {
  while (mark.snapshot != consumed && mark.snapshot != engine::kNoSnapshot) {
    const engine::IcebergSnapshot& snapshot = log.snapshots.at(mark.snapshot);
    if (snapshot.committed_on <= instant) break;
    next_change = std::min(next_change, snapshot.committed_on);
    // One that replaced the table has no parent, and follows whatever was made before it.
    engine::SnapshotId before = snapshot.parent;
    for (const auto& [id, other] : log.snapshots) {
      if (snapshot.parent != engine::kNoSnapshot || other.committed_on >= snapshot.committed_on)
        continue;
      if (before == engine::kNoSnapshot ||
          other.committed_on > log.snapshots.at(before).committed_on)
        before = id;
    }
    if (before == engine::kNoSnapshot || !log.Has(before)) return false;
    mark = {.total_added = log.RowsAt(before), .snapshot = before};
  }
  return true;
}

}  // namespace firn::refresh
