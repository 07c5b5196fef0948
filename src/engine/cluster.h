#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/object.h"
#include "engine/engine.h"
#include "engine/snapshot_log.h"
#include "plan/staging.h"

// An engine in other processes, whose tables are Iceberg tables. It runs the same plans as the
// local one, but has no transactions and no row ids: each write is a commit of its own, and rows
// are told apart by value and count.
namespace firn::engine {

using catalog::IcebergName;
using plan::RowChange;

// The columns are some or all of the table's. Their names are users' text.
struct IcebergTable {
  IcebergName name;
  std::vector<PhysicalColumn> columns;
};

// A change that has been computed and set aside, in which no row both went and came.
struct Difference {
  IcebergName place;
  RowChange rows;
  ChangeSize size;             // exact
  std::vector<bool> has_null;  // for each column, among the rows that went
};

struct Written {
  int64_t rows = 0;
  std::string statement;  // as the snapshot that it made names it
};

// Used by one thread at a time. Failures are thrown as firn::Error: of the code kStorage, unless
// rows or a missing table are the cause. A write that fails to answer may still have committed.
// Plans read only what this gave, and have their clock bound.
class Cluster {
 public:
  virtual ~Cluster() = default;

  // In no order.
  virtual void Query(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) = 0;

  // Names are in upper case. A column of a type that Firn cannot read has the NULL type.
  virtual std::vector<PhysicalColumn> Describe(const IcebergName& table) = 0;
  virtual SnapshotLog Snapshots(const IcebergName& table) = 0;

  // Without a snapshot, the rows as they are when the plan runs. It does not ask the cluster.
  virtual plan::PlanPtr Read(const IcebergTable& table, std::optional<SnapshotId> snapshot) = 0;
  // Reads no more files than it must. Rows that stayed may be among both kinds, equally often.
  virtual RowChange ReadChange(const IcebergTable& table, const SnapshotLog& log, SnapshotId from,
                               SnapshotId to) = 0;

  // Makes the schema too if it is missing. Throws if the table exists.
  virtual void Create(const IcebergTable& table) = 0;
  virtual void Drop(const IcebergName& table) = 0;  // if it exists
  virtual std::vector<std::string> TablesIn(const std::string& schema) = 0;

  // Creates the table, or gives it these columns and rows in place of all that it had.
  virtual Written Replace(const IcebergTable& table, const plan::PlanPtr& rows) = 0;
  virtual Written Insert(const IcebergTable& table, const plan::PlanPtr& rows) = 0;
  virtual void Clear(const IcebergName& table) = 0;
  // Replaces the table `place`. At least one of the plans is not null.
  virtual Difference Subtract(const RowChange& change, const IcebergName& place) = 0;
  // `table` has all its columns. Throws, and changes nothing, if it lacks a row that is to go.
  virtual Written Apply(const IcebergTable& table, const Difference& difference) = 0;

  // Ends the statements with this connection's tag that are still running, as a crash leaves them.
  virtual void StopStrays() = 0;
};

struct ClusterOptions {
  std::string warehouse;
  catalog::ClusterAccess access;
  std::string tag;  // letters and digits
  // Called about once a second while a statement runs, which is cancelled if it throws.
  std::function<void()> check_wanted;
  std::function<bool()> withholds_values;  // from its errors; see WithoutValues
};

// Nothing is sent until it is needed.
std::unique_ptr<Cluster> ConnectToCluster(ClusterOptions options);

// Throws, naming what is in the way, unless a cluster gives exactly the local engine's rows.
void RequireClusterForm(const plan::PlanPtr& plan);
// The type that a column has in an Iceberg table, where times end at microseconds. Empty if it can
// have no such column.
std::optional<Type> IcebergType(Type type);

}  // namespace firn::engine
