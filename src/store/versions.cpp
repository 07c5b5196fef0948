#include "store/versions.h"

#include <algorithm>
#include <map>
#include "plan/build.h"
#include "store/journal.h"
#include "store/record_codec.h"

namespace firn::store {
namespace {

using namespace plan;

// The saved states of a table whose `bounded` column is at most `limit`.
PlanPtr StatesUpTo(TableId table, JournalColumn bounded, int64_t limit, const Snapshot& snapshot) {
  const PlanPtr all = JournalTable().Scan();
  const auto test = [&](JournalColumn column, std::string_view comparison, int64_t value) {
    return Compare(comparison, Ref(all->columns[column]), Counter(value));
  };
  return MakeFilter(
      all, And({test(kRecordKind, op::kEqual, static_cast<int>(RecordKind::kTableState)),
                test(kRecordId, op::kEqual, table),
                test(kCommitNumber, op::kGreaterOrEqual, snapshot.Table(table).oldest_commit),
                test(bounded, op::kLessOrEqual, limit)}));
}

std::optional<Version> NewestVersion(const PlanPtr& states, Transaction& transaction) {
  const SortKey newest_first = {.expr = Ref(states->columns[kCommitNumber]), .descending = true};
  const std::vector<Row> rows =
      transaction.Rows(MakeSort(states, {.keys = {newest_first}, .limit = 1}));
  if (rows.empty()) return std::nullopt;
  return DecodeTableState(rows[0][kRecordBody].text()).head.version;
}

PlanPtr InCommitOrder(const PlanPtr& records) {
  return MakeSort(records, {.keys = {{Ref(records->columns[kCommitNumber])}}});
}

CommitStamp StampOf(const Row& record) {
  return {record[kCommitNumber].int64(), record[kCommitTime].int64()};
}

}  // namespace

std::vector<CommitStamp> CommitsOf(const std::string& statement_id, Transaction& transaction) {
  if (statement_id.empty()) return {};
  const PlanPtr all = JournalTable().Scan();
  const PlanPtr own =
      MakeFilter(all, Compare(op::kEqual, Ref(all->columns[kStatement]), Text(statement_id)));
  std::vector<CommitStamp> commits;
  transaction.Query(
      InCommitOrder(MakeAggregate(own, {all->columns[kCommitNumber], all->columns[kCommitTime]})),
      [&](const Row& row) { commits.push_back(StampOf(row)); });
  if (const auto& ticks = transaction.snapshot().ticks) {
    for (const Row& row : ticks->journal) {
      const bool is_new = commits.empty() || commits.back().number < StampOf(row).number;
      if (is_new && row[kStatement].text() == statement_id) commits.push_back(StampOf(row));
    }
  }
  return commits;
}

std::optional<Version> VersionAtTime(TableId table, Instant time, Transaction& transaction) {
  return NewestVersion(StatesUpTo(table, kCommitTime, time, transaction.snapshot()), transaction);
}

std::optional<Version> VersionAtCommit(TableId table, int64_t commit, Transaction& transaction) {
  return NewestVersion(StatesUpTo(table, kCommitNumber, commit, transaction.snapshot()),
                       transaction);
}

Instant TimeOfHead(TableId table, Transaction& transaction) {
  const Snapshot& snapshot = transaction.snapshot();
  const PlanPtr states = StatesUpTo(table, kCommitNumber, snapshot.commit, snapshot);
  const SortKey newest_first = {.expr = Ref(states->columns[kCommitNumber]), .descending = true};
  Instant time = 0;
  // Of the records of one version, the oldest made it. It is mostly among the last few.
  for (int64_t limit = 16;; limit *= 16) {
    const std::vector<Row> rows =
        transaction.Rows(MakeSort(states, {.keys = {newest_first}, .limit = limit}));
    for (const Row& row : rows) {
      const Version version = DecodeTableState(row[kRecordBody].text()).head.version;
      if (time != 0 && version < snapshot.Table(table).head.version) return time;
      time = StampOf(row).time;
    }
    if (std::ssize(rows) < limit) return time;
  }
}

std::vector<StampedVersion> VersionsUpTo(TableId table, Instant time, Transaction& transaction) {
  std::vector<StampedVersion> versions;
  transaction.Query(
      InCommitOrder(StatesUpTo(table, kCommitTime, time, transaction.snapshot())),
      [&](const Row& row) {
        versions.push_back({StampOf(row), DecodeTableState(row[kRecordBody].text()).head.version});
      });
  return versions;
}

std::vector<DatedMark> VersionsAfter(TableId table, Version version, Transaction& transaction) {
  const Snapshot& snapshot = transaction.snapshot();
  if (snapshot.Table(table).head.version <= version) return {};
  const PlanPtr states = StatesUpTo(table, kCommitNumber, snapshot.commit, snapshot);
  const SortKey newest_first = {.expr = Ref(states->columns[kCommitNumber]), .descending = true};
  std::vector<DatedMark> found;
  bool done = false;
  transaction.Query(MakeSort(states, {.keys = {newest_first}}), [&](const Row& row) {
    if (done) return;
    const TableState state = DecodeTableState(row[kRecordBody].text());
    done = state.head.version <= version;
    if (done) return;
    // Of the records of one version, the oldest made it.
    if (!found.empty() && found.back().mark.version == state.head.version) found.pop_back();
    found.push_back(
        {state.head, state.previous_until ? *state.previous_until + 1 : StampOf(row).time});
  });
  std::ranges::reverse(found);
  return found;
}

std::map<catalog::ObjectId, Instant> TimesOfDefinitions(Transaction& transaction) {
  const PlanPtr all = JournalTable().Scan();
  const PlanPtr objects = MakeFilter(all, Compare(op::kEqual, Ref(all->columns[kRecordKind]),
                                                  Counter(static_cast<int>(RecordKind::kObject))));
  const ExprPtr last =
      MakeAggregateCall(op::kMax, Type::Counter(), {Ref(all->columns[kCommitTime])});
  std::map<catalog::ObjectId, Instant> times;
  transaction.Query(MakeAggregate(objects, {all->columns[kRecordId]}, {Assign(last)}),
                    [&](const Row& row) { times[row[0].int64()] = row[1].int64(); });
  return times;
}

PastCatalog CatalogAt(Instant time, Transaction& transaction) {
  const auto objects = [&](std::string_view comparison) {
    const PlanPtr all = JournalTable().Scan();
    return MakeFilter(all,
                      And({Compare(op::kEqual, Ref(all->columns[kRecordKind]),
                                   Counter(static_cast<int>(RecordKind::kObject))),
                           Compare(comparison, Ref(all->columns[kCommitTime]), Counter(time))}));
  };
  const PlanPtr later = objects(op::kGreater);
  Snapshot past = transaction.snapshot();
  std::optional<Instant> changed_on;
  transaction.Query(InCommitOrder(later), [&](const Row& row) {
    changed_on = changed_on.value_or(StampOf(row).time);
    if (past.catalog.Find(row[kRecordId].int64()) != nullptr)
      past.catalog.Erase(row[kRecordId].int64());
  });
  if (!changed_on) return {past.catalog};

  const PlanPtr earlier = objects(op::kLessOrEqual);
  const PlanPtr replaced =
      MakeJoin(Join::Kind::kSemi, earlier, later,
               AllPairs(op::kEqual, {earlier->columns[kRecordId]}, {later->columns[kRecordId]}));
  std::map<int64_t, Value> bodies;
  transaction.Query(InCommitOrder(replaced),
                    [&](const Row& row) { bodies[row[kRecordId].int64()] = row[kRecordBody]; });
  for (const auto& [id, body] : bodies) {
    if (!body.is_null()) DecodeRecord(body.text(), {RecordKind::kObject, id}, past);
  }
  return {past.catalog, changed_on};
}

}  // namespace firn::store
