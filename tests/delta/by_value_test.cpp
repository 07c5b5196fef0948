#include "delta/by_value.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "delta/active_rows.h"
#include "delta/changes.h"
#include "plan/build.h"
#include "plan/walk.h"
#include "refresh/compile.h"
#include "refresh/stage_writer.h"
#include "support/test_store.h"

namespace firn::delta {
namespace {

using namespace plan;

// Runs the rules on the local engine. An inner stage is computed afresh wherever it is read, as it
// was at the version 0 or is at the version 1.
class LocalNetting : public Netting {
 public:
  LocalNetting(const Stages& stages, const Interval& interval, store::Transaction& transaction)
      : stages_(stages), interval_(interval), transaction_(transaction) {}

  Staged Stage(const PlanPtr& plan) override { return transaction_.Stage(Expanded(plan)); }
  std::vector<Row> Rows(const PlanPtr& plan) override { return transaction_.Rows(Expanded(plan)); }
  void WithholdValues() override { transaction_.WithholdValues(); }
  RowChange Net(const RowChange& change) override {
    return {Surplus(change.went, change.came), Surplus(change.came, change.went)};
  }

 private:
  PlanPtr Expanded(const PlanPtr& plan) {
    return RewritePlans(plan, [&](const PlanPtr& part) {
      const auto* scan = part->As<Scan>();
      if (scan == nullptr || scan->table > 0) return part;
      const Side side = scan->slice.to == 0 ? Side::kOld : Side::kNew;
      const PlanPtr rows = Stage(Pin(stages_[-scan->table - 1].plan, interval_, side)).plan;
      Exprs fields;
      for (const FieldId field : scan->fields) fields.push_back(Ref(rows->columns[field - 1]));
      return MakePlan({Project{fields}, {rows}, part->columns});
    });
  }

  PlanPtr Surplus(const PlanPtr& rows, const PlanPtr& others) {
    if (!rows) return nullptr;
    std::vector<Row> left = Rows(rows);
    for (const Row& other : others ? Rows(others) : std::vector<Row>()) {
      if (const auto found = std::ranges::find(left, other); found != left.end()) left.erase(found);
    }
    std::vector<Type> types;
    for (const Column& column : rows->columns) types.push_back(column.type);
    for (Row& row : left) row.resize(types.size());
    return left.empty() ? nullptr : MakeConstantRows(types, left);
  }

  const Stages& stages_;
  const Interval& interval_;
  store::Transaction& transaction_;
};

class RulesByValue : public testing::TestWithParam<const char*> {
 protected:
  std::string Cell() { return random_() % 5 == 0 ? "null" : std::to_string(random_() % 4); }

  void Change(const char* table, bool removes) {
    if (removes) {
      db_.session.Execute(fmt::format("update {} set k = {} where v = {}", table, Cell(), Cell()));
      db_.session.Execute(fmt::format("delete from {} where equal_null(k, {})", table, Cell()));
    }
    db_.session.Execute(fmt::format("insert into {0} values ({1}, {2}), ({1}, {2}), ({3}, {4})",
                                    table, Cell(), Cell(), Cell(), Cell()));
  }

  // Each stage's old rows, less those that went and plus those that came, must be its new rows.
  void CheckStages(const store::Snapshot& before, Instant from) {
    store::Channel channel(db_.store);
    store::Transaction transaction(channel);
    const catalog::Catalog& catalog = transaction.catalog();
    const auto compiled = refresh::Compile(catalog.Get(db_.IdOf("D")), catalog, transaction);
    const Stages stages = CutIntoStages(compiled.query, Identity::kValues);
    ASSERT_EQ(stages.back().plan->columns.size(), compiled.columns.size());
    ValueInterval span = {{.from = from, .to = from + kDay}};
    LocalNetting netting(stages, span.interval, transaction);
    for (const TableId source : compiled.sources) {
      const TableChange change = span.interval.tables[source] = refresh::ChangeBetween(
          source, before.Table(source).head, transaction.snapshot().Table(source).head);
      const store::Fields fields = store::FieldsOf(catalog.Get(source).table());
      const auto at = [&](Version version) {
        return store::MakeScan(source, fields, {Slice::Kind::kAsOf, 0, version});
      };
      span.changes[source] = {store::IdsOf(fields), netting.Net({at(change.from), at(change.to)})};
    }
    for (size_t i = 0; i < stages.size(); ++i) {
      const auto rows_on = [&](Side side) { return Pin(stages[i].plan, span.interval, side); };
      const PlanPtr old = rows_on(Side::kOld);
      const PlanPtr stored = MakeRename(netting.Stage(old).plan, NewColumnsLike(old->columns));
      const RowChange change = netting.Net(MaintainByValue(stages[i], stored, span, netting));
      const RowChange expected = netting.Net({stored, rows_on(Side::kNew)});
      EXPECT_EQ(CountNet({change.went, expected.went}, netting), 0) << "stage " << i;
      EXPECT_EQ(CountNet({change.came, expected.came}, netting), 0) << "stage " << i;
      span.interval.tables[InnerTable(i)] = {InnerTable(i), 0, 1};
      FieldChange& passed = span.changes[InnerTable(i)] = {.rows = change};
      while (passed.fields.size() < stored->columns.size())
        passed.fields.push_back(static_cast<FieldId>(passed.fields.size() + 1));
    }
  }

  TemporaryFolder folder_;
  TestStore db_{folder_};
  std::mt19937 random_{12};
};

TEST_P(RulesByValue, GiveTheChangeOfTheResult) {
  for (const char* table : {"a", "b"}) {
    db_.session.Execute(fmt::format("create table {} (k int, v int)", table));
    Change(table, false);
  }
  db_.session.Execute(
      fmt::format("create dynamic table d scheduler = disable warehouse = "
                  "compute_wh initialize = on_schedule as {}",
                  GetParam()));
  // Each table stays, grows, or also loses rows.
  for (int round = 1; round < 9; ++round) {
    SCOPED_TRACE(round);
    const store::SnapshotPtr before = db_.store.Latest();
    if (round % 3 > 0) Change("a", round % 3 == 2);
    if (round / 3 > 0) Change("b", round / 3 == 2);
    CheckStages(*before, round * kDay);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Queries, RulesByValue,
    testing::Values("select k, v + 1 as w from a where v > 0 union all select k, v from b",
                    "select a.k, b.v, c.v as w from a join b on a.k = b.k join a c on c.k = b.v",
                    "select a.v, b.k from a left join b on a.k = b.k and a.v < b.v",
                    "select a.v, b.k from a right join b on equal_null(a.k, b.v)",
                    "select a.v, b.v as w from a full join b on a.k = b.k + 1",
                    "select a.v, b.k from a full join b on a.k > b.k + 1",
                    "select v from a where k in (select k from b where b.v <> a.v)",
                    "select v from a where k not in (select v from b where k = 1)",
                    "select k, count(*) c, sum(v) s, min(v) m from a group by k",
                    "select avg(a.v) m, max(b.v) x from a left join b using (k)",
                    "select count(distinct v) c from a group by k having sum(v) > 2",
                    "select k from a except select v from b",
                    "select k from a qualify row_number() over (partition by k order by v) <= 2",
                    "select v, lag(v) over (partition by k order by v) w from a",
                    "select k, v from a order by v desc limit 3",
                    "select k, day(current_date) % 2 x from a where v < day(current_date) % 4"));

}  // namespace
}  // namespace firn::delta
