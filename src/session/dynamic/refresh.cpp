#include <fmt/core.h>

#include <algorithm>

#include "refresh/run.h"
#include "session/ddl/object_lookup.h"
#include "session/dynamic/definition.h"
#include "session/dynamic/dynamic.h"
#include "store/store.h"

namespace firn::session {
namespace {

using refresh::Outcome;

std::string Statistics(const Outcome& outcome) {
  if (outcome.action == refresh::Action::kNoData) return "No new data";
  return fmt::format(R"({{"insertedRows":{},"copiedRows":0,"deletedRows":{}}})", outcome.inserted,
                     outcome.deleted);
}

}  // namespace

// It needs no transaction, which a refresh with nothing to do would spend much of its time on.
refresh::Ids TablesToRefresh(const sql::RefreshDynamicTables& statement,
                             StatementContext& context) {
  if (context.state().transaction) {
    throw Error(ErrorCode::kRefreshInTransaction,
                "a dynamic table cannot be refreshed inside a transaction; COMMIT first");
  }
  const store::SnapshotPtr latest = context.store().Latest();
  refresh::Ids tables;
  for (const sql::ObjectName& written : statement.names) {
    constexpr catalog::NameSpace kSpace = catalog::NameSpace::kRelation;
    const catalog::Name name = context.NameOf(written);
    if (statement.if_exists && latest->catalog.TryResolve(kSpace, name, context.path()) == nullptr)
      continue;
    const catalog::Object& table =
        latest->catalog.Resolve(kSpace, name, context.path(), written.position);
    RequireKind(table, sql::ObjectKind::kDynamicTable, written.position);
    if (std::ranges::count(tables, table.id) > 0) {
      throw Error(ErrorCode::kListedTwice,
                  fmt::format("the dynamic table {} is listed twice", table.name),
                  written.position);
    }
    tables.push_back(table.id);
  }
  RequireMayRefresh(tables, latest->catalog, statement.names.front().position, context);
  return tables;
}

namespace {

Result Refresh(const refresh::Ids& tables, StatementContext& context) {
  context.Discard();
  const auto [tick, outcomes] = refresh::RefreshNow(tables, refresh::Trigger::kManual,
                                                    context.pipelines(), context.channel());

  const catalog::Catalog& catalog = tick.pinned->catalog;
  const auto graph = context.pipelines().GraphOf(catalog);
  Result result{{{"dt_name", Type::Varchar()},
                 {"statistics", Type::Varchar()},
                 {"refreshed_dt_count", Type::Number()},
                 {"data_timestamp", Type::TimestampLtz(3)}}};
  for (const catalog::ObjectId table : tables) {
    const refresh::Ids members = graph->WithPrerequisites({table});
    const auto refreshed = std::ranges::count_if(outcomes, [&](const Outcome& outcome) {
      return outcome.action != refresh::Action::kNoData &&
             std::ranges::count(members, outcome.table) > 0;
    });
    result.rows.push_back({catalog.QualifiedName(catalog.Get(table)),
                           Statistics(*std::ranges::find(outcomes, table, &Outcome::table)),
                           refreshed, tick.data_timestamp});
  }
  return result;
}

}  // namespace

// A table may be replaced while this waits for it, and its name then means the new one.
Result Execute(const sql::RefreshDynamicTables& statement, StatementContext& context) {
  while (true) {
    const refresh::Ids tables = TablesToRefresh(statement, context);
    if (tables.empty()) return StatusResult(kExecuted);
    try {
      return Refresh(tables, context);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kNotFound || TablesToRefresh(statement, context) == tables)
        throw;
    }
  }
}

}  // namespace firn::session
