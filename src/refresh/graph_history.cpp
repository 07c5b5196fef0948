#include "refresh/graph_history.h"

#include <algorithm>

#include "base/json/builder.h"
#include "base/value_text.h"
#include "plan/build.h"
#include "refresh/history.h"

namespace firn::refresh {
namespace {

namespace version = graph_history;

std::string InputsJson(ObjectId table, const Graph& graph) {
  std::vector<std::string> items;
  for (const ObjectId id : graph.Inputs(table)) {
    const catalog::Object& input = graph.catalog().Get(id);
    json::ObjectBuilder item;
    item.Add("name", graph.catalog().QualifiedName(input)).Add("kind", InputKind(input));
    if (graph.IsBehindBoundary(table, id)) item.AddJson("insideRefreshBoundary", "true");
    items.push_back(item.Build());
  }
  return json::ArrayOf(items);
}

// Without its time and its trigger.
Row CurrentVersion(ObjectId id, const Graph& graph,
                   const std::map<ObjectId, Suspension>& suspensions,
                   const store::Snapshot& snapshot) {
  const catalog::Object& table = snapshot.catalog.Get(id);
  const catalog::DynamicDefinition& definition = *table.dynamic();
  const catalog::SearchPath path = snapshot.catalog.PathOf(table);
  return {id,
          {},
          {},
          table.name,
          path.schema,
          path.database,
          snapshot.catalog.QualifiedName(table),
          InputsJson(id, graph),
          TargetLagType(definition),
          definition.target_lag ? Value(*definition.target_lag) : Value(),
          definition.query,
          definition.warehouse,
          suspensions.contains(id),
          SchedulingState(id, suspensions, snapshot)};
}

std::map<ObjectId, Row> LastVersions(store::Transaction& transaction) {
  using namespace plan;
  const PlanPtr all = GraphHistoryTable().Scan();
  const PlanPtr again = GraphHistoryTable().Scan();
  const ExprPtr last =
      MakeAggregateCall(op::kMax, kHistoryTime, {Ref(again->columns[version::kValidFrom])});
  const PlanPtr newest = MakeAggregate(again, {again->columns[version::kTable]}, {Assign(last)});
  const Columns key = {all->columns[version::kTable], all->columns[version::kValidFrom]};
  std::map<ObjectId, Row> versions;
  transaction.Query(
      MakeJoin(Join::Kind::kSemi, all, newest, AllPairs(op::kEqual, key, newest->columns)),
      [&](const Row& row) { versions[row[version::kTable].int64()] = row; });
  return versions;
}

std::string AlterTriggers(const Row& before, const Row& after) {
  if (before[version::kName].is_null()) return R"(["CREATE_DYNAMIC_TABLE"])";
  const auto changed = [&](version::Column column) { return before[column] != after[column]; };
  std::vector<std::string> triggers;
  if (changed(version::kTargetLag) || changed(version::kTargetLagType))
    triggers.emplace_back("ALTER_TARGET_LAG");
  if (changed(version::kWarehouse)) triggers.emplace_back("ALTER_WAREHOUSE");
  if (changed(version::kSuspended))
    triggers.emplace_back(after[version::kSuspended].boolean() ? "SUSPEND" : "RESUME");
  if (triggers.empty()) triggers.emplace_back("NONE");
  std::ranges::transform(triggers, triggers.begin(), JsonString);
  return json::ArrayOf(triggers);
}

// The table's columns and kValidTo, with the marks of drops.
plan::PlanPtr VersionsAndDrops() {
  using namespace plan;
  const PlanPtr all = GraphHistoryTable().Scan();
  const ExprPtr from = Ref(all->columns[version::kValidFrom]);
  const WindowCall next = {
      .function = {std::string(op::kLag), {from, Counter(1), Null(kHistoryTime)}},
      .partition = {Ref(all->columns[version::kTable])},
      .order = {{.expr = from, .descending = true}}};
  return MakeWindow(all, {Assign(MakeExpr({kHistoryTime, next}))});
}

}  // namespace

const store::SystemTable& GraphHistoryTable() {
  static const store::SystemTable table = {"graph_history",
                                           {{"table_id", Type::Counter()},
                                            {"valid_from", kHistoryTime},
                                            {"alter_trigger", Type::Array()},
                                            {"table_name", Type::Varchar()},
                                            {"schema_name", Type::Varchar()},
                                            {"database_name", Type::Varchar()},
                                            {"qualified_name", Type::Varchar()},
                                            {"inputs", Type::Array()},
                                            {"target_lag_type", Type::Varchar()},
                                            {"target_lag", Type::Counter()},
                                            {"query_text", Type::Varchar()},
                                            {"warehouse", Type::Varchar()},
                                            {"suspended", Type::Boolean()},
                                            {"scheduling_state", Type::Object()}}};
  return table;
}

plan::PlanPtr GraphVersions() {
  const plan::PlanPtr all = VersionsAndDrops();
  return plan::MakeFilter(all, plan::IsNotNull(plan::Ref(all->columns[version::kName])));
}

bool RecordGraphChanges(Instant now, Pipelines& pipelines, store::Transaction& transaction) {
  const store::Snapshot& snapshot = transaction.snapshot();
  if (snapshot.catalog.DynamicTables().empty()) return false;

  const auto graph = pipelines.GraphOf(snapshot.catalog);
  const std::map<ObjectId, Suspension> suspensions = Suspensions(*graph, snapshot);
  std::map<ObjectId, Row> unmatched = LastVersions(transaction);
  const Row blank(GraphHistoryTable().columns.size());
  std::vector<Row> rows;
  const auto add_if_changed = [&](const Row& before, Row after) {
    if (std::equal(before.begin() + version::kName, before.end(), after.begin() + version::kName))
      return;
    const Value& last = before[version::kValidFrom];
    after[version::kValidFrom] = last.is_null() ? now : std::max(now, last.int64() + kMillisecond);
    if (!after[version::kName].is_null())
      after[version::kAlterTrigger] = AlterTriggers(before, after);
    rows.push_back(std::move(after));
  };
  for (const ObjectId table : graph->DynamicTables()) {
    const auto known = unmatched.extract(table);
    add_if_changed(known ? known.mapped() : blank,
                   CurrentVersion(table, *graph, suspensions, snapshot));
  }
  for (const auto& [table, before] : unmatched) {
    Row dropped = blank;
    dropped[version::kTable] = table;
    add_if_changed(before, std::move(dropped));
  }
  if (!rows.empty()) GraphHistoryTable().Append(transaction.channel().connection(), rows);
  return !rows.empty();
}

void ForgetOldGraphVersions(Instant now, store::Transaction& transaction) {
  using namespace plan;
  const PlanPtr versions = VersionsAndDrops();
  const Exprs of = Refs(versions->columns);
  const ExprPtr end =
      If(IsNull(of[version::kName]), of[version::kValidFrom], of[version::kValidTo]);
  const PlanPtr old = MakeFilter(
      versions, Compare(op::kLess, end, Constant(kHistoryTime, now - kHistoryRetention)));
  const PlanPtr stored = GraphHistoryTable().Scan();
  const auto key = [](const PlanPtr& rows) {
    return Columns{rows->columns[version::kTable], rows->columns[version::kValidFrom]};
  };
  transaction.channel().connection().Delete(
      MakeJoin(Join::Kind::kSemi, stored, old, AllPairs(op::kEqual, key(stored), key(old))));
}

Value TargetLagType(const catalog::DynamicDefinition& definition) {
  if (!definition.scheduled()) return {};
  return definition.target_lag ? "USER_DEFINED" : "DOWNSTREAM";
}

std::string SchedulingState(ObjectId table, const std::map<ObjectId, Suspension>& suspensions,
                            const store::Snapshot& snapshot) {
  json::ObjectBuilder state;
  const auto found = suspensions.find(table);
  if (found == suspensions.end()) {
    if (const auto resumed = snapshot.Progress(table).resumed_on)
      state.Add("resumed_on", HistoryTimeText(*resumed));
    return state.Add("state", "ACTIVE").Build();
  }
  const Suspension& suspension = found->second;
  return state.Add("state", "SUSPENDED")
      .Add("reason_code", suspension.Code())
      .Add("reason_message", suspension.Message(snapshot.catalog))
      .Add("suspended_on", HistoryTimeText(suspension.since))
      .Build();
}

}  // namespace firn::refresh
