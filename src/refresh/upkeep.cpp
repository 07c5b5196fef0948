#include "refresh/upkeep.h"

#include <chrono>

#include "base/large_stack.h"
#include "base/log/log.h"
#include "plan/build.h"
#include "refresh/compile.h"
#include "refresh/history.h"
#include "refresh/task_log.h"
#include "store/clean_up.h"
#include "store/iceberg/cluster_session.h"
#include "store/journal.h"
#include "store/loaded_files.h"
#include "store/rewrite.h"
#include "store/store.h"

namespace firn::refresh {
namespace {

constexpr Duration kUpkeepPeriod = 5 * kSecond;
// A checkpoint holds up all writers, so it waits for a quiet period unless this much is at stake:
// a log that is slow to replay, or the space of dropped rows, which only a checkpoint frees.
constexpr int64_t kLargeLogBytes = int64_t{256} << 20;
constexpr int64_t kManyDroppedRows = 1'000'000;

void Attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error != nullptr && error->code() == ErrorCode::kCancelled) throw;
    LogFailure("clean-up failed", failure);
  }
}

// Commits `work` if the locks are free.
void IfFree(const Ids& ids, store::Channel& channel,
            const std::function<void(store::Transaction&)>& work) {
  store::LockSet locks(channel.store().locks());
  if (!locks.TryAcquire(ids)) return;
  Attempt([&] {
    store::Transaction transaction(channel);
    work(transaction);
    transaction.Commit();
  });
}

// One try, and with no lock: a cluster that is down must hold nothing up. Nobody can reach these
// tables any more.
void PurgeFromClusters(const store::Snapshot& snapshot, const Ids& objects,
                       store::Channel& channel) {
  for (const ObjectId id : objects) {
    if (snapshot.catalog.Get(id).iceberg() == nullptr || channel.store().is_scratch()) continue;
    Attempt([&] {
      store::Transaction transaction(channel);
      transaction.ClusterOf(id).Purge();
    });
  }
}

int64_t PurgeDropped(store::Channel& channel, Instant now) {
  const store::SnapshotPtr latest = channel.store().Latest();
  const Ids objects = store::Purgeable(latest->catalog, now);
  if (objects.empty()) return 0;
  const Ids locks = plan::Concat(objects, {store::kNamesLock});
  // An UNDROP that has not ended by now is too late.
  bool is_final = false;
  IfFree(locks, channel, [&](store::Transaction& transaction) {
    is_final = store::Purgeable(transaction.catalog(), now) == objects;
  });
  if (!is_final) return 0;
  PurgeFromClusters(*latest, objects, channel);
  int64_t dropped = 0;
  IfFree(locks, channel, [&](store::Transaction& transaction) {
    if (store::Purgeable(transaction.catalog(), now) == objects)
      dropped = store::Purge(objects, transaction);
  });
  store::RemoveOrphanedStages(channel.store());
  return dropped;
}

int64_t TidyTable(const store::Retention& retention, Instant now, store::Effort effort,
                  store::Transaction& transaction) {
  const store::Snapshot& snapshot = transaction.snapshot();
  const plan::TableId table = retention.table;
  if (snapshot.FindTable(table) == nullptr) return 0;
  int64_t dropped = 0;
  const catalog::Object* object = snapshot.catalog.Find(table);
  if (store::HasExpired(retention, snapshot.Table(table), now, effort) &&
      (object == nullptr || retention.IsStillThatOf(object->table()))) {
    dropped += store::Expire(retention, now, transaction);
  }
  if (store::IsWorn(snapshot.Table(table), effort)) {
    dropped += snapshot.Table(table).head.rows();
    store::Rewrite(
        table,
        object != nullptr ? StorageOrder(*object, snapshot.catalog, transaction) : plan::SortKeys(),
        transaction);
  }
  return dropped;
}

int64_t TidyTables(store::Channel& channel, Instant now, store::Effort effort) {
  int64_t dropped = 0;
  const auto retentions = store::Retentions(channel.store());
  const store::SnapshotPtr snapshot = channel.store().Latest();
  for (const auto& entry : retentions) {
    const store::Retention& retention = entry.second;
    const store::TableState* state = snapshot->FindTable(retention.table);
    if (state == nullptr ||
        !(store::HasExpired(retention, *state, now, effort) || store::IsWorn(*state, effort)))
      continue;
    IfFree({retention.lock}, channel, [&](store::Transaction& transaction) {
      dropped += TidyTable(retention, now, effort, transaction);
    });
  }
  return dropped;
}

void TrimSystemTables(store::Channel& channel, Instant now) {
  if (!channel.store().journal().ClaimCompaction()) return;
  IfFree({}, channel, [&](store::Transaction& transaction) {
    store::CompactJournal(transaction);
    const plan::PlanPtr refreshes = store::RefreshHistoryTable().Scan();
    const plan::Column& ended = refreshes->columns[history::kEndTime];
    const plan::ExprPtr old = plan::Compare(plan::op::kLess, plan::Ref(ended),
                                            plan::Constant(ended.type, now - kHistoryRetention));
    channel.connection().Delete(plan::MakeFilter(refreshes, old));
    TrimTaskLog(now, transaction);
    transaction.SaveCounters();
  });
}

// Returns the number of rows whose space a checkpoint would free.
int64_t Tidy(store::Channel& channel, store::Effort effort) {
  const Instant now = channel.store().clock().Now();
  int64_t dropped = PurgeDropped(channel, now);
  dropped += TidyTables(channel, now, effort);
  TrimSystemTables(channel, now);
  return dropped;
}

// False if none took place, as when a query is older than the last commit.
bool TryCheckpoint(store::Store& store) {
  const int64_t before = store.LogBytes();
  Attempt([&] { store.engine().Checkpoint(); });
  return before == 0 || store.LogBytes() < before;
}

}  // namespace

void CleanUp(store::Channel& channel, store::Effort effort) {
  if (Tidy(channel, effort) >= kManyDroppedRows || channel.store().LogBytes() >= kLargeLogBytes)
    TryCheckpoint(channel.store());
}

Upkeep::Upkeep(store::Store& store) : store_(store) {
  if (!store.clock().simulated())
    thread_ = std::thread([this] { Attempt([this] { RunOnLargeStack([this] { Work(); }); }); });
}

Upkeep::~Upkeep() {
  constexpr std::chrono::milliseconds kCancelAgain(20);
  std::unique_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
  while (busy_channel_ != nullptr) {
    busy_channel_->Cancel();
    changed_.wait_for(lock, kCancelAgain);
  }
  lock.unlock();
  if (thread_.joinable()) thread_.join();
  if (has_cleaned_) return;
  Attempt([&] {
    store::Channel channel(store_);
    CleanUp(channel);
  });
}

bool Upkeep::StopsWithin(Duration patience) {
  std::unique_lock lock(mutex_);
  return changed_.wait_for(lock, std::chrono::nanoseconds(patience), [this] { return stopping_; });
}

void Upkeep::Work() {
  constexpr int64_t kSmallLogBytes = int64_t{1} << 20;
  const auto set_busy = [this](store::Channel* channel) {
    const std::lock_guard lock(mutex_);
    busy_channel_ = channel;
    changed_.notify_all();
  };
  bool owes_checkpoint = false;
  for (int64_t seen = store_.Latest()->commit; !StopsWithin(kUpkeepPeriod);
       seen = store_.Latest()->commit) {
    const bool quiet = store_.Latest()->commit == seen;
    store::Channel channel(store_);
    set_busy(&channel);
    try {
      owes_checkpoint |= Tidy(channel, store::Effort::kRoutine) >= kManyDroppedRows;
      has_cleaned_ = true;
      if (owes_checkpoint || store_.LogBytes() >= (quiet ? kSmallLogBytes : kLargeLogBytes))
        owes_checkpoint &= !TryCheckpoint(store_);
    } catch (const Error&) {
      // Cancelled, because the store is closing.
    }
    set_busy(nullptr);
  }
}

}  // namespace firn::refresh
