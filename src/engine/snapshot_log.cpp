#include "engine/snapshot_log.h"

#include <algorithm>

namespace firn::engine {

int64_t SnapshotLog::RowsAt(SnapshotId id) const {
  const auto found = snapshots.find(id);
  return found != snapshots.end() ? found->second.rows : 0;
}

const IcebergSnapshot* SnapshotLog::MadeBy(const std::string& statement) const {
  for (const auto& [id, snapshot] : snapshots) {
    if (snapshot.statement == statement) return &snapshot;
  }
  return nullptr;
}

std::optional<std::vector<IcebergSnapshot>> SnapshotLog::Between(SnapshotId from,
                                                                 SnapshotId to) const {
  if (!Has(from)) return std::nullopt;
  std::vector<IcebergSnapshot> commits;
  for (SnapshotId id = to; id != from; id = commits.back().parent) {
    const auto found = snapshots.find(id);
    if (found == snapshots.end() || commits.size() == snapshots.size()) return std::nullopt;
    commits.push_back(found->second);
  }
  std::ranges::reverse(commits);
  return commits;
}

ChangeSize SnapshotLog::ChangeBetween(SnapshotId from, SnapshotId to) const {
  const auto commits = Between(from, to);
  if (!commits) return {std::max<int64_t>(RowsAt(to), 1), std::max<int64_t>(RowsAt(from), 1)};
  ChangeSize size;
  for (const IcebergSnapshot& commit : *commits) {
    size.added += commit.change.added;
    size.removed += commit.change.removed;
  }
  return size;
}

}  // namespace firn::engine
