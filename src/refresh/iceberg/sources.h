#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>

#include "refresh/route.h"
#include "store/transaction.h"

// Iceberg tables as sources. Firn keeps no record of other writers' commits: it asks.
namespace firn::refresh {

// The snapshots that the refreshes of one tick read. The first that needs a table asks its cluster,
// so that the scheduler never waits for one, and the others get the same answer. Thread-safe.
class SnapshotPins {
 public:
  std::shared_ptr<const engine::SnapshotLog> LogOf(plan::TableId table,
                                                   store::Transaction& transaction);

 private:
  struct Pin {
    std::mutex mutex;
    std::shared_ptr<const engine::SnapshotLog> log;
    std::exception_ptr failure;  // so that each reader does not wait in turn for a dead cluster
  };

  std::mutex mutex_;
  std::map<plan::TableId, Pin> pins_;
};

// Gives the target the snapshots of its Iceberg sources.
void PinSnapshots(Target& target, SnapshotPins& pins, store::Transaction& transaction);

// Takes `mark` back to the snapshot of `instant`, but not past `consumed`, and lowers `next_change`
// to the commit after that. False if that snapshot has expired.
bool RewindSnapshot(const engine::SnapshotLog& log, engine::SnapshotId consumed, Instant instant,
                    store::Mark& mark, Instant& next_change);

}  // namespace firn::refresh
