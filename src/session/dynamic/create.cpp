#include <fmt/core.h>

#include <algorithm>

#include "plan/binder/tables.h"
#include "plan/build.h"
#include "refresh/run.h"
#include "refresh/stage_writer.h"
#include "refresh/table_refresh.h"
#include "session/access/visibility.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/creation.h"
#include "session/ddl/cycles.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/dynamic/definition.h"
#include "session/dynamic/dynamic.h"
#include "session/dynamic/imported_rows.h"
#include "session/frozen/audit.h"
#include "session/frozen/region_change.h"
#include "session/iceberg/tables.h"
#include "session/quality/attachments.h"
#include "sql/lexer.h"
#include "store/store.h"

namespace firn::session {
namespace {

using catalog::TableColumn;

// What CREATE OR ALTER leaves as it was.
void KeepFrom(const catalog::Table& before, const sql::DynamicTableOptions& written,
              catalog::Table& table) {
  table.columns = before.columns;
  table.next_field = before.next_field;
  for (TableColumn& column : table.columns) column.comment.clear();
  catalog::DynamicDefinition& definition = *table.dynamic;
  definition.time_zone = before.dynamic->time_zone;
  definition.parameters = before.dynamic->parameters;
  definition.initialize_on_schedule = before.dynamic->initialize_on_schedule;
  definition.is_clone = before.dynamic->is_clone;
  definition.frozen_lock = written.frozen_lock.value_or(before.dynamic->frozen_lock);
  if (written.backfill && !sql::IsSameSql(written.backfill->text, before.dynamic->backfill_from)) {
    throw Error(ErrorCode::kCompilation,
                "CREATE OR ALTER cannot change BACKFILL FROM; use CREATE OR REPLACE",
                written.backfill->table.name.position);
  }
  definition.backfill_from = before.dynamic->backfill_from;
  if (sql::IsSameSql(definition.frozen_where, before.dynamic->frozen_where))
    definition.frozen_where = before.dynamic->frozen_where;
  if (sql::IsSameSql(definition.text, before.dynamic->text)) {
    definition.text = before.dynamic->text;
    definition.query = before.dynamic->query;
    definition.query_position = before.dynamic->query_position;
  }
}

// The table as the statement gives it, but for its columns and clustering.
catalog::Object Define(const sql::CreateDynamicTable& create, const Creation& creation,
                       StatementContext& context) {
  catalog::Object object = creation.NewObject();
  object.details = NewTable(create.head.transient, object.parent, context.catalog());
  object.table().dynamic = {.query = create.query.text,
                            .query_position = create.query.position,
                            .text = create.text,
                            .declared_columns = Declared(create.columns),
                            .time_zone = context.time_zone(),
                            .parameters = context.state().parameters.Conventional()};
  sql::DynamicTableOptions options = create.options;
  std::string warehouse;
  std::optional<sql::Option> name;
  if (create.head.iceberg && options.warehouse) {
    warehouse =
        context
            .Resolve(catalog::NameSpace::kWarehouse, *options.warehouse, catalog::privilege::kUsage)
            .name;
    name = TakeOption("CATALOG_TABLE_NAME", options.others);
  }
  PlaceTable(create.head, warehouse, name, creation, object, context);
  ApplyDynamicOptions(options, object, create.head.name.position, context);
  if (creation.alters()) KeepFrom(creation.existing()->table(), create.options, object.table());
  return object;
}

// The rows stay until the next refresh, so the columns that stay must still describe them.
void CheckColumnChanges(const std::vector<TableColumn>& before,
                        const std::vector<TableColumn>& after, Position position) {
  auto last_kept = before.begin();
  bool appending = false;
  for (const TableColumn& column : after) {
    const auto known = std::ranges::find(before, column.name, &TableColumn::name);
    std::string fault;
    if (known == before.end()) {
      appending = true;
    } else if (known->field != column.field) {
      fault = fmt::format("change the type of {} from {} to {}", column.name, ToString(known->type),
                          ToString(column.type));
    } else if (appending || known < last_kept) {
      fault =
          fmt::format("reorder columns ({} would move); new columns go at the end", column.name);
    } else {
      last_kept = known;
    }
    if (fault.empty()) continue;
    throw Error(ErrorCode::kCompilation, "CREATE OR ALTER cannot " + fault, position);
  }
}

void PrepareStorage(const Creation& creation, const catalog::Object& object,
                    const refresh::Compiled& compiled, StatementContext& context) {
  store::Transaction& transaction = context.transaction();
  if (!creation.alters()) {
    if (compiled.on_cluster) {
      CreateIcebergStorage(object, context);
    } else {
      transaction.CreateTable(object.id,
                              refresh::FieldsOfStage(compiled, compiled.stages.size() - 1));
    }
    transaction.PutProgress(object.id, store::RefreshProgress{.full_reason = compiled.full_reason});
    return;
  }
  for (const store::Field& field : store::FieldsOf(object.table())) {
    if (field.id >= creation.existing()->table().next_field) transaction.AddField(object.id, field);
  }
  store::RefreshProgress progress = transaction.snapshot().Progress(object.id);
  progress.full_reason = compiled.full_reason;
  transaction.PutProgress(object.id, std::move(progress));
}

// Bound before the table is put, as it may be the one that is replaced.
plan::Relation BindBackfill(const sql::NamedTable& table, StatementContext& context) {
  const plan::BindContext bind_context = context.bind_context();
  plan::binder::Binder binder(bind_context);
  const plan::binder::Source source = plan::binder::BindNamedTable(table, {&binder});
  plan::Relation relation;
  plan::Columns columns;
  for (const plan::binder::ScopeColumn& column : plan::binder::StarColumns(source.columns, {})) {
    relation.names.push_back(column.name);
    columns.push_back(column.column);
  }
  relation.plan = plan::MakeSelect(source.plan, columns);
  return relation;
}

struct Installed {
  std::optional<catalog::ObjectId> to_catch_up;  // first, and then the rest must be done again
  std::optional<catalog::ObjectId> to_initialize;
  std::string status;
};

std::string InstallImported(sql::CreateDynamicTable create, const Creation& creation,
                            StatementContext& context) {
  const Position position = create.head.name.position;
  if (creation.existing() || context.batching())
    throw Error(ErrorCode::kCompilation, "ROWS_FROM only makes a new table, outside a project",
                position);
  if (create.head.iceberg) throw Unsupported("ROWS_FROM for an Iceberg table").At(position);
  const ImportedRows rows = TakeImportedRows(create.options.others, context);
  catalog::Object object = Define(create, creation, context);
  creation.Install(object);
  RefuseCycle(object, context.catalog(), create.query.position);
  const std::string status = ImportRows(rows, create.options.cluster_by, object, position, context);
  AttachAll(create.options.metrics, object.id, context);
  return creation.Status() + status;
}

// Does all but the first refresh, in a transaction that it leaves open.
Installed Install(const sql::CreateDynamicTable& create, bool caught_up,
                  StatementContext& context) {
  const Creation creation(sql::ObjectKind::kDynamicTable, create.head, context);
  if (creation.skipped()) return {.status = creation.Status()};
  if (ImportsRows(create.options.others))
    return {.status = InstallImported(create, creation, context)};
  const Position position = create.head.name.position;
  catalog::Object object = Define(create, creation, context);
  const catalog::Object* altered = creation.alters() ? &*creation.existing() : nullptr;
  if (creation.existing() && altered == nullptr)
    RefuseIfLocked(*creation.existing(), context.catalog(), "replace it", position);
  const std::optional<sql::Backfill>& backfill = create.options.backfill;
  const plan::Relation archive =
      backfill && altered == nullptr ? BindBackfill(backfill->table, context) : plan::Relation();
  creation.Install(object);
  if (!context.batching()) RefuseCycle(object, context.catalog(), create.query.position);

  store::Transaction& transaction = context.transaction();
  const refresh::Compiled compiled = refresh::Compile(object, context.catalog(), transaction);
  CheckColumnChanges(object.table().columns, compiled.columns, position);
  refresh::AdoptColumns(compiled, object.table());
  SetClusterKeys(create.options.cluster_by, object.table(), context);
  transaction.Put(object);
  RequireClusterCanRefresh(compiled, create.query.position, context);
  PrepareStorage(creation, object, compiled, context);

  Installed installed{.status = creation.Status()};
  if (!compiled.incremental() && object.dynamic()->configured_mode == catalog::RefreshMode::kAuto) {
    installed.status += fmt::format(
        " FULL refresh mode was selected because {}.",
        HoldsSecrets(object, context) ? "of its query or a secure object" : compiled.full_reason);
  }
  const std::optional<sql::WrittenExpr>& predicate = create.options.frozen_where;
  installed.status +=
      CheckRegion(compiled, predicate ? predicate->expr->position : position, context);
  if (!context.batching()) installed.status += CheckPlaceInGraph(object, position, context);
  if (altered != nullptr && !caught_up && MustCatchUp(*altered, object, context))
    return {.to_catch_up = object.id};
  installed.status += ChangeRegion(altered, object, context);
  if (archive.plan) Backfill(archive, object, backfill->table.name.position, context);
  AttachAll(create.options.metrics, object.id, context);
  if (!creation.alters() && !object.dynamic()->initialize_on_schedule)
    installed.to_initialize = object.id;
  return installed;
}

}  // namespace

Result Execute(const sql::CreateDynamicTable& create, StatementContext& context) {
  if (context.batching()) return StatusResult(Install(create, true, context).status);
  Installed installed = Install(create, false, context);
  if (installed.to_catch_up) {
    CatchUp(*installed.to_catch_up, context);
    installed = Install(create, true, context);
  }
  if (!installed.to_initialize || context.rehearsing()) return StatusResult(installed.status);

  refresh::Pipelines& pipelines = context.pipelines();
  refresh::Tick tick = refresh::TickWithin(context.transaction(), refresh::Trigger::kCreation);
  const refresh::Ids upstreams =
      pipelines.GraphOf(context.catalog())->Prerequisites(*installed.to_initialize);
  if (!upstreams.empty()) {
    RequireMayRefresh(upstreams, context.catalog(), create.head.name.position, context);
    // They commit on their own. The first try has shown that the statement is sound.
    context.Discard();
    tick = refresh::RefreshNow(upstreams, tick.trigger, pipelines, context.channel()).tick;
    installed = Install(create, true, context);
  }
  if (installed.to_initialize) {
    store::Transaction& transaction = context.transaction();
    refresh::Outcome outcome =
        refresh::BeginOutcome(*installed.to_initialize, tick, pipelines, transaction.snapshot());
    refresh::RefreshTable(tick, 0, pipelines, transaction, outcome);
  }
  return StatusResult(installed.status);
}

}  // namespace firn::session
