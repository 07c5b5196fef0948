#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>

#include "base/clock.h"
#include "engine/engine.h"
#include "store/locks.h"
#include "store/snapshot.h"

namespace firn::store {

class DataFolder;
class Journal;
class QueryLog;

struct StoreOptions {
  std::filesystem::path folder;
  std::optional<Instant> clock;  // starts a simulated clock; a real folder refuses it
  bool scratch = false;          // work on a throwaway copy, which may take a clock
  std::optional<int64_t> memory_limit_bytes;
  std::optional<int> threads;
  engine::PythonOptions python;
};

// An open data folder, which is created on first use with an empty catalog. Thread-safe. All
// reading and writing goes through a Transaction.
class Store {
 public:
  // Throws if another process has the folder, or if its format is unknown.
  explicit Store(const StoreOptions& options);
  ~Store();

  Clock& clock() { return *clock_; }
  LockTable& locks() { return locks_; }
  engine::Engine& engine() { return *engine_; }
  Journal& journal() { return *journal_; }
  QueryLog& query_log() { return *query_log_; }
  // Of the copy, with `scratch`.
  const std::filesystem::path& folder() const;

  bool is_scratch() const { return is_scratch_; }

  // What the newest commit left.
  SnapshotPtr Latest() const;
  catalog::ObjectId NewId();
  // The size of the engine's log, which a checkpoint empties.
  int64_t LogBytes() const;

  // Neither need exist yet. The first holds the staged files of a stage or table, or with kAccount
  // the user's. The second is for files under way, and is emptied when the store opens.
  std::filesystem::path StageFolder(catalog::ObjectId owner) const;
  std::filesystem::path WorkFolder() const;

 private:
  std::unique_ptr<DataFolder> folder_;
  std::unique_ptr<engine::Engine> engine_;
  std::unique_ptr<Journal> journal_;
  std::unique_ptr<QueryLog> query_log_;
  std::unique_ptr<Clock> clock_;
  LockTable locks_;
  bool is_scratch_ = false;
};

// Gives the unused space in a data folder back to the file system, by way of a copy. Nobody may
// have the folder open. Returns the size of its database before and after.
std::pair<int64_t, int64_t> Shrink(const StoreOptions& options);

}  // namespace firn::store
