#include "session/dynamic/definition.h"

#include <array>

#include "refresh/pipelines.h"
#include "refresh/warnings.h"
#include "session/ddl/cycles.h"
#include "session/ddl/options.h"
#include "session/frozen/region_change.h"
#include "session/iceberg/tables.h"

namespace firn::session {
namespace {

catalog::RefreshMode ModeOf(sql::RefreshMode mode) {
  using catalog::RefreshMode;
  constexpr std::array kModes = {RefreshMode::kAuto, RefreshMode::kFull, RefreshMode::kIncremental,
                                 RefreshMode::kAdaptive};
  return kModes.at(static_cast<size_t>(mode));
}

void ApplySchedule(const sql::DynamicTableOptions& options,
                   catalog::DynamicDefinition& definition) {
  if (options.scheduler_enabled) definition.scheduler_enabled = options.scheduler_enabled;
  if (options.target_lag && !definition.scheduled()) {
    throw Error(ErrorCode::kLagWithoutScheduler,
                "TARGET_LAG cannot be set while SCHEDULER = DISABLE", options.target_lag->position);
  }
  if (options.target_lag) definition.target_lag = options.target_lag->duration;
  if (!definition.scheduled()) definition.target_lag.reset();
}

}  // namespace

void ApplyDynamicOptions(const sql::DynamicTableOptions& options, catalog::Object& table,
                         Position position, StatementContext& context) {
  catalog::DynamicDefinition& definition = *table.table().dynamic;
  const bool had_lag = !definition.warehouse.empty() && definition.scheduled();
  ApplySchedule(options, definition);
  if (definition.scheduled() && !had_lag && !options.target_lag) {
    throw Error(ErrorCode::kCompilation,
                "missing option TARGET_LAG: give a time such as '5 minutes', or DOWNSTREAM",
                position);
  }
  const auto set_warehouse = [&](const std::optional<sql::ObjectName>& name, std::string& setting) {
    if (!name) return;
    setting =
        context.Resolve(catalog::NameSpace::kWarehouse, *name, catalog::privilege::kUsage).name;
    RequireFittingWarehouse(table, setting, name->position, context.catalog());
  };
  set_warehouse(options.warehouse, definition.warehouse);
  set_warehouse(options.initialization_warehouse, definition.initialization_warehouse);
  if (definition.warehouse.empty()) {
    throw Error(ErrorCode::kCompilation, "missing option WAREHOUSE", position);
  }
  if (options.refresh_mode) definition.configured_mode = ModeOf(*options.refresh_mode);
  if (options.initialize) {
    definition.initialize_on_schedule = options.initialize == sql::Initialize::kOnSchedule;
  }
  ApplyFrozenOptions(options, definition);
  ApplyOptions(options.others, table);
}

void RequireMayRefresh(const refresh::Ids& tables, const catalog::Catalog& catalog,
                       Position position, const StatementContext& context) {
  const catalog::Access access(catalog, context.state().actor());
  for (const catalog::ObjectId id :
       context.pipelines().GraphOf(catalog)->WithPrerequisites(tables)) {
    const catalog::Object& table = catalog.Get(id);
    if (access.Allows(catalog::privilege::kOperate, table)) continue;
    if (access.Sees(table)) access.Require(catalog::privilege::kOperate, table, position);
    throw Error(
        ErrorCode::kNotAuthorized,
        "insufficient privileges: a refresh needs OPERATE on all the dynamic tables upstream",
        position);
  }
}

std::string CheckPlaceInGraph(const catalog::Object& table, Position position,
                              StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  RefuseCycle(table, catalog, position);
  refresh::CheckLags(table.id, *context.pipelines().GraphOf(catalog), position);
  std::string text;
  for (const std::string& warning :
       refresh::Warnings(table.id, catalog, context.pipelines(), context.transaction())) {
    text += " " + warning;
  }
  return text;
}

}  // namespace firn::session
