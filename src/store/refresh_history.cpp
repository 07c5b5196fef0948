#include "store/refresh_history.h"

#include "plan/build.h"

namespace firn::store {

const SystemTable& RefreshHistoryTable() {
  static const SystemTable table = {"refresh_history",
                                    {{"table_id", Type::Counter()},
                                     {"state", Type::Varchar()},
                                     {"state_code", Type::Varchar()},
                                     {"state_message", Type::Varchar()},
                                     {"query_id", Type::Varchar()},
                                     {"data_timestamp", kHistoryTime},
                                     {"previous_timestamp", kHistoryTime},
                                     {"start_time", kHistoryTime},
                                     {"end_time", kHistoryTime},
                                     {"target_lag", Type::Counter()},
                                     {"last_dependency", Type::Object()},
                                     {"statistics", Type::Object()},
                                     {"refresh_action", Type::Varchar()},
                                     {"refresh_trigger", Type::Varchar()},
                                     {"warehouse", Type::Varchar()},
                                     {"inputs", Type::Array()},
                                     {"reason", Type::Varchar()}}};
  return table;
}

plan::PlanPtr ReadRefreshHistory(const Snapshot& snapshot) {
  plan::PlanPtr stored = RefreshHistoryTable().Scan();
  if (!snapshot.ticks) return stored;
  std::vector<Type> types;
  plan::Columns columns;
  for (const plan::Column& column : stored->columns) {
    types.push_back(column.type);
    columns.push_back(plan::NewColumn(column.type));
  }
  return plan::MakeUnionAll({stored, plan::MakeConstantRows(types, snapshot.ticks->history)},
                            columns);
}

}  // namespace firn::store
