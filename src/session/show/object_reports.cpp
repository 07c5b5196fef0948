#include "session/show/object_reports.h"

#include <algorithm>

#include "base/text.h"
#include "session/ddl/options.h"
#include "session/ddl/sequences.h"

namespace firn::session {
namespace {

using catalog::Object;
using fact::Always;
using fact::Either;

Value IsCurrent(const Subject& subject) {
  const SessionState& state = subject.context.state();
  const Object& object = subject.object;
  std::string current = state.path.database;
  if (object.As<catalog::Warehouse>()) current = state.warehouse;
  if (object.As<catalog::Schema>()) {
    current = fact::DatabaseName(subject) == Value(current) ? state.path.schema : "";
  }
  return object.name == current ? "Y" : "N";
}

Value RetentionText(const Subject& subject) {
  const Value days = fact::Retention(subject);
  return days.is_null() ? "1" : std::to_string(days.int64());
}

Fact NumberOption(const std::string& name) {
  return [name](const Subject& subject) { return std::stoi(OptionText(subject.object, name)); };
}

bool IsSuspended(const Object& warehouse) {
  const std::string state = OptionText(warehouse, "STATE");
  if (state.empty()) return OptionText(warehouse, "INITIALLY_SUSPENDED") == "true";
  return state == "SUSPENDED";
}

bool TracksChanges(const Object& object) {
  return IsDynamic(object) || OptionText(object, "CHANGE_TRACKING") == "true";
}

Value TableKind(const Subject& subject) {
  if (IsTemporary(subject.object)) return "TEMPORARY";
  return IsTransient(subject.object) ? "TRANSIENT" : "TABLE";
}

Value SchemaOptions(const Subject& subject) {
  std::vector<std::string> options;
  if (IsTransient(subject.object)) options.emplace_back("TRANSIENT");
  if (HasManagedAccess(subject.object)) options.emplace_back("MANAGED ACCESS");
  return JoinText(options, ", ");
}

bool Evolves(const Object& table) { return OptionText(table, "ENABLE_SCHEMA_EVOLUTION") == "true"; }

}  // namespace

Report DatabasesReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"is_default", Always("N")},
      {"is_current", IsCurrent},
      {"origin", Always("")},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"options", Either(IsTransient, "TRANSIENT", "")},
      {"retention_time", RetentionText},
      {"kind", Always("STANDARD")},
      {"owner_role_type", fact::OwnerType},
  };
}

Report SchemasReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"is_default", Always("N")},
      {"is_current", IsCurrent},
      {"database_name", fact::DatabaseName},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"options", SchemaOptions},
      {"retention_time", RetentionText},
      {"owner_role_type", fact::OwnerType},
  };
}

Report TablesReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"kind", TableKind},
      {"comment", fact::Comment},
      {"cluster_by", fact::ClusterKeys},
      {"rows", fact::RowCount, kReportNumber},
      {"bytes", Always({}), kReportNumber},
      {"owner", fact::Owner},
      {"retention_time", RetentionText},
      {"automatic_clustering", Either(IsAutoClustered, "ON", "OFF")},
      {"change_tracking", Either(TracksChanges, "ON", "OFF")},
      {"search_optimization", Always("OFF")},
      {"search_optimization_progress", Always({}), kReportNumber},
      {"search_optimization_bytes", Always({}), kReportNumber},
      {"is_external", Always("N")},
      {"enable_schema_evolution", Either(Evolves, "Y", "N")},
      {"owner_role_type", fact::OwnerType},
      {"is_event", Always("N")},
      {"is_hybrid", Always("N")},
      {"is_iceberg", Either(IsIceberg, "Y", "N")},
      {"is_dynamic", Either(IsDynamic, "Y", "N")},
      {"is_immutable", Always("N")},
  };
}

Report IcebergTablesReport() {
  const auto location = [](const Subject& of) { return *of.object.iceberg(); };
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"owner", fact::Owner},
      {"warehouse", [=](const Subject& of) { return location(of).warehouse; }},
      {"iceberg_table_type",
       [=](const Subject& of) { return location(of).managed ? "MANAGED" : "UNMANAGED"; }},
      {"catalog_table_name", [=](const Subject& of) { return location(of).name.table; }},
      {"catalog_namespace", [=](const Subject& of) { return location(of).name.schema; }},
      {"comment", fact::Comment},
      {"owner_role_type", fact::OwnerType},
      {"is_dynamic", Either(IsDynamic, "Y", "N")},
  };
}

Report ViewsReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"reserved", Always("")},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"text", fact::OfDefinition(fact::ViewText, "")},
      {"is_secure", Either(IsSecureView, "true", "false")},
      {"is_materialized", Always("false")},
      {"owner_role_type", fact::OwnerType},
      {"change_tracking", Either(TracksChanges, "ON", "OFF")},
  };
}

Report SequencesReport() {
  const auto sequence = [](const Subject& of) { return *of.object.As<catalog::Sequence>(); };
  return {
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"next_value", [=](const Subject& of) { return NextValueOf(sequence(of), of.context); },
       kReportNumber},
      {"interval", [=](const Subject& of) { return sequence(of).increment; }, kReportNumber},
      {"created_on", fact::CreatedOn, kReportTime},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"owner_role_type", fact::OwnerType},
      {"ordered", [=](const Subject& of) { return sequence(of).ordered ? "Y" : "N"; }},
  };
}

Report ObjectsReport() {
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"kind", Either(IsView, "VIEW", "TABLE")},
      {"comment", fact::Comment},
      {"cluster_by", fact::ClusterKeys},
      {"rows", fact::RowCount, kReportNumber},
      {"bytes", Always({}), kReportNumber},
      {"owner", fact::Owner},
      {"retention_time", RetentionText},
      {"owner_role_type", fact::OwnerType},
      {"is_hybrid", Always("N")},
      {"is_dynamic", Either(IsDynamic, "Y", "N")},
      {"is_iceberg", Either(IsIceberg, "Y", "N")},
  };
}

Report WarehousesReport() {
  return {
      {"name", fact::Name},
      {"state", Either(IsSuspended, "SUSPENDED", "STARTED")},
      {"type", fact::Option("WAREHOUSE_TYPE")},
      {"size", fact::Option("WAREHOUSE_SIZE")},
      {"min_cluster_count", NumberOption("MIN_CLUSTER_COUNT"), kReportNumber},
      {"max_cluster_count", NumberOption("MAX_CLUSTER_COUNT"), kReportNumber},
      {"started_clusters", Either(IsSuspended, 0, 1), kReportNumber},
      {"running", Always({}), kReportNumber},
      {"queued", Always({}), kReportNumber},
      {"is_default", Always("N")},
      {"is_current", IsCurrent},
      {"auto_suspend", NumberOption("AUTO_SUSPEND"), kReportNumber},
      {"auto_resume", fact::Option("AUTO_RESUME")},
      {"available", Always("")},
      {"provisioning", Always("")},
      {"quiescing", Always("")},
      {"other", Always("")},
      {"created_on", fact::CreatedOn, kReportTime},
      {"resumed_on", Always({}), kReportTime},
      {"updated_on", Always({}), kReportTime},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"enable_query_acceleration", fact::Option("ENABLE_QUERY_ACCELERATION")},
      {"query_acceleration_max_scale_factor", NumberOption("QUERY_ACCELERATION_MAX_SCALE_FACTOR"),
       kReportNumber},
      {"resource_monitor", fact::Option("RESOURCE_MONITOR")},
      {"scaling_policy", fact::Option("SCALING_POLICY")},
      {"owner_role_type", fact::OwnerType},
      {"resource_constraint", fact::OrNull(fact::Option("RESOURCE_CONSTRAINT"))},
      {"generation", fact::OrNull(fact::Option("GENERATION"))},
  };
}

Report TerseReport(const Report& full) {
  const auto kind = std::ranges::find(full, "kind", &ReportColumn::name);
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"kind", kind != full.end() ? kind->fact : Either(IsView, "VIEW", {})},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
  };
}

ReportColumn DroppedOnColumn() {
  const auto dropped_on = [](const Subject& subject) {
    return subject.object.dropped_on ? Value(*subject.object.dropped_on) : Value();
  };
  return {"dropped_on", dropped_on, kReportTime};
}

}  // namespace firn::session
