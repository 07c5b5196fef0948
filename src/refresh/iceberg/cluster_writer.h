#pragma once

#include <map>
#include <optional>
#include <vector>

#include "delta/by_value.h"
#include "refresh/route.h"
#include "refresh/stage_writer.h"
#include "store/iceberg/cluster_session.h"

namespace firn::refresh {

// Brings the stages of one dynamic Iceberg table to a target, each in one commit on its cluster.
//
// Those commits come before Firn's own, which records their snapshots. So the recorded snapshots
// always belong with the consumed ones, and the rules read only them. Whatever a table holds beyond
// that, from a refresh that was cut short or from another writer, is undone in its next commit.
class ClusterWriter {
 public:
  ClusterWriter(plan::TableId table, const Compiled& compiled, const Target& target,
                store::Transaction& transaction);

  // Looks at the tables on the cluster, and changes the route if they are not as they were left.
  void Review(Route& route, const store::RefreshProgress& progress);

  // `progress` has the inner stages and the frozen region.
  RowCounts Write(const Route& route, const store::RefreshProgress& progress,
                  delta::Interval interval);
  // After Write, the changes that fell into the region, if they can be told.
  std::optional<int64_t> CountHeldBack();

 private:
  const store::TableState& StateOf(plan::TableId table) const;
  const engine::SnapshotLog& ReadLog(plan::TableId table);
  bool IsLast(size_t index) const { return index + 1 == tables_.size(); }
  plan::PlanPtr Active(size_t index, const plan::PlanPtr& rows) const;

  void CompareWithRecords(Route& route, const store::RefreshProgress& progress);
  void ReadSourceChanges();
  RowCounts Maintain(size_t index);
  plan::RowChange StrayChange(size_t index);
  RowCounts Rebuild(size_t index);
  RowCounts Replace(size_t index, const plan::PlanPtr& rows);
  store::IcebergStorage StorageFor(size_t index) const;
  void Apply(size_t index, const engine::Difference& difference, engine::ChangeSize counted);
  void Record(size_t index, const std::optional<engine::Written>& written, engine::ChangeSize size);

  plan::TableId table_;
  const Compiled& compiled_;
  const Target& target_;
  store::Transaction& transaction_;
  store::ClusterSession& session_;
  std::map<plan::TableId, engine::SnapshotLog> logs_;  // as they were before the writes

  std::vector<plan::TableId> tables_;
  std::optional<store::RegionState> region_;
  delta::ActiveStages active_;
  bool incremental_ = false;
  delta::ValueInterval span_;
};

}  // namespace firn::refresh
