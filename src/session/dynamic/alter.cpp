#include <fmt/core.h>

#include "base/overloaded.h"
#include "refresh/compile.h"
#include "refresh/pipelines.h"
#include "refresh/suspension.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/dynamic/definition.h"
#include "session/dynamic/dynamic.h"
#include "session/frozen/region_change.h"
#include "session/iceberg/tables.h"

namespace firn::session {
namespace {

// OPERATE covers when and where the table is refreshed.
catalog::Privilege PrivilegeToAlter(const sql::AlterDynamicTable& alter) {
  const bool operates =
      std::visit(Overloaded{[](const sql::DynamicTableOptions& set) {
                              return !set.frozen_where && !set.frozen_lock && set.others.empty();
                            },
                            [](const sql::UnsetOptions& unset) {
                              return unset.names.size() == 1 &&
                                     unset.names[0].name == "INITIALIZATION_WAREHOUSE";
                            },
                            [](const sql::ClusterBy&) { return false; },
                            [](sql::AlterDynamicTable::Suspend) { return true; },
                            [](sql::AlterDynamicTable::Resume) { return true; }},
                 alter.action);
  return operates ? catalog::privilege::kOperate : catalog::privilege::kOwnership;
}

// Each of these returns what the status should add.

std::string Set(const sql::DynamicTableOptions& options, const catalog::Object& before,
                Position position, StatementContext& context) {
  catalog::Object table = before;
  ApplyDynamicOptions(options, table, position, context);
  context.transaction().Put(table);
  std::string note = ChangeRegion(&before, table, context);
  if (!options.target_lag && !options.scheduler_enabled) return note;
  return note + CheckPlaceInGraph(
                    table, options.target_lag ? options.target_lag->position : position, context);
}

// Checks a new predicate, and brings the table up to date for it in a transaction of its own.
std::string PrepareRegion(const sql::AlterDynamicTable& alter, StatementContext& context) {
  const auto* options = std::get_if<sql::DynamicTableOptions>(&alter.action);
  if (options == nullptr || !options->frozen_where) return "";
  context.CommitUserTransaction();
  const catalog::Object* before = FindObject(sql::ObjectKind::kDynamicTable, alter.name,
                                             alter.if_exists, PrivilegeToAlter(alter), context);
  if (before == nullptr) return "";
  catalog::Object table = *before;
  ApplyFrozenOptions(*options, *table.table().dynamic);
  const refresh::Compiled compiled =
      refresh::Compile(table, context.catalog(), context.transaction());
  RequireClusterCanRefresh(compiled, options->frozen_where->expr->position, context);
  std::string warning = CheckRegion(compiled, options->frozen_where->expr->position, context);
  if (MustCatchUp(*before, table, context)) CatchUp(table.id, context);
  return warning;
}

std::string Unset(sql::UnsetOptions options, const catalog::Object& before,
                  StatementContext& context) {
  const auto take = [&](std::string_view option) {
    return std::erase_if(options.names,
                         [&](const sql::Identifier& name) { return name.name == option; }) > 0;
  };
  catalog::Object table = before;
  catalog::DynamicDefinition& definition = *table.table().dynamic;
  if (take("INITIALIZATION_WAREHOUSE")) definition.initialization_warehouse.clear();
  if (take("FROZEN WHERE")) definition.frozen_where.clear();
  if (take("FROZEN_LOCK")) definition.frozen_lock = false;
  ResetOptions(options.names, table, context.catalog());
  context.transaction().Put(table);
  return ChangeRegion(&before, table, context);
}

std::string Cluster(const sql::ClusterBy& cluster_by, catalog::Object table,
                    StatementContext& context) {
  ChangeClusterKeys(cluster_by, table, context);
  context.transaction().Put(std::move(table));
  return "";
}

std::string Suspend(catalog::ObjectId table, StatementContext& context) {
  store::RefreshProgress progress = context.transaction().snapshot().Progress(table);
  if (progress.suspended == store::SuspendReason::kUser) return "";
  progress.Suspend(store::SuspendReason::kUser, context.now());
  context.transaction().PutProgress(table, std::move(progress));
  return "";
}

std::string Resume(catalog::ObjectId table, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  store::RefreshProgress progress = transaction.snapshot().Progress(table);
  progress.Resume(context.now());
  transaction.PutProgress(table, std::move(progress));
  const auto suspensions =
      refresh::Suspensions(*context.pipelines().GraphOf(context.catalog()), transaction.snapshot());
  const auto inherited = suspensions.find(table);
  if (inherited == suspensions.end()) return "";
  return fmt::format(" Warning: it stays suspended, because {}.",
                     inherited->second.Message(context.catalog()));
}

}  // namespace

Result Execute(const sql::AlterDynamicTable& alter, StatementContext& context) {
  constexpr sql::ObjectKind kKind = sql::ObjectKind::kDynamicTable;
  const std::string warning = PrepareRegion(alter, context);
  BeginDdlOn(kKind, {alter.name}, context);
  const catalog::Object* found =
      FindObject(kKind, alter.name, alter.if_exists, PrivilegeToAlter(alter), context);
  if (found == nullptr) return StatusResult(kExecuted);
  const catalog::Object table = *found;
  const std::string note = std::visit(
      Overloaded{
          [&](const sql::DynamicTableOptions& options) {
            return Set(options, table, alter.name.position, context);
          },
          [&](const sql::UnsetOptions& options) { return Unset(options, table, context); },
          [&](const sql::ClusterBy& cluster_by) { return Cluster(cluster_by, table, context); },
          [&](sql::AlterDynamicTable::Suspend) { return Suspend(table.id, context); },
          [&](sql::AlterDynamicTable::Resume) { return Resume(table.id, context); },
      },
      alter.action);
  return StatusResult(kExecuted + note + warning);
}

}  // namespace firn::session
