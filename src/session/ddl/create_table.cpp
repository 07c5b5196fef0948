#include "base/overloaded.h"
#include "engine/cluster.h"
#include "session/ddl/cluster_keys.h"
#include "session/ddl/creation.h"
#include "session/ddl/ddl.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/ddl/sequences.h"
#include "session/ddl/table_edits.h"
#include "session/ddl/table_rows.h"
#include "session/files/files.h"
#include "session/history/time_travel.h"
#include "session/iceberg/tables.h"
#include "session/quality/attachments.h"
#include "session/quality/rights.h"
#include "sql/ast/query.h"

namespace firn::session {
namespace {

// Each of these gives the new table its columns, and returns its first rows, or null.

plan::PlanPtr DefineByList(const sql::CreateTable& create, catalog::Table& table,
                           StatementContext& context) {
  if (create.columns.empty()) {
    throw Error(ErrorCode::kSyntax, "a table needs at least one column", create.head.name.position);
  }
  Reshape(create, table, context);
  return nullptr;
}

plan::PlanPtr DefineByQuery(const sql::CreateTable& create, catalog::Table& table,
                            StatementContext& context) {
  const sql::Query& query = *std::get<sql::QueryPtr>(create.source);
  const plan::BoundQuery bound = plan::BindQuery(query, context.bind_context());
  table.columns = plan::OutputColumns(bound, Declared(create.columns), query.position);
  table.next_field = table.columns.back().field + 1;
  for (size_t i = 0; i < create.columns.size(); ++i) {
    SetAttributes(create.columns[i], table.columns[i], context);
  }
  for (const sql::KeyConstraint& key : create.keys) AddKey(key, table, context);
  return bound.plan;
}

void CopyShape(const catalog::Object& source, catalog::Object& object, StatementContext& context) {
  catalog::Table& table = object.table();
  object.metrics = CopyOfMetrics(source, context);
  table.columns = ColumnsOf(source, context);
  table.next_field = static_cast<catalog::FieldId>(table.columns.size() + 1);
  if (const auto* other = source.As<catalog::Table>()) {
    table.next_field = other->next_field;
    table.keys = other->keys;
    table.cluster_by = other->cluster_by;
  }
}

plan::PlanPtr DefineByClone(const sql::CreateTable::Clone& clone, catalog::Object& object,
                            StatementContext& context) {
  const sql::ObjectName& name = clone.source;
  const catalog::Object& source =
      context.Resolve(catalog::NameSpace::kRelation, name, catalog::privilege::kSelect);
  if (source.iceberg() != nullptr || object.iceberg() != nullptr)
    throw Unsupported("CLONE from or to an Iceberg table", name.position);
  if (source.dynamic() == nullptr) RequireKind(source, sql::ObjectKind::kTable, name.position);
  context.environment().CheckReadable(source, name.position);
  if (IsTransient(source) && !IsTransient(object)) {
    throw Error(ErrorCode::kCompilation,
                "a transient or temporary table cannot be cloned to a permanent table",
                name.position);
  }
  CopyShape(source, object, context);
  DetachIdentities(object.table(), true, context);
  object.comment = source.comment;
  object.table().properties = source.table().properties;
  InheritRetention(object, context.catalog());
  if (!clone.at) return ScanAll(source);
  const plan::TimePoint point = plan::BindTimePoint(*clone.at, context.bind_context());
  const plan::Slice slice = {.kind = plan::Slice::Kind::kAsOf,
                             .to = LocatePoint(source, point, context).version};
  return store::MakeScan(source.id, store::FieldsOf(source.table()), slice);
}

const catalog::Object* SourceOfGrants(const sql::CreateTable& create, StatementContext& context) {
  const auto* like = std::get_if<sql::CreateTable::Like>(&create.source);
  const auto* clone = std::get_if<sql::CreateTable::Clone>(&create.source);
  if (like == nullptr && clone == nullptr) return nullptr;
  return context.TryResolve(catalog::NameSpace::kRelation, like ? like->source : clone->source);
}

plan::PlanPtr Define(const sql::CreateTable& create, catalog::Object& object,
                     StatementContext& context) {
  catalog::Table& table = object.table();
  return std::visit(
      Overloaded{[&](std::monostate) { return DefineByList(create, table, context); },
                 [&](const sql::QueryPtr&) { return DefineByQuery(create, table, context); },
                 [&](const sql::CreateTable::Clone& clone) {
                   return DefineByClone(clone, object, context);
                 },
                 [&](const sql::CreateTable::Template& from) {
                   sql::CreateTable listed = create;
                   listed.columns = ColumnsOfTemplate(*from.query, context);
                   return DefineByList(listed, table, context);
                 },
                 [&](const sql::CreateTable::Like& like) {
                   CopyShape(context.Resolve(catalog::NameSpace::kRelation, like.source,
                                             catalog::privilege::kReferences),
                             object, context);
                   DetachIdentities(table, false, context);
                   return plan::PlanPtr();
                 }},
      create.source);
}

// Without columns or any other source of them, the table is there already.
bool Registers(const sql::CreateTable& create) {
  return create.head.iceberg && create.columns.empty() &&
         std::holds_alternative<std::monostate>(create.source);
}

// Leaves only the options that any table takes, and the types that an Iceberg table has.
void Place(sql::CreateTable& create, const Creation& creation, catalog::Object& object,
           StatementContext& context) {
  std::string warehouse;
  std::optional<sql::Option> name;
  if (create.head.iceberg) {
    const Position position = create.head.name.position;
    warehouse = WarehouseOption(TakeOption("WAREHOUSE", create.options), context);
    name = TakeOption("CATALOG_TABLE_NAME", create.options);
    if (Registers(create) && !name && !creation.alters()) {
      throw Error(ErrorCode::kCompilation,
                  "an Iceberg table needs columns, or the CATALOG_TABLE_NAME of one that exists",
                  position);
    }
    for (sql::ColumnDefinition& column : create.columns) {
      if (column.type) column.type = engine::IcebergType(*column.type).value_or(*column.type);
    }
  }
  PlaceTable(create.head, warehouse, name, creation, object, context);
}

}  // namespace

Result Execute(const sql::CreateTable& written, StatementContext& context) {
  sql::CreateTable create = written;
  if (create.head.mode == sql::CreateMode::kOrAlter &&
      !std::holds_alternative<std::monostate>(create.source)) {
    throw Unsupported("CREATE OR ALTER TABLE with AS, LIKE or CLONE", create.head.name.position);
  }
  const Creation creation(sql::ObjectKind::kTable, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());

  catalog::Object object = creation.NewObject();
  object.details =
      NewTable(create.head.transient || create.head.temporary, object.parent, context.catalog());
  catalog::Table& table = object.table();
  if (creation.alters()) {
    table.columns = creation.existing()->table().columns;
    table.next_field = creation.existing()->table().next_field;
  }
  Place(create, creation, object, context);
  const std::string note = Registers(create) ? AdoptIcebergColumns(object, context) : "";
  const plan::PlanPtr rows = Registers(create) ? nullptr : Define(create, object, context);
  if (table.iceberg) {
    refresh::UseIcebergTypes(table.columns, create.head.name.position);
    table.cluster_by.clear();
  }
  if (!create.cluster_by.keys.empty()) SetClusterKeys(create.cluster_by, table, context);
  ApplyOptions(create.options, object);

  if (creation.alters()) {
    if (!Registers(create)) MigrateRows(*creation.existing(), table, context);
    if (table.cluster_by != creation.existing()->table().cluster_by) Recluster(object, context);
  } else if (!table.iceberg) {
    context.transaction().CreateTable(object.id, store::FieldsOf(table));
  } else if (!Registers(create)) {
    CreateIcebergStorage(object, context);
  }
  creation.Install(object, SourceOfGrants(create, context));
  AttachAll(create.metrics, object.id, context);
  if (rows && !(table.iceberg && context.rehearsing()))
    FillTable(object, rows, create.head.name.position, context);
  return StatusResult(creation.Status() + note);
}

}  // namespace firn::session
