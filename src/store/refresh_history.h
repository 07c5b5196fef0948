#pragma once

#include "store/snapshot.h"
#include "store/system_table.h"

namespace firn::store {

constexpr Type kHistoryTime = Type::TimestampLtz(3);

// One row for each finished refresh. Tables are named by id, so their history follows a rename.
const SystemTable& RefreshHistoryTable();
// All of it, with the rows that are still in the tick log, for a transaction with that snapshot.
plan::PlanPtr ReadRefreshHistory(const Snapshot& snapshot);

}  // namespace firn::store
