#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/value.h"
#include "engine/files.h"
#include "engine/python_options.h"
#include "engine/sequence_counters.h"
#include "plan/plan.h"

// Runs plans. Their scans are PhysicalScans, and their clock is bound.
namespace firn::engine {

struct PhysicalColumn {
  std::string name;
  Type type;
};

// A temporary table belongs to its connection, and is not durable.
enum class Lifetime { kDurable, kTemporary };

struct Insertion {
  int64_t rows = 0;
  std::vector<size_t> overflows;  // places of columns
};

// Used by one thread at a time, except where noted. Failures are thrown as firn::Error, after which
// an open transaction can only be rolled back.
class Connection {
 public:
  virtual ~Connection() = default;

  // Takes the transaction's snapshot.
  virtual void Begin() = 0;
  virtual void Commit() = 0;  // durable on return
  virtual void Rollback() noexcept = 0;

  virtual void Query(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) = 0;
  std::vector<Row> Rows(const plan::PlanPtr& plan);
  // The same as Query in bounded memory, but `consume` must not use this connection.
  virtual void Stream(const plan::PlanPtr& plan, const std::function<void(Row)>& consume) = 0;

  virtual void CreateTable(const std::string& table, const std::vector<PhysicalColumn>& columns,
                           Lifetime lifetime) = 0;
  virtual void DropTable(const std::string& table) = 0;
  virtual void AddColumn(const std::string& table, const PhysicalColumn& column) = 0;

  // These return the number of rows written or deleted. `fields` names the plan's columns.
  virtual int64_t CreateTemporaryAs(const std::string& table,
                                    const std::vector<std::string>& fields,
                                    const plan::PlanPtr& rows) = 0;
  virtual int64_t Insert(const std::string& table, const std::vector<std::string>& fields,
                         const plan::PlanPtr& rows) = 0;
  // The same, where a NUMBER column of the table may have fewer digits than that of `rows`. A value
  // that does not fit is written wrongly, and its column is reported.
  virtual Insertion InsertNarrowing(const std::string& table,
                                    const std::vector<PhysicalColumn>& columns,
                                    const plan::PlanPtr& rows) = 0;
  // `rows` is a PhysicalScan under any Filters and semi or anti Joins.
  virtual int64_t Delete(const plan::PlanPtr& rows) = 0;

  // A quick way to add a few whole rows.
  virtual void Append(const std::string& table, const std::vector<Type>& types,
                      const std::vector<Row>& rows) = 0;

  // Until it is detached, or the transaction is rolled back, the file can be scanned as the table
  // `name`, with the fields c0, c1 and so on. Parquet has one more, a COUNTER of its rows from 1.
  virtual void Attach(const std::string& name, const CsvFile& file) = 0;
  virtual void Attach(const std::string& name, const ParquetFile& file) = 0;
  virtual void Detach(const std::string& name) = 0;

  virtual ParquetFile DescribeParquet(const std::filesystem::path& path, bool binary_as_text) = 0;
  // `rows` has no TIMESTAMP_TZ. Times are cut to microseconds.
  virtual void WriteParquet(const std::filesystem::path& path,
                            const std::vector<std::string>& names, const plan::PlanPtr& rows,
                            bool compressed) = 0;

  // Makes each durable table that the open transaction sees, with its rows, in another engine of
  // the same kind that has none. Durable on return.
  virtual void CopyTablesTo(Connection& target) = 0;

  // These two may be called from any thread.
  virtual void Interrupt() = 0;
  virtual std::optional<double> Progress() = 0;  // of the running plan, from 0 to 1

  bool withholds_values = false;  // from its errors; see WithoutValues
};

// Thread-safe. Outlives its connections.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::unique_ptr<Connection> Connect() = 0;
  virtual bool HasTable(const std::string& table) = 0;

  // Folds the log into the file if no transaction is in the way.
  virtual void Checkpoint() = 0;

  // Writes all the tables to a new file, which has no unused space.
  virtual void CopyTo(const std::filesystem::path& file) = 0;

  // The next value of op::kNewRowId. Whoever stores row ids saves and restores it.
  virtual int64_t next_row_id() const = 0;
  virtual void set_next_row_id(int64_t id) = 0;
  virtual SequenceCounters& sequences() = 0;
};

struct LocalOptions {
  std::filesystem::path file;
  std::optional<int64_t> memory_limit_bytes;
  std::optional<int> threads;  // one for each core by default
  PythonOptions python;
  // Is called before a restart, while the files are closed. It throws to leave them as they are.
  std::function<void()> check_files;
};

// The engine in this process, on one file that is created if missing.
std::unique_ptr<Engine> OpenLocalEngine(const LocalOptions& options);

}  // namespace firn::engine
