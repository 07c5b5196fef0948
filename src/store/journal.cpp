#include "store/journal.h"

#include <algorithm>
#include <utility>

#include "plan/build.h"
#include "store/record_codec.h"

namespace firn::store {
namespace {

using namespace plan;

ExprPtr NewestCommit(const Plan& journal) {
  return MakeAggregateCall(op::kMax, Type::Counter(), {Ref(journal.columns[kCommitNumber])});
}

PlanPtr RecordsInForce() {
  const PlanPtr all = JournalTable().Scan();
  const PlanPtr newest = NewestCommitsByKey(JournalTable().Scan());
  const Columns key = {all->columns[kRecordKind], all->columns[kRecordId],
                       all->columns[kCommitNumber]};
  return MakeJoin(Join::Kind::kSemi, MakeFilter(all, IsNotNull(Ref(all->columns[kRecordBody]))),
                  newest, AllPairs(op::kEqual, key, newest->columns));
}

int64_t VisibleCommit(engine::Connection& connection, int64_t at_least) {
  const PlanPtr all = JournalTable().Scan();
  const PlanPtr recent = MakeFilter(
      all, Compare(op::kGreaterOrEqual, Ref(all->columns[kCommitNumber]), Counter(at_least)));
  const Value seen = connection.Rows(MakeAggregate(recent, {}, {Assign(NewestCommit(*all))}))[0][0];
  return seen.is_null() ? 0 : seen.int64();
}

template <typename Record>
std::optional<Record> CopyIfAny(const Record* record) {
  return record != nullptr ? std::optional(*record) : std::nullopt;
}

void CopyRecord(const Snapshot& from, JournalKey key, Snapshot& to) {
  if (key.kind == RecordKind::kTableState) {
    to.SetTable(key.id, CopyIfAny(from.FindTable(key.id)));
  } else if (key.kind == RecordKind::kProgress) {
    to.SetProgress(key.id, CopyIfAny(from.FindProgress(key.id)));
  } else if (key.kind == RecordKind::kOffset) {
    to.SetOffset(key.id, CopyIfAny(from.FindOffset(key.id)));
  } else if (const catalog::Object* object = from.catalog.Find(key.id)) {
    to.catalog.Put(*object);
  } else {
    to.catalog.Erase(key.id);
  }
}

// Those that only the object draws from.
std::vector<int64_t> CountersOf(const catalog::Object& object) {
  std::vector<int64_t> counters;
  if (const auto* sequence = object.As<catalog::Sequence>()) counters.push_back(sequence->counter);
  if (const auto* table = object.As<catalog::Table>()) {
    for (const catalog::TableColumn& column : table->columns) {
      if (column.identity) counters.push_back(column.identity->counter);
    }
  }
  return counters;
}

// Those of the objects that a commit erases.
std::vector<int64_t> EndedCounters(const JournalEntry& entry, const Snapshot& before) {
  std::vector<int64_t> counters;
  for (const JournalKey key : entry.keys) {
    const catalog::Object* object = before.catalog.Find(key.id);
    if (key.kind == RecordKind::kObject && object && !entry.edited.catalog.Find(key.id)) {
      counters = Concat(std::move(counters), CountersOf(*object));
    }
  }
  return counters;
}

}  // namespace

const SystemTable& JournalTable() {
  static const SystemTable table = {"journal",
                                    {{"commit_number", Type::Counter()},
                                     {"commit_time", Type::Counter()},
                                     {"statement_id", Type::Varchar()},
                                     {"record_kind", Type::Counter()},
                                     {"record_id", Type::Counter()},
                                     {"body", Type::Varchar()}}};
  return table;
}

PlanPtr NewestCommitsByKey(const PlanPtr& records) {
  return MakeAggregate(records, {records->columns[kRecordKind], records->columns[kRecordId]},
                       {Assign(NewestCommit(*records))});
}

Journal::Journal(engine::Engine& engine, const std::filesystem::path& folder)
    : engine_(engine),
      mark_(folder),
      tick_log_(folder),
      latest_(std::make_shared<const Snapshot>()) {
  if (engine.HasTable(JournalTable().name)) Load();
  mark_.RequireReachedBy(latest_->commit);
}

void Journal::Load() {
  Snapshot snapshot;
  engine_.Connect()->Query(RecordsInForce(), [&](const Row& row) { LoadRecord(row, snapshot); });
  snapshot.engine_commit = snapshot.commit;
  TickRows ticks = tick_log_.ReadAfter(snapshot.commit);
  for (const Row& row : ticks.journal) LoadRecord(row, snapshot);
  if (!ticks.journal.empty()) snapshot.ticks = std::make_shared<const TickRows>(std::move(ticks));
  engine_.sequences().MarkSaved(engine_.sequences().Unsaved());
  latest_ = std::make_shared<const Snapshot>(std::move(snapshot));
}

void Journal::LoadRecord(const Row& row, Snapshot& snapshot) {
  const JournalKey key = {static_cast<RecordKind>(row[kRecordKind].int64()),
                          row[kRecordId].int64()};
  if (key.kind == RecordKind::kSequence) {
    engine_.sequences().Set(key.id, DecodeNextValue(row[kRecordBody].text()));
    return;
  }
  if (key.kind != RecordKind::kCounters) {
    DecodeRecord(row[kRecordBody].text(), key, snapshot);
    return;
  }
  const Counters counters = DecodeCounters(row[kRecordBody].text());
  next_id_ = counters.next_id;
  compacted_at_ = counters.compacted_at;
  engine_.set_next_row_id(counters.next_row_id);
  saved_simulated_time_ = counters.simulated_time;
  snapshot.commit = row[kCommitNumber].int64();
  last_commit_time_ = row[kCommitTime].int64();
}

SnapshotPtr Journal::Latest() const {
  const std::lock_guard lock(snapshots_mutex_);
  return latest_;
}

SnapshotPtr Journal::Settled() {
  const std::lock_guard lock(commit_mutex_);
  return Latest();
}

std::vector<SnapshotPtr> Journal::SnapshotsInUse() const {
  const std::lock_guard lock(snapshots_mutex_);
  std::vector<SnapshotPtr> snapshots = {latest_};
  for (const auto& replaced : replaced_) {
    if (SnapshotPtr snapshot = replaced.lock()) snapshots.push_back(std::move(snapshot));
  }
  return snapshots;
}

bool Journal::ClaimCompaction() {
  constexpr int64_t kCommitsBetweenCompactions = 1000;
  const int64_t commit = Latest()->commit;
  int64_t last = compacted_at_;
  return commit - last >= kCommitsBetweenCompactions &&
         compacted_at_.compare_exchange_strong(last, commit);
}

void Journal::BeginWriting() {
  const std::lock_guard lock(commit_mutex_);
  tick_log_.CutOffUnread();
  mark_.Set(Latest()->commit);
}

SnapshotPtr Journal::Begin(engine::Connection& connection) {
  while (true) {
    if (in_doubt_) {
      const std::lock_guard lock(commit_mutex_);
      if (in_doubt_) SettleDoubt();
    }
    const SnapshotPtr before = Latest();
    try {
      connection.Begin();
      if (IsOnlyCandidate(before)) return before;
      const int64_t visible = VisibleCommit(connection, before->engine_commit);
      const std::lock_guard lock(snapshots_mutex_);
      for (const SnapshotPtr& candidate : {latest_, committing_, before}) {
        if (candidate && candidate->engine_commit == visible) return candidate;
      }
    } catch (...) {
      connection.Rollback();
      throw;
    }
    connection.Rollback();
  }
}

bool Journal::IsOnlyCandidate(const SnapshotPtr& snapshot) const {
  const std::lock_guard lock(snapshots_mutex_);
  return latest_ == snapshot && !committing_;
}

// A commit that is ready to be made durable.
struct Journal::Prepared {
  std::shared_ptr<Snapshot> next;
  std::vector<Row> rows;
  engine::SequenceCounters::Values drawn;
  std::vector<int64_t> ended;
};

Journal::Prepared Journal::Prepare(const JournalEntry& entry, const Snapshot& previous,
                                   const Clock& clock) {
  Prepared commit = {.next = std::make_shared<Snapshot>(previous),
                     .drawn = engine_.sequences().Unsaved(),
                     .ended = EndedCounters(entry, previous)};
  Snapshot& next = *commit.next;
  ++next.commit;
  last_commit_time_ = std::max(last_commit_time_, clock.Now());

  const auto add = [&](JournalKey key, std::optional<std::string> body) {
    commit.rows.push_back({next.commit, last_commit_time_, entry.statement_id,
                           static_cast<int>(key.kind), key.id,
                           body ? Value(std::move(*body)) : Value()});
  };
  for (const JournalKey key : entry.keys) {
    if (key.kind == RecordKind::kCounters) continue;
    CopyRecord(entry.edited, key, next);
    add(key, EncodeRecord(next, key));
  }
  for (const int64_t counter : commit.ended) {
    commit.drawn.erase(counter);
    add({RecordKind::kSequence, counter}, std::nullopt);
  }
  for (const auto& [counter, value] : commit.drawn)
    add({RecordKind::kSequence, counter}, std::to_string(value));
  add({}, EncodeCounters({next_id_, engine_.next_row_id(),
                          clock.simulated() ? std::optional(clock.Now()) : std::nullopt,
                          compacted_at_}));
  return commit;
}

void Journal::Complete(const Prepared& commit) {
  Publish(commit.next, nullptr);
  mark_.Set(commit.next->commit);
  engine_.sequences().MarkSaved(commit.drawn);
  for (const int64_t counter : commit.ended) engine_.sequences().Erase(counter);
}

void Journal::Commit(engine::Connection& connection, const JournalEntry& entry,
                     const Clock& clock) {
  const std::lock_guard lock(commit_mutex_);
  if (in_doubt_) SettleDoubt();
  const SnapshotPtr previous = Latest();
  const Prepared commit = Prepare(entry, *previous, clock);
  commit.next->engine_commit = commit.next->commit;
  commit.next->ticks = nullptr;
  TickRows rows = previous->ticks ? *previous->ticks : TickRows();
  rows.Add({.journal = commit.rows});
  rows.AppendTo(connection);

  Publish(previous, commit.next);
  CommitInEngine(connection);
  Complete(commit);
}

bool Journal::CommitTick(const JournalEntry& entry, const Snapshot& base, std::vector<Row> history,
                         const Clock& clock) {
  // Each query of the history has to bring these along.
  constexpr size_t kMostWaitingRows = 64;
  const std::lock_guard lock(commit_mutex_);
  const SnapshotPtr previous = Latest();
  if (in_doubt_ || previous.get() != &base) return false;
  TickRows waiting = previous->ticks ? *previous->ticks : TickRows();
  if (waiting.history.size() + history.size() > kMostWaitingRows) return false;
  if (!previous->ticks) tick_log_.Rewind();

  const Prepared commit = Prepare(entry, *previous, clock);
  const TickRows rows = {commit.rows, std::move(history)};
  waiting.Add(rows);
  commit.next->ticks = std::make_shared<const TickRows>(std::move(waiting));
  if (!tick_log_.Append(rows)) return false;
  Complete(commit);
  return true;
}

void Journal::RemoveSpentTickLog() {
  const std::lock_guard lock(commit_mutex_);
  std::error_code ignored;
  if (!Latest()->ticks) std::filesystem::remove(tick_log_.path(), ignored);
}

// The engine can report a failure after the commit has become durable, as when a checkpoint
// follows.
void Journal::CommitInEngine(engine::Connection& connection) {
  try {
    connection.Commit();
  } catch (const std::exception& failure) {
    connection.Rollback();
    in_doubt_ = true;
    try {
      if (SettleDoubt()) return;
    } catch (const Error&) {
      throw Error(
          ErrorCode::kStorage,
          std::string(failure.what()) +
              "; whether this statement was committed is unknown until the storage works again");
    }
    throw;
  }
}

// Whether the commit has happened. The caller holds `commit_mutex_`.
bool Journal::SettleDoubt() {
  const SnapshotPtr doubtful = committing_;
  const bool happened = VisibleCommit(*engine_.Connect(), doubtful->commit) == doubtful->commit;
  Publish(happened ? doubtful : Latest(), nullptr);
  in_doubt_ = false;
  return happened;
}

void Journal::Publish(SnapshotPtr latest, SnapshotPtr committing) {
  const std::lock_guard lock(snapshots_mutex_);
  std::erase_if(replaced_, [](const auto& snapshot) { return snapshot.expired(); });
  if (latest != latest_) replaced_.push_back(latest_);
  latest_ = std::move(latest);
  committing_ = std::move(committing);
}

}  // namespace firn::store
