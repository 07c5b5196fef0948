#include "refresh/last_refresh.h"

#include "plan/build.h"
#include "refresh/history.h"

namespace firn::refresh {

std::map<ObjectId, LastRefresh> LastRefreshes(const Ids& tables, store::Transaction& transaction) {
  using namespace plan;
  if (tables.empty()) return {};
  // Nothing before a table's last success is read.
  std::vector<Row> starts;
  for (const ObjectId table : tables)
    starts.push_back({table, transaction.snapshot().Progress(table).data_timestamp.value_or(0)});
  const PlanPtr wanted = MakeConstantRows({Type::Counter(), kHistoryTime}, starts);
  const PlanPtr log = store::ReadRefreshHistory(transaction.snapshot());
  const Exprs of = Refs(log->columns);
  const PlanPtr ended = MakeFilter(
      log, Compare(op::kNotEqual, of[history::kState], Text(std::string(NameOf(State::kSkipped)))));
  const PlanPtr rows = MakeJoin(
      Join::Kind::kSemi, ended, wanted,
      And({Compare(op::kEqual, of[history::kTable], Ref(wanted->columns[0])),
           Compare(op::kGreaterOrEqual, of[history::kDataTimestamp], Ref(wanted->columns[1]))}));
  const Columns needed(log->columns.begin(), log->columns.begin() + history::kEndTime + 1);
  const PlanPtr in_order = MakeSort(MakeSelect(rows, needed),
                                    {{{of[history::kEndTime]}, {of[history::kDataTimestamp]}}});

  std::map<ObjectId, LastRefresh> last;
  transaction.Query(in_order, [&](const Row& row) {
    const Value& start = row[history::kStartTime];
    last[row[history::kTable].int64()] = {
        row[history::kState], row[history::kStateMessage],
        start.is_null() ? 0 : row[history::kEndTime].int64() - start.int64()};
  });
  return last;
}

}  // namespace firn::refresh
