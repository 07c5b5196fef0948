#pragma once

#include <map>

#include "refresh/compile.h"
#include "refresh/iceberg/sources.h"
#include "refresh/outcome.h"
#include "refresh/route.h"
#include "store/snapshot.h"
#include "store/transaction.h"

namespace firn::refresh {

class Pipelines;

// What all the refreshes at one data timestamp read.
struct Tick {
  Trigger trigger = Trigger::kManual;
  Instant data_timestamp = 0;
  store::SnapshotPtr pinned;
  // The dynamic tables that have been brought to this timestamp.
  std::map<plan::TableId, store::Mark> refreshed;
  std::shared_ptr<SnapshotPins> snapshots = std::make_shared<SnapshotPins>();

  // `current` supplies the sources that the table could not have read at the tick. Iceberg ones
  // need PinSnapshots.
  Target TargetFor(catalog::ObjectId table, const Compiled& compiled,
                   const store::Snapshot& current) const;
  // The time of the table's oldest input at any distance, if SCHEDULER = DISABLE or a refresh
  // boundary lets one be older.
  std::optional<Instant> InputsAsOf(catalog::ObjectId table, Pipelines& pipelines,
                                    const store::Snapshot& current) const;
};

// For refreshes that run inside the transaction, which cannot read a later commit.
Tick TickWithin(const store::Transaction& transaction, Trigger trigger);

}  // namespace firn::refresh
