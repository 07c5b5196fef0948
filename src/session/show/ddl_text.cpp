#include "session/show/ddl_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/duration_text.h"
#include "base/text.h"
#include "base/value_text.h"
#include "plan/build.h"
#include "session/access/visibility.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/ddl/relation_columns.h"
#include "session/ddl/standard_schemas.h"
#include "session/files/reports.h"
#include "session/show/report.h"
#include "session/show/routine_reports.h"
#include "session/tasks/task_reports.h"
#include "sql/parse.h"
#include "sql/printer.h"

namespace firn::session {
namespace {

using catalog::Key;
using catalog::Object;
using catalog::TableColumn;
using sql::ObjectKind;
using sql::PrintName;
using sql::PrintString;

std::string Clause(std::string_view start, const std::string& text) {
  return text.empty() ? "" : fmt::format(" {}{}", start, text);
}

std::string CommentClause(std::string_view start, const std::string& comment) {
  return comment.empty() ? "" : Clause(start, PrintString(comment));
}

std::string OptionClauses(const Object& object) {
  std::string text;
  for (const auto& [name, value] : PropertiesOf(object)) {
    text += Clause(name + "=", PrintString(value));
  }
  return text + CommentClause("COMMENT=", object.comment);
}

std::string ClusterClause(const catalog::Table& table) {
  if (table.cluster_by.empty()) return "";
  return fmt::format(" cluster by ({})", JoinText(table.cluster_by, ", "));
}

std::string List(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("(\n\t{}\n)", JoinText(lines, ",\n\t"));
}

std::string ColumnLine(const TableColumn& column) {
  return fmt::format("{} {}{}{}{}{}", PrintName(column.name), ToString(column.type),
                     column.nullable ? "" : " NOT NULL", Clause("DEFAULT ", column.default_sql),
                     Clause("autoincrement ",
                            column.identity ? AsciiLower(SequenceClauses(*column.identity)) : ""),
                     CommentClause("COMMENT ", column.comment));
}

std::string KeyLine(const Key& key, const catalog::Table& table) {
  constexpr std::array kWords{"primary key", "unique", "foreign key"};
  std::vector<std::string> names;
  for (const catalog::FieldId field : key.fields) {
    names.push_back(PrintName(std::ranges::find(table.columns, field, &TableColumn::field)->name));
  }
  const std::string name = key.name.empty() ? "" : "constraint " + PrintName(key.name) + " ";
  if (key.kind == Key::Kind::kCheck) return fmt::format("{}check ({})", name, key.condition);
  return fmt::format("{}{} ({}){}", name, kWords.at(static_cast<size_t>(key.kind)),
                     JoinText(names, ", "), Clause("references ", key.references));
}

// Of a view or dynamic table: a type only where one was declared.
std::string DerivedColumnList(const std::vector<TableColumn>& columns,
                              const std::vector<catalog::DeclaredColumn>& declared) {
  std::vector<std::string> lines;
  for (const TableColumn& column : columns) {
    const bool typed = lines.size() < declared.size() && declared[lines.size()].type;
    lines.push_back(PrintName(column.name) + Clause("", typed ? ToString(column.type) : "") +
                    CommentClause("COMMENT ", column.comment));
  }
  return List(lines);
}

std::string DeclaredColumnList(const std::vector<catalog::DeclaredColumn>& declared) {
  std::vector<TableColumn> columns;
  for (const auto& [name, type, comment] : declared)
    columns.push_back({.name = name, .type = type.value_or(Type()), .comment = comment});
  return DerivedColumnList(columns, declared);
}

std::string DynamicClauses(const catalog::DynamicDefinition& dynamic) {
  const std::string lag = dynamic.target_lag ? FormatDuration(*dynamic.target_lag) : "DOWNSTREAM";
  const char* scheduler = dynamic.scheduled() ? "ENABLE" : "DISABLE";
  const std::string& first_warehouse = dynamic.initialization_warehouse;
  return Clause("target_lag = ", dynamic.scheduled() ? PrintString(lag) : "") +
         Clause("scheduler = ", dynamic.scheduler_enabled ? scheduler : "") +
         Clause("refresh_mode = ", std::string(NameOf(dynamic.configured_mode))) +
         Clause("initialize = ", dynamic.initialize_on_schedule ? "ON_SCHEDULE" : "ON_CREATE") +
         Clause("warehouse = ", PrintName(dynamic.warehouse)) +
         Clause("initialization_warehouse = ",
                first_warehouse.empty() ? "" : PrintName(first_warehouse)) +
         Clause("immutable where ",
                dynamic.frozen_where.empty() ? "" : "(" + dynamic.frozen_where + ")") +
         Clause("frozen_lock = ", dynamic.frozen_lock ? "true" : "") +
         Clause("backfill from ", dynamic.frozen_where.empty() ? "" : dynamic.backfill_from);
}

const char* IcebergWord(const Object& object) { return IsIceberg(object) ? "iceberg " : ""; }

// A name that Firn chose is left out, as it chooses a new one each time.
std::string IcebergClauses(const Object& object) {
  const catalog::IcebergLocation* location = object.iceberg();
  if (location == nullptr) return "";
  return Clause("warehouse = ", IsDynamic(object) ? "" : PrintName(location->warehouse)) +
         Clause("catalog_table_name = ",
                location->managed ? "" : PrintString(location->name.text()));
}

std::string TableDdl(const Object& object, const std::string& name, const DdlStyle& style) {
  const catalog::Table& table = object.table();
  std::vector<std::string> lines;
  for (const TableColumn& column : table.columns) lines.push_back(ColumnLine(column));
  for (const Key& key : table.keys) lines.push_back(KeyLine(key, table));
  // With a column list, the statement would make the table that is there already.
  if (table.iceberg && !table.iceberg->managed) lines.clear();
  const char* lifetime = table.transient ? "TRANSIENT " : "";
  return fmt::format("{} {}{}TABLE {}{} {}{}{};", style.verb,
                     IsTemporary(object) ? "TEMPORARY " : lifetime, IcebergWord(object), name,
                     ClusterClause(table), List(lines), IcebergClauses(object),
                     OptionClauses(object));
}

std::string DynamicTableDdl(const Object& object, const std::string& name, const DdlStyle& style) {
  const catalog::Table& table = object.table();
  const std::vector<catalog::DeclaredColumn>& declared = table.dynamic->declared_columns;
  return fmt::format(
      "{} {}dynamic {}table {}{}{}{}{}{}{}\n as {};", style.verb,
      table.transient ? "transient " : "", IcebergWord(object), name,
      style.as_declared ? DeclaredColumnList(declared) : DerivedColumnList(table.columns, declared),
      DynamicClauses(*table.dynamic), IcebergClauses(object), ClusterClause(table),
      OptionClauses(object), style.more_options, table.dynamic->query);
}

std::string ViewColumnList(const Object& object, StatementContext& context) {
  const catalog::View& view = *object.As<catalog::View>();
  std::vector<TableColumn> columns = ColumnsIfValid(object, context);
  for (size_t i = columns.size(); i < view.declared_columns.size(); ++i) {
    columns.push_back({.name = view.declared_columns[i].name});
  }
  return DerivedColumnList(columns, {});
}

std::string ViewDdl(const Object& object, const std::string& name, const DdlStyle& style,
                    StatementContext& context) {
  const catalog::View& view = *object.As<catalog::View>();
  return fmt::format("{} {}view {}{}{} as {};", style.verb, view.secure ? "secure " : "", name,
                     style.as_declared ? DeclaredColumnList(view.declared_columns)
                                       : ViewColumnList(object, context),
                     OptionClauses(object), view.query);
}

std::string StreamDdl(const Object& object, const std::string& name, const DdlStyle& style,
                      const catalog::Catalog& catalog) {
  const catalog::Stream& stream = *object.As<catalog::Stream>();
  if (!catalog.IsLive(stream.table))
    return fmt::format("-- The table of the stream {} was dropped.", JsonString(name));
  const Object& table = catalog.Get(stream.table);
  const catalog::SearchPath path = catalog.PathOf(table);
  return fmt::format("{} stream {} on {} {}{}{}{};", style.verb, name, table.kind_name(),
                     table.parent == object.parent
                         ? PrintName(table.name)
                         : sql::PrintQualifiedName({path.database, path.schema, table.name}),
                     stream.append_only ? " append_only = true" : "",
                     stream.show_initial_rows ? " show_initial_rows = true" : "",
                     OptionClauses(object));
}

// Tables come first, and what reads them follows in the order of its creation.
std::vector<const Object*> ContentsOf(const Object& object, const catalog::Catalog& catalog) {
  std::vector<const Object*> schemas = catalog.Children(object.id, catalog::NameSpace::kSchema);
  std::erase_if(schemas, [](const Object* schema) { return schema->name == kInformationSchema; });
  if (!schemas.empty()) return schemas;
  std::vector<const Object*> relations = catalog.Children(object.id, catalog::NameSpace::kRelation);
  for (const auto space :
       {catalog::NameSpace::kFunction, catalog::NameSpace::kProcedure, catalog::NameSpace::kTask}) {
    std::ranges::copy(catalog.Children(object.id, space), std::back_inserter(relations));
  }
  std::ranges::stable_sort(relations, {}, [](const Object* relation) {
    return KindOf(*relation) == ObjectKind::kTable ? 0 : relation->id;
  });
  return plan::Concat(catalog.Children(object.id, catalog::NameSpace::kSequence), relations);
}

std::string Ddl(const Object& object, bool qualified, StatementContext& context) {
  std::vector<std::string> parts{object.name};
  for (catalog::ObjectId id = object.parent; qualified && id != catalog::kAccount;) {
    parts.insert(parts.begin(), context.catalog().Get(id).name);
    id = context.catalog().Get(id).parent;
  }
  std::string text = OwnDdl(object, sql::PrintQualifiedName(parts), {}, context);
  for (const Object* child : ContentsOf(object, context.catalog())) {
    if (MayReadDefinition(*child, context)) text += "\n\n" + Ddl(*child, qualified, context);
  }
  return text;
}

ObjectKind KindNamed(const std::string& text) {
  std::string words = text;
  std::ranges::replace(words, '_', ' ');
  for (const ObjectKind kind :
       {ObjectKind::kDatabase, ObjectKind::kSchema, ObjectKind::kStage, ObjectKind::kFileFormat,
        ObjectKind::kWarehouse, ObjectKind::kTable, ObjectKind::kDynamicTable, ObjectKind::kView,
        ObjectKind::kStream, ObjectKind::kFunction, ObjectKind::kProcedure, ObjectKind::kTask,
        ObjectKind::kSequence}) {
    if (EqualsIgnoringCase(words, KindTitle(kind))) return kind;
  }
  throw Unsupported(fmt::format("GET_DDL of the object type '{}'", text));
}

}  // namespace

std::string OwnDdl(const Object& object, const std::string& name, const DdlStyle& style,
                   StatementContext& context) {
  switch (KindOf(object)) {
    case ObjectKind::kStage:
    case ObjectKind::kFileFormat:
      return fmt::format("{} {} {}{}{};", style.verb, object.kind_name(), name,
                         FileObjectClauses(object), OptionClauses(object));
    case ObjectKind::kTable:
      return TableDdl(object, name, style);
    case ObjectKind::kDynamicTable:
      return DynamicTableDdl(object, name, style);
    case ObjectKind::kFunction:
    case ObjectKind::kProcedure:
      return RoutineDdl(object, name, style.verb);
    case ObjectKind::kSequence:
      return fmt::format("{} sequence {} {}{};", style.verb, name,
                         AsciiLower(SequenceClauses(*object.As<catalog::Sequence>())),
                         OptionClauses(object));
    case ObjectKind::kView:
      return ViewDdl(object, name, style, context);
    case ObjectKind::kTask:
      return TaskDdl(object, name, style.verb, context.catalog());
    case ObjectKind::kStream:
      return StreamDdl(object, name, style, context.catalog());
    default:
      const auto* schema = object.As<catalog::Schema>();
      return fmt::format("{} {}{} {}{}{};", style.verb, IsTransient(object) ? "transient " : "",
                         object.kind_name(), name,
                         schema && schema->managed_access ? " with managed access" : "",
                         OptionClauses(object));
  }
}

std::string DdlText(const std::string& kind, const std::string& name, bool qualified,
                    StatementContext& context) {
  const ObjectKind wanted = KindNamed(kind);
  const bool is_routine = wanted == ObjectKind::kFunction || wanted == ObjectKind::kProcedure;
  const Object& object = context.Resolve(
      NameSpaceOf(wanted),
      is_routine ? sql::ParseRoutineName(name) : sql::ObjectName{sql::ParseName(name)},
      catalog::privilege::kAny);
  // TABLE and VIEW stand for any relation.
  if (wanted == ObjectKind::kDynamicTable || wanted == ObjectKind::kStream)
    RequireKind(object, wanted, {});
  RequireDefinition(object, context);
  return Ddl(object, qualified, context);
}

}  // namespace firn::session
