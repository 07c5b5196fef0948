#pragma once

#include <memory>
#include <vector>

#include "engine/cluster.h"
#include "plan/staging.h"
#include "store/table_state.h"

namespace firn::store {

class Transaction;

// One transaction's work on a cluster, on behalf of one Iceberg table. What it writes there is
// committed at once, whatever becomes of the transaction. Staged rows stay on the cluster, in
// tables that are dropped with this object. The caller holds the table's lock if it writes.
//
// Its plans may read any table. What does not come from this cluster is computed locally and sent.
class ClusterSession : public plan::Netting {
 public:
  ClusterSession(TableId table, Transaction& transaction);
  ClusterSession(const ClusterSession&) = delete;
  ClusterSession& operator=(const ClusterSession&) = delete;
  ~ClusterSession() override;

  plan::Staged Stage(const plan::PlanPtr& plan) override;
  std::vector<Row> Rows(const plan::PlanPtr& plan) override;
  void WithholdValues() override;
  plan::RowChange Net(const plan::RowChange& change) override { return Subtract(change).rows; }
  engine::Difference Subtract(const plan::RowChange& change);

  engine::Cluster& reader() { return *cluster_; }
  // The first call ends any statement that an earlier writer of the table has left running.
  engine::Cluster& writer();
  // The plan as the engine takes it.
  plan::PlanPtr Prepare(const plan::PlanPtr& plan);

  // Makes the empty table, which is dropped again unless the transaction commits.
  void Create();
  // For users' DML. Each is one commit, and its rows have the table's columns.
  int64_t Insert(const plan::PlanPtr& rows);
  engine::ChangeSize Change(const plan::RowChange& change);
  void Clear(int64_t rows);
  // Drops the tables that Firn has named for this one.
  void Purge();

 private:
  const IcebergStorage& storage() const;
  plan::PlanPtr Send(const plan::PlanPtr& local);
  engine::IcebergName NewWorkTable();
  engine::IcebergTable WorkTableFor(const plan::Columns& columns);
  void RequireAllColumnsKnown();
  void DropHelpers();

  TableId table_;
  Transaction& transaction_;
  catalog::IcebergLocation location_;
  std::unique_ptr<engine::Cluster> cluster_;
  std::vector<engine::IcebergName> work_tables_;
  bool writing_ = false;
  bool undoes_creation_ = false;
  bool closing_ = false;
};

// Of a table that Firn keeps beside the one at `location`.
engine::IcebergName HelperTableName(const catalog::IcebergLocation& location,
                                    const std::string& role);

// A snapshot has the columns of its own time, so a reading names no more than it needs.
IcebergStorage WithOnly(const std::vector<FieldId>& fields, IcebergStorage storage);
engine::IcebergTable AsEngineTable(const IcebergStorage& storage);

}  // namespace firn::store
