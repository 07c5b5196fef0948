#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "store/commit_mark.h"
#include "store/journal_key.h"
#include "store/snapshot.h"
#include "store/system_table.h"

namespace firn::store {

// The table that holds the journal, and the places of its columns.
const SystemTable& JournalTable();
enum JournalColumn { kCommitNumber, kCommitTime, kStatement, kRecordKind, kRecordId, kRecordBody };

// The kind and id of each record, and the last commit that saved it.
plan::PlanPtr NewestCommitsByKey(const plan::PlanPtr& records);

// What one transaction commits: the records under `keys`, as they are in `edited`.
struct JournalEntry {
  const Snapshot& edited;
  const std::set<JournalKey>& keys;
  std::string statement_id;
};

// The saved snapshots. Each commit appends the records that it changed, in the same engine
// transaction as its rows, and the newest record under each key is in force. As nothing is
// updated, commits never conflict here, and the older records say when each version was made.
// The records of refreshes that found no change reach that table with a later commit. Thread-safe.
class Journal {
 public:
  // Loads the newest snapshot, and restores the engine's next row id. Throws, having written
  // nothing, if a record is damaged or commits that the folder has had are missing.
  Journal(engine::Engine& engine, const std::filesystem::path& folder);

  std::optional<Instant> saved_simulated_time() const { return saved_simulated_time_; }
  SnapshotPtr Latest() const;
  // The same once the commit under way, if any, has ended: none that it lacks is dated earlier.
  SnapshotPtr Settled();
  catalog::ObjectId NewId() { return next_id_++; }
  // The latest snapshot, and the older ones that somebody still holds.
  std::vector<SnapshotPtr> SnapshotsInUse() const;
  // Whether enough has been appended since this was last true for the caller to compact the table.
  bool ClaimCompaction();
  // Call it before any commit. It drops what is stale in the tick log, and notes the latest commit
  // in the folder, as each commit does. A restored folder lacks that note.
  void BeginWriting();

  // Starts an engine transaction, and returns the snapshot that describes the rows it sees.
  SnapshotPtr Begin(engine::Connection& connection);
  // If this throws, nothing was committed, unless the error says that this is unknown.
  void Commit(engine::Connection& connection, const JournalEntry& entry, const Clock& clock);
  // Commits progress records that were edited in `base`, with rows of the history of refreshes,
  // through the tick log. False if it has not, and the caller must use a transaction.
  bool CommitTick(const JournalEntry& entry, const Snapshot& base, std::vector<Row> history,
                  const Clock& clock);
  // For closing: nothing may commit afterwards.
  void RemoveSpentTickLog();

 private:
  struct Prepared;

  void Load();
  void LoadRecord(const Row& row, Snapshot& snapshot);
  // These two need `commit_mutex_`.
  Prepared Prepare(const JournalEntry& entry, const Snapshot& previous, const Clock& clock);
  void Complete(const Prepared& commit);
  void CommitInEngine(engine::Connection& connection);
  bool SettleDoubt();
  bool IsOnlyCandidate(const SnapshotPtr& snapshot) const;
  void Publish(SnapshotPtr latest, SnapshotPtr committing);

  engine::Engine& engine_;
  std::optional<Instant> saved_simulated_time_;
  std::atomic<catalog::ObjectId> next_id_ = 1;
  std::atomic<int64_t> compacted_at_ = 0;

  std::mutex commit_mutex_;
  Instant last_commit_time_ = 0;
  CommitMark mark_;
  TickLog tick_log_;
  std::atomic<bool> in_doubt_ = false;  // of `committing_`, which the engine reported as failed

  mutable std::mutex snapshots_mutex_;
  SnapshotPtr latest_;
  SnapshotPtr committing_;  // the engine may show its rows before `latest_` moves on
  std::vector<std::weak_ptr<const Snapshot>> replaced_;
};

}  // namespace firn::store
