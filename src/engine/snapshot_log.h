#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.h"

// The versions of an Iceberg table.
namespace firn::engine {

using SnapshotId = int64_t;
// Stands for a table before its first commit, which has no rows.
constexpr SnapshotId kNoSnapshot = 0;

// Upper bounds on the rows that came and went, which are 0 only if there are none.
struct ChangeSize {
  int64_t added = 0;
  int64_t removed = 0;

  bool empty() const { return added == 0 && removed == 0; }
};

struct IcebergSnapshot {
  SnapshotId id = kNoSnapshot;
  SnapshotId parent = kNoSnapshot;
  Instant committed_on = 0;  // by its writer's clock
  ChangeSize change;         // empty for a compaction
  int64_t rows = 0;          // at most
  bool has_delete_files = false;
  std::string statement;  // the id of the one that made it, if the cluster did
};

// The snapshots that have not expired.
struct SnapshotLog {
  SnapshotId head = kNoSnapshot;
  std::map<SnapshotId, IcebergSnapshot> snapshots;

  bool Has(SnapshotId id) const { return id == kNoSnapshot || snapshots.contains(id); }
  int64_t RowsAt(SnapshotId id) const;
  // Null if it made none.
  const IcebergSnapshot* MadeBy(const std::string& statement) const;
  // The commits that lead from one to the other, oldest first. Nothing if none do, as after a
  // rollback or a replacement of the table, or if any of them has expired.
  std::optional<std::vector<IcebergSnapshot>> Between(SnapshotId from, SnapshotId to) const;
  ChangeSize ChangeBetween(SnapshotId from, SnapshotId to) const;
};

}  // namespace firn::engine
