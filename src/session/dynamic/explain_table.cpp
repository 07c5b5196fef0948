#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/walk.h"
#include "refresh/table_refresh.h"
#include "session/access/visibility.h"
#include "session/ddl/object_lookup.h"
#include "session/dynamic/dynamic.h"
#include "store/store.h"

namespace firn::session {
namespace {

// A dynamic table as its next refresh would find it.
struct Explained {
  catalog::ObjectId table = 0;
  const store::Snapshot& snapshot;
  const refresh::Compiled& compiled;
  refresh::Route route;
};

std::vector<plan::TableId> ReadBy(const delta::Stage& stage) {
  std::vector<plan::TableId> tables;
  plan::VisitPlans(stage.plan, [&](const plan::Plan& plan) {
    const auto* scan = plan.As<plan::Scan>();
    if (scan != nullptr && std::ranges::count(tables, scan->table) == 0)
      tables.push_back(scan->table);
  });
  return tables;
}

std::string InputName(plan::TableId input, const Explained& of) {
  for (size_t i = 0; i < of.compiled.stages.size(); ++i) {
    if (input == delta::InnerTable(i)) return fmt::format("stage {}", i + 1);
  }
  return of.snapshot.catalog.QualifiedName(of.snapshot.catalog.Get(input));
}

Value PendingChanges(const delta::Stage& stage, const Explained& of) {
  if (of.route.from_scratch) return "all rows";
  const std::vector<plan::TableId> inputs = ReadBy(stage);
  std::vector<std::string> changes;
  for (const refresh::InputChange& change : of.route.inputs) {
    if (std::ranges::count(inputs, change.table) == 0) continue;
    changes.push_back(
        fmt::format("{}: +{} -{}", InputName(change.table, of), change.added, change.removed));
  }
  if (of.route.clock_moved && !delta::ClockReadings(stage.plan).empty())
    changes.emplace_back("the clock");
  return changes.empty() ? Value() : Value(JoinText(changes, ", "));
}

Value StoredRows(size_t index, const Explained& of) {
  if (index + 1 == of.compiled.stages.size()) return of.snapshot.Table(of.table).head.rows();
  const store::RefreshProgress& progress = of.snapshot.Progress(of.table);
  if (progress.fingerprint != of.compiled.fingerprint) return {};
  return of.snapshot.Table(progress.inner_stages[index]).head.rows();
}

Row StageRow(size_t index, const Explained& of) {
  const delta::Stage& stage = of.compiled.stages[index];
  std::vector<std::string> inputs;
  for (const plan::TableId input : ReadBy(stage)) inputs.push_back(InputName(input, of));
  std::vector<std::string> notes;
  if (!of.compiled.incremental()) notes.push_back("FULL, because " + of.compiled.full_reason);
  const bool rebuilds = of.route.from_scratch || of.route.action == refresh::Action::kReinitialize;
  if (rebuilds && index + 1 == of.compiled.stages.size()) {
    const bool first = !of.snapshot.Progress(of.table).data_timestamp;
    notes.push_back(first ? "not initialized" : "the next refresh rebuilds it: " + of.route.reason);
  }
  return {index + 1,
          JoinText(inputs, ", "),
          delta::DescribeOperators(stage),
          std::string(delta::DescribeRule(stage)),
          delta::DescribeState(stage),
          StoredRows(index, of),
          PendingChanges(stage, of),
          notes.empty() ? Value() : Value(JoinText(notes, "; "))};
}

}  // namespace

Result Execute(const sql::ExplainDynamicTable& explain, StatementContext& context) {
  const catalog::Object& table = *FindObject(sql::ObjectKind::kDynamicTable, explain.name, false,
                                             catalog::privilege::kMonitor, context);
  if (HoldsSecrets(table, context)) {
    throw Error(ErrorCode::kNotAuthorized,
                "insufficient privileges: the plan would show a SECURE view or function of another "
                "role's",
                explain.name.position);
  }
  store::Transaction& transaction = context.transaction();
  const store::Snapshot& snapshot = transaction.snapshot();
  const auto compiled = refresh::CompileOrExplain(table.id, context.pipelines(), transaction);
  refresh::Target target{context.now()};
  for (const plan::TableId source : compiled->sources)
    target.sources[source] = snapshot.Table(source).head;
  refresh::SnapshotPins pins;
  refresh::PinSnapshots(target, pins, transaction);
  const Explained explained = {
      table.id, snapshot, *compiled,
      refresh::ChooseRoute(table, *compiled, target, snapshot, transaction)};
  Result result{{{"stage", Type::Number()},
                 {"reads", Type::Varchar()},
                 {"operators", Type::Varchar()},
                 {"rule", Type::Varchar()},
                 {"state", Type::Varchar()},
                 {"stored_rows", Type::Number()},
                 {"pending_changes", Type::Varchar()},
                 {"note", Type::Varchar()}}};
  for (size_t i = 0; i < compiled->stages.size(); ++i)
    result.rows.push_back(StageRow(i, explained));
  return result;
}

}  // namespace firn::session
