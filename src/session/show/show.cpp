#include "session/show/show.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/time_zone.h"
#include "base/value_text.h"
#include "session/access/reports.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/option_rules.h"
#include "session/ddl/options.h"
#include "session/files/reports.h"
#include "session/history/streams.h"
#include "session/show/listing.h"
#include "session/show/object_reports.h"
#include "session/show/routine_reports.h"
#include "session/show/type_names.h"
#include "session/tasks/task_reports.h"

namespace firn::session {
namespace {

using catalog::NameSpace;
using Scope = sql::ShowFilter::Scope;

Result ShowObjects(NameSpace space, const ObjectTest& wanted, Report report, const sql::Show& show,
                   StatementContext& context) {
  if (show.terse) report = TerseReport(report);
  if (show.history) report.push_back(DroppedOnColumn());
  const auto list = show.history ? ListWithDropped : ListObjects;
  return ReportObjects(report, list(space, wanted, show.filter, context), context);
}

Value DataType(const Subject& subject) {
  const Type type = subject.column->type;
  std::string size;
  if (type.Is(TypeKind::kNumber) || HasFractionalSeconds(type)) {
    size = fmt::format(R"("precision":{},"scale":{},)", type.precision, type.scale);
  }
  const bool has_length = type.Is(TypeKind::kVarchar) || type.Is(TypeKind::kBinary);
  if (has_length) {
    size = fmt::format(R"("length":{},"byteLength":{},)", type.precision, ByteLength(type));
  }
  return fmt::format(R"({{"type":"{}",{}"nullable":{}{}}})", InternalTypeName(type), size,
                     subject.column->nullable, has_length ? R"(,"fixed":false)" : "");
}

Result ShowColumns(const sql::ShowFilter& filter, StatementContext& context) {
  const Report report{
      {"table_name", fact::Name},
      {"schema_name", fact::SchemaName},
      {"column_name", fact::ColumnName},
      {"data_type", DataType},
      {"null?", [](const Subject& of) { return of.column->nullable ? "true" : "NOT_NULL"; }},
      {"default", fact::ColumnDefault},
      {"kind", fact::Always("COLUMN")},
      {"expression", fact::Always("")},
      {"comment", fact::ColumnComment},
      {"database_name", fact::DatabaseName},
      {"autoincrement",
       [](const Subject& of) { return of.column->identity ? fact::ColumnDefault(of) : ""; }},
  };
  constexpr size_t kColumnName = 2;
  const sql::ShowFilter place{
      .scope = filter.scope == Scope::kNamed ? Scope::kRelation : filter.scope,
      .scope_name = filter.scope_name};
  Result result =
      ReportColumns(report, ListObjects(NameSpace::kRelation, IsAny, place, context), context);
  std::erase_if(result.rows,
                [&](const Row& row) { return !NameMatches(row[kColumnName].text(), filter); });
  if (filter.limit && std::ssize(result.rows) > *filter.limit) result.rows.resize(*filter.limit);
  return result;
}

Result ShowVariables(const sql::ShowFilter& filter, const StatementContext& context) {
  const Type text = Type::Varchar();
  Result result{{{"session_id", kReportNumber},
                 {"created_on", kReportTime},
                 {"updated_on", kReportTime},
                 {"name", text},
                 {"value", text},
                 {"type", text},
                 {"comment", text}}};
  const TimeZone zone = TimeZone::Named(context.time_zone());
  for (const auto& [name, variable] : context.state().variables) {
    if (!NameMatches(name, filter)) continue;
    const auto& [type, value] = variable.value;
    result.rows.push_back({context.state().id, variable.created_on, variable.updated_on, name,
                           value.is_null() ? value : FormatValue(type, value, zone),
                           AsciiLower(InternalTypeName(type)), ""});
  }
  return result;
}

std::vector<Row> ParametersOfRelation(const sql::ShowFilter& filter, StatementContext& context) {
  const catalog::Object& relation =
      context.Resolve(NameSpace::kRelation, *filter.scope_name, catalog::privilege::kAny);
  if (IsStream(relation))
    RequireKind(relation, sql::ObjectKind::kTable, filter.scope_name->position);
  std::vector<Row> rows;
  const auto add = [&](const std::string& name, const std::string& value, const char* type) {
    if (!NameMatches(name, filter)) return;
    const auto& rules = OptionRulesOf(KindOf(relation));
    const std::string usual(std::ranges::find(rules, name, &OptionRule::name)->default_text);
    std::string level;
    for (const catalog::Object* on = &relation; on != nullptr && level.empty();
         on = context.catalog().Find(on->parent)) {
      if (PropertiesOf(*on).contains(name))
        level = on == &relation ? "TABLE" : AsciiUpper(on->kind_name());
    }
    rows.push_back({name, value, usual, level, "", type});
  };
  add("DATA_METRIC_SCHEDULE", OptionText(relation, "DATA_METRIC_SCHEDULE"), "STRING");
  if (const auto* table = relation.As<catalog::Table>()) {
    add(catalog::kRetentionOption, std::to_string(table->retention_days), "NUMBER");
    add(catalog::kExtensionOption, std::to_string(table->max_extension_days), "NUMBER");
  }
  return rows;
}

Result ShowParameters(const sql::ShowFilter& filter, StatementContext& context) {
  Result result;
  for (const char* name : {"key", "value", "default", "level", "description", "type"}) {
    result.columns.push_back({name, Type::Varchar()});
  }
  if (filter.scope == Scope::kRelation) {
    result.rows = ParametersOfRelation(filter, context);
    return result;
  }
  if (filter.scope != Scope::kDefault)
    throw Unsupported("SHOW PARAMETERS of an object other than a table or view");
  for (const Parameters::Setting& setting : context.state().parameters.All()) {
    if (!NameMatches(setting.name, filter)) continue;
    result.rows.push_back({std::string(setting.name), setting.value,
                           std::string(setting.default_value), setting.is_set ? "SESSION" : "", "",
                           std::string(setting.type)});
  }
  return result;
}

}  // namespace

Result Execute(const sql::Show& show, StatementContext& context) {
  using enum sql::Show::Subject;
  switch (show.subject) {
    case kDatabases:
      return ShowObjects(NameSpace::kDatabase, IsAny, DatabasesReport(), show, context);
    case kSchemas:
      return ShowObjects(NameSpace::kSchema, IsAny, SchemasReport(), show, context);
    case kStages:
      return ShowObjects(NameSpace::kStage, IsAny, StagesReport(), show, context);
    case kFileFormats:
      return ShowObjects(NameSpace::kFileFormat, IsAny, FileFormatsReport(), show, context);
    case kIcebergTables:
      return ShowObjects(NameSpace::kRelation, IsIceberg, IcebergTablesReport(), show, context);
    case kTables:
      return ShowObjects(NameSpace::kRelation, IsTable, TablesReport(), show, context);
    case kViews:
      return ShowObjects(NameSpace::kRelation, IsView, ViewsReport(), show, context);
    case kStreams:
      return ShowObjects(NameSpace::kRelation, IsStream, StreamsReport(), show, context);
    case kTasks:
      return ShowObjects(NameSpace::kTask, IsAny, TasksReport(), show, context);
    case kObjects:
      return ShowObjects(NameSpace::kRelation, std::not_fn(IsStream), ObjectsReport(), show,
                         context);
    case kFunctions:
    case kUserFunctions:
    case kProcedures:
    case kDataMetricFunctions:
      return ShowRoutines(show, context);
    case kWarehouses:
      return ShowObjects(NameSpace::kWarehouse, IsAny, WarehousesReport(), show, context);
    case kRoles:
      return ShowObjects(NameSpace::kRole, IsAny, RolesReport(context), show, context);
    case kDatabaseRoles:
      return ShowObjects(NameSpace::kDatabaseRole, IsAny, DatabaseRolesReport(context), show,
                         context);
    case kUsers:
      return ShowUsers(show, context);
    case kSequences:
      return ShowObjects(NameSpace::kSequence, IsAny, SequencesReport(), show, context);
    case kColumns:
      return ShowColumns(show.filter, context);
    case kVariables:
      return ShowVariables(show.filter, context);
    case kParameters:
      return ShowParameters(show.filter, context);
  }
  FIRN_FAIL("unknown subject of SHOW");
}

}  // namespace firn::session
