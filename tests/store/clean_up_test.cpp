#include <gtest/gtest.h>

#include "refresh/history.h"
#include "refresh/upkeep.h"
#include "store/journal.h"
#include "store/layout.h"
#include "store/transaction.h"
#include "support/test_store.h"

namespace firn::store {
namespace {

class CleanUp : public testing::Test {
 protected:
  static constexpr Instant kStart = 20'000 * kDay;

  void Run(const std::string& statement) { db_.session.Execute(statement); }

  void CleanUpAfter(Duration time) {
    db_.store.clock().Advance(time);
    refresh::CleanUp(channel_);
  }

  const TableState& State(const std::string& table) {
    return (snapshot_ = *db_.store.Latest()).Table(db_.IdOf(table));
  }
  size_t Count(const plan::PlanPtr& rows) { return channel_.connection().Rows(rows).size(); }

  uintmax_t FolderBytes() {
    db_.store.engine().Checkpoint();
    uintmax_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder_.path()))
      bytes += file.file_size();
    return bytes;
  }

  TemporaryFolder folder_;
  TestStore db_{folder_, kStart};
  Channel channel_{db_.store};
  Snapshot snapshot_;
};

TEST_F(CleanUp, KeepsTheFolderBoundedUnderEndlessUpdates) {
  Run("create table t as select seq4() as id, random() as v from table(generator(rowcount => "
      "40000))");
  Run("create dynamic table d target_lag = downstream warehouse = compute_wh refresh_mode = "
      "incremental "
      "as select count(*) as n, max(v) as v from (select id, max(v) as v from t group by id)");
  const auto largest_size_over = [&](int days) {
    uintmax_t largest = 0;
    for (int day = 0; day < days; ++day) {
      Run("update t set v = random()");
      Run("alter dynamic table d refresh");
      CleanUpAfter(kDay + 2 * kHour);
      largest = std::max(largest, FolderBytes());
    }
    return largest;
  };
  const uintmax_t settled = largest_size_over(6);
  EXPECT_LT(largest_size_over(12), settled * 3 / 2);
  EXPECT_GT(State("T").current().rewrites, 0);
  EXPECT_EQ(Count(ScanPhysical(RemovedTable(State("T").current()), {kRowId})), 0);
  EXPECT_EQ(db_.Scalar("select v from d"), db_.Scalar("select max(v) from t"));
}

TEST_F(CleanUp, SparesPinnedVersionsAndLockedTables) {
  Run("create table t data_retention_time_in_days = 0 as select 1 as a");
  SnapshotPtr pin = db_.store.Latest();
  Run("update t set a = 2");
  CleanUpAfter(100 * kDay);
  EXPECT_EQ(State("T").oldest_version, 1);
  pin.reset();
  {
    LockSet locks(db_.store.locks());
    ASSERT_TRUE(locks.TryAcquire({db_.IdOf("T")}));
    CleanUpAfter(kHour);
    EXPECT_EQ(State("T").oldest_version, 1);
  }
  CleanUpAfter(kHour);
  EXPECT_EQ(State("T").oldest_version, 2);

  const int64_t commit = db_.store.Latest()->commit;
  CleanUpAfter(100 * kDay);
  EXPECT_EQ(db_.store.Latest()->commit, commit);
}

TEST_F(CleanUp, PurgesDroppedObjectsWithTheirStorage) {
  const size_t objects = db_.store.Latest()->catalog.All().size();
  Run("create schema s");
  Run("create table t as select 1 as a");
  Run("create stream changes on table t");
  Run("create dynamic table d target_lag = downstream warehouse = compute_wh as select max(a) as a "
      "from (select distinct a from t)");
  const std::string physical = LiveTable(State("T").current());
  Run("drop schema s");
  CleanUpAfter(kHour);
  EXPECT_TRUE(db_.store.engine().HasTable(physical));
  CleanUpAfter(kDay);
  EXPECT_FALSE(db_.store.engine().HasTable(physical));
  EXPECT_TRUE(db_.store.Latest()->TableIds().empty());
  EXPECT_EQ(db_.store.Latest()->catalog.All().size(), objects);
}

TEST_F(CleanUp, TrimsTheJournalButForWhatTimeTravelAndARestartNeed) {
  Run("create table t as select 1 as a");
  Run("create table dropped (a int)");
  Run("drop table dropped");
  Run("create dynamic table d target_lag = downstream warehouse = compute_wh as select 1 as a");
  db_.store.clock().Advance(8 * kDay);
  Run("update t set a = 2");
  for (int i = 0; i < 1000; ++i) {
    Transaction transaction(channel_);
    transaction.SaveCounters();
    transaction.Commit();
  }
  CleanUpAfter(kHour);
  EXPECT_LT(Count(JournalTable().Scan()), 50);
  EXPECT_EQ(Count(ReadRefreshHistory(*db_.store.Latest())), 0);
  EXPECT_EQ(db_.Scalar("select a from t at (offset => -7200)"), Value(1));

  const Journal reloaded(db_.store.engine(), db_.store.folder());
  EXPECT_EQ(reloaded.Latest()->commit, db_.store.Latest()->commit);
  EXPECT_EQ(reloaded.Latest()->catalog.All().size(), db_.store.Latest()->catalog.All().size());
  EXPECT_EQ(reloaded.Latest()->Table(db_.IdOf("T")).head, State("T").head);
}

}  // namespace
}  // namespace firn::store
