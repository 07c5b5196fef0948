#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/scoped_change.h"
#include "engine/snapshot_log.h"
#include "plan/staging.h"
#include "store/channel.h"
#include "store/journal_key.h"
#include "store/pending_writes.h"
#include "store/snapshot.h"

namespace firn::store {

class ClusterSession;

// The work of one statement or refresh: a consistent view of the store with its own changes on
// top, which commit together or not at all. Destruction without Commit rolls back. The caller
// holds the locks of what it changes (store/locks.h). Plans must have their clock bound.
class Transaction : public plan::Staging {
 public:
  // Takes back, when it ends, the records that were put while it lasted. It does not take back
  // rows.
  class Trial {
   public:
    explicit Trial(Transaction& transaction)
        : snapshot_(transaction.snapshot_, transaction.snapshot_),
          changed_(transaction.changed_, transaction.changed_) {}

   private:
    ScopedChange<Snapshot> snapshot_;
    ScopedChange<std::set<JournalKey>> changed_;
  };

  // With `pending`, reads see those writes, and Commit adds this one's row changes to them instead
  // of to the store.
  explicit Transaction(Channel& channel, PendingWrites* pending = nullptr);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() override;

  Channel& channel() const { return channel_; }
  const Snapshot& snapshot() const { return snapshot_; }
  // Without this transaction's changes.
  const Snapshot& base() const { return *base_; }
  // It sees every commit that had ended by then.
  Instant began_on() const { return began_on_; }
  const catalog::Catalog& catalog() const { return snapshot_.catalog; }
  // The records that differ between the two.
  const std::set<JournalKey>& changed() const { return changed_; }

  void Query(const plan::PlanPtr& plan, const std::function<void(Row)>& consume);
  std::vector<Row> Rows(const plan::PlanPtr& plan) override;
  plan::Staged Stage(const plan::PlanPtr& plan) override;
  void WithholdValues() override { channel_.connection().withholds_values = true; }
  // In bounded memory. `consume` must not use the store.
  void Stream(const plan::PlanPtr& plan, const std::function<void(Row)>& consume);
  // As engine::Connection::WriteParquet.
  void WriteParquet(const std::filesystem::path& path, const std::vector<std::string>& names,
                    const plan::PlanPtr& plan);
  // A temporary table of rows that are read a part at a time.
  plan::PlanPtr StageRows(const plan::Columns& columns, size_t parts,
                          const std::function<std::vector<Row>(size_t)>& read_part);
  void AddToStaged(const plan::Plan& staged, const std::vector<Row>& rows);

  void Put(catalog::Object object);
  void Erase(catalog::ObjectId id);
  void PutProgress(TableId table, std::optional<RefreshProgress> progress);
  void PutOffset(catalog::ObjectId stream, std::optional<StreamOffset> offset);
  // Adds a row to a system table, which commits with the other writes.
  void Log(const SystemTable& table, Row row);
  // For code in this layer that rearranges a table's physical tables.
  void PutState(TableId table, std::optional<TableState> state);

  // The logged rows that wait for a user's COMMIT, which scans do not see.
  std::vector<Row> PendingRowsOf(const SystemTable& table) const;

  // Has Commit write the journal's counters even if no record has changed.
  void SaveCounters() { changed_.insert(JournalKey()); }

  // Makes the empty storage of a table. To drop a table, set its dropped_on; clean-up does the
  // rest.
  void CreateTable(TableId table, const Fields& fields);
  // For a transaction that will not commit: from now on, that waits until the rows are used.
  void PutOffCreation() { puts_off_creation_ = true; }
  void DestroyTable(TableId table);
  // The rows that are there read NULL in it.
  void AddField(TableId table, const Field& field);

  // In these, `rows` has a column for each of `fields`, of its type. Other fields become NULL. With
  // kRowIdField among the fields, a row whose id is not NULL keeps it: that is how an update puts
  // back a row that it has removed. Each returns the number of rows.
  int64_t Insert(TableId table, const std::vector<FieldId>& fields, const plan::PlanPtr& rows);
  // Replaces all rows, and sets the table's fields. `rows` may read the table.
  int64_t Overwrite(TableId table, const Fields& fields, const plan::PlanPtr& rows);
  // `row_ids` has one column, and is read twice: stage it first.
  int64_t Remove(TableId table, const plan::PlanPtr& row_ids);
  // The same for a caller that has the stored rows at hand, with all their fields, hidden ones too.
  int64_t RemoveRows(TableId table, const std::vector<FieldId>& fields, const plan::PlanPtr& rows);

  // The same for a Filter or semi Join directly over a Scan of all those fields.
  int64_t RemoveMatching(const plan::PlanPtr& rows);

  // Plans may read Iceberg tables, but only this writes to one. It lasts as long as the
  // transaction.
  ClusterSession& ClusterOf(TableId table);
  // Creates the table's state if it has none.
  void PutIcebergStorage(TableId table, IcebergStorage storage);
  // Makes a version for what has been committed on the cluster. Only a refresh gives the snapshot.
  void NoteIcebergWrite(TableId table, engine::ChangeSize size,
                        std::optional<engine::SnapshotId> snapshot = std::nullopt);

  // Durable on return. Without changes it writes nothing.
  void Commit();
  // Has Commit do this last, if it succeeds. `step` must not throw.
  void AfterCommit(std::function<void()> step) { after_commit_.push_back(std::move(step)); }

 private:
  engine::Connection& connection() const;
  plan::PlanPtr Resolve(const plan::PlanPtr& plan);
  void CreateIfPutOff(TableId table);
  plan::PhysicalScan NewStagedTable(size_t width);
  plan::PlanPtr StageLiterals(const plan::Plan& values);
  // The table's state with the version that this transaction writes. The second is for a local one.
  TableState NextVersion(TableId table);
  TableState BeginWrite(TableId table);
  // What has overflowed in `previous` stays wide. Only the second makes the physical tables.
  Generation NewGeneration(Version first_version, const Fields& fields, const Generation& previous);
  Generation CreateGeneration(Version first_version, const Fields& fields,
                              const Generation& previous = {});
  // Replaces the generation by a wider one if the rows need that.
  int64_t InsertInto(TableId table, Generation& generation, Version version,
                     const std::vector<FieldId>& fields, const plan::PlanPtr& rows);
  int64_t OverwriteInPlace(TableId table, TableState state, const plan::PlanPtr& rows);
  plan::PlanPtr WithIds(TableId table, const Fields& fields, const plan::PlanPtr& row_ids);
  int64_t MoveToRemoved(TableId table, const std::vector<FieldId>& fields,
                        const plan::PlanPtr& rows, const plan::PlanPtr& live);
  PendingWrites::Table& Pending(TableId table);

  Channel& channel_;
  PendingWrites* pending_;
  PendingWrites::Tables pending_tables_;
  PendingWrites::Offsets pending_offsets_;
  PendingWrites::Entries pending_entries_;
  Instant began_on_;
  SnapshotPtr base_;
  Snapshot snapshot_;
  std::set<JournalKey> changed_;
  std::vector<std::string> staged_tables_;
  bool puts_off_creation_ = false;
  std::set<TableId> put_off_;
  std::vector<std::function<void()>> after_commit_;
  std::map<TableId, std::unique_ptr<ClusterSession>> cluster_sessions_;
  bool open_ = true;
};

}  // namespace firn::store
