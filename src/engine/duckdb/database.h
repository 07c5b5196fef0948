#pragma once

#include <duckdb.h>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "engine/duckdb/handle.h"
#include "engine/duckdb/python_function.h"
#include "engine/duckdb/row_writer.h"
#include "engine/duckdb/spare_blocks.h"
#include "engine/duckdb/workers.h"
#include "engine/engine.h"

namespace firn::engine::duck {

class Link;

enum class Access { kReadWrite, kReadOnly };

// An open DuckDB database. After some failures, such as a checkpoint on a full disk, DuckDB refuses
// all work. The next use then restarts it: it closes every connection, and recovers the file as
// after a crash. Thread-safe. Outlives its links.
class Database {
 public:
  // `prepare` is given a connection after each start.
  Database(LocalOptions options, Access access, std::function<void(duckdb_connection)> prepare);
  ~Database();

 private:
  friend class Link;
  class Visit;

  void Start();
  void RestartIfFailed(std::unique_lock<std::mutex>& lock);
  // During a visit.
  void NoteIfFailed();

  const LocalOptions options_;
  const Access access_;
  const std::function<void(duckdb_connection)> prepare_;
  PythonFunction python_;
  std::optional<SpareBlocks> spare_blocks_;
  std::optional<Owned<duckdb_database, duckdb_close>> handle_;
  std::optional<Workers> workers_;

  std::mutex mutex_;
  std::condition_variable visits_ended_;
  int visits_ = 0;  // a restart waits for them
  bool failed_ = false;
  std::set<Link*> links_;
};

// What one connection holds of a database, until that restarts.
struct Handles {
  duckdb_connection raw() const { return connection.get(); }
  duckdb_state Query(const std::string& sql, OwnedResult& result) const;
  void Interrupt() const;

  Workers* workers = nullptr;
  std::shared_ptr<python::Statement> python_statement;
  Owned<duckdb_connection, duckdb_disconnect> connection;
  RowWriter row_writer;
  bool measures_progress = false;
};

// A connection that is made on first use, and again after a restart. Nothing of DuckDB's may
// outlive the work that got it. Used by one thread at a time, except where noted.
class Link {
 public:
  using Work = std::function<void(Handles&)>;

  explicit Link(Database& database);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // Throws if a restart has ended the open transaction.
  void Use(const Work& work);
  // These two do nothing without a connection. The second may be called from any thread, for work
  // that is quick.
  void UseIfConnected(const Work& work);
  void Glance(const Work& work);
  // As SpareBlocks::Renew. It does nothing without a connection.
  void ExpectCheckpoint();

  bool in_transaction = false;

 private:
  friend class Database;

  void Connect();

  Database& database_;
  std::unique_ptr<Handles> handles_;  // changed under the database's mutex
  bool was_cut_ = false;
};

}  // namespace firn::engine::duck
