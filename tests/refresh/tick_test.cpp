#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>
#include <string>

#include "refresh/predict.h"
#include "refresh/run.h"
#include "support/test_store.h"

namespace firn::refresh {
namespace {

class TickTest : public testing::Test {
 protected:
  void SetUp() override {
    Execute("create warehouse w");
    Execute("create table live as select 1 as n");
    Execute("create table loading (n number(1, 0))");
    Execute("create view shown as select n from live");
  }

  void Execute(const std::string& statement) { db_.session.Execute(statement); }

  void Define(const std::string& name, const std::string& rest) {
    Execute("create dynamic table " + name + " target_lag = downstream warehouse = w " + rest);
  }

  // Its timestamp is taken before the statements, and its rows are read after them.
  void RefreshTotalAround(std::initializer_list<std::string> statements) {
    const ObjectId total = db_.IdOf("TOTAL");
    refresh::Run run({total}, Trigger::kManual, std::make_unique<store::LockSet>(db_.store.locks()),
                     db_.pipelines, channel_);
    for (const std::string& statement : statements) Execute(statement);
    EXPECT_TRUE(Perform(run.Start(total), db_.pipelines, channel_).outcome.succeeded());
  }

  int64_t TotalAfter(std::initializer_list<std::string> statements) {
    Define("total", "as select coalesce(sum(n), 0) as n from shown");
    Execute("insert into live values (2)");
    RefreshTotalAround(statements);
    return db_.Scalar("select n from total").int64();
  }

  TemporaryFolder folder_;
  TestStore db_{folder_, 20'000 * kDay};
  store::Channel channel_{db_.store};
};

TEST_F(TickTest, LaterRowsWaitForTheNextRefresh) {
  EXPECT_EQ(TotalAfter({"insert into live values (4)", "create table unrelated (n int)"}), 3);
}

TEST_F(TickTest, ATableThatIsSwappedInIsReadWhole) {
  EXPECT_EQ(TotalAfter({"insert into loading values (7)", "alter table live swap with loading"}),
            7);
}

TEST_F(TickTest, ATableBehindANewViewIsReadWhole) {
  EXPECT_EQ(TotalAfter({"insert into loading values (7)",
                        "create or replace view shown as select n from loading"}),
            7);
}

TEST_F(TickTest, AnUpstreamThatIsFirstFilledMeanwhileIsReadWhole) {
  Define("late", "initialize = on_schedule as select n from live");
  Define("total",
         "initialize = on_schedule as select coalesce(sum(n), 0) as n "
         "from dynamic_table_refresh_boundary(late)");
  RefreshTotalAround({"alter dynamic table late refresh"});
  EXPECT_EQ(db_.Scalar("select n from total").int64(), 1);
}

TEST_F(TickTest, APredictionLeavesNothingToCommit) {
  Define("total", "as select sum(n) as n from shown");
  Execute("insert into live values (2)");
  const ObjectId total = db_.IdOf("TOTAL");
  store::Transaction transaction(channel_);
  EXPECT_FALSE(Predict({total}, db_.pipelines, transaction).at(total).failure);
  EXPECT_TRUE(transaction.changed().empty());
  EXPECT_EQ(transaction.snapshot().Progress(total).data_timestamp,
            transaction.base().Progress(total).data_timestamp);
}

}  // namespace
}  // namespace firn::refresh
