#include "session/dynamic/dynamic.h"
#include "session/dynamic/facts.h"
#include "session/show/listing.h"
#include "session/show/report.h"

namespace firn::session {
namespace {

const catalog::DynamicDefinition& DefinitionOf(const Subject& subject) {
  return *subject.object.dynamic();
}

Fact Setting(std::string catalog::DynamicDefinition::*member) {
  return [member](const Subject& subject) { return Value(DefinitionOf(subject).*member); };
}

Value ConfiguredMode(const Subject& subject) {
  return std::string(NameOf(DefinitionOf(subject).configured_mode));
}

Value Scheduler(const Subject& subject) {
  const catalog::DynamicDefinition& definition = DefinitionOf(subject);
  if (!definition.scheduler_enabled) return {};
  return definition.scheduled() ? "ENABLE" : "DISABLE";
}

Report DynamicTablesReport(const fact::Suspensions& suspensions) {
  using catalog::DynamicDefinition;
  const Fact none = fact::Always({});
  const Fact frozen_where = fact::OrNull(Setting(&DynamicDefinition::frozen_where));
  const auto flag = [](bool DynamicDefinition::*member) -> Fact {
    return [member](const Subject& subject) {
      return Value(DefinitionOf(subject).*member ? "true" : "false");
    };
  };
  return {
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"cluster_by", fact::ClusterKeys},
      {"rows", fact::RowCount, kReportNumber},
      {"bytes", none, kReportNumber},
      {"owner", fact::Owner},
      {"target_lag", fact::TargetLag},
      {"refresh_mode", fact::RefreshMode},
      {"refresh_mode_reason", fact::RefreshModeReason},
      {"warehouse", fact::OfDefinition(Setting(&DynamicDefinition::warehouse))},
      {"comment", fact::Comment},
      {"text", fact::OfDefinition(Setting(&DynamicDefinition::text))},
      {"automatic_clustering", fact::Either(IsAutoClustered, "ON", "OFF")},
      {"scheduling_state", fact::OfDefinition(fact::SchedulingState(suspensions))},
      {"last_suspended_on", fact::OfDefinition(fact::LastSuspendedOn(suspensions)), kReportTime},
      {"is_clone", flag(&DynamicDefinition::is_clone)},
      {"is_replica", fact::Always("false")},
      {"is_iceberg", fact::Either(IsIceberg, "true", "false")},
      {"data_timestamp", fact::DataTimestamp, kReportTime},
      {"owner_role_type", fact::OwnerType},
      {"execute_as_user", none},
      {"secondary_role_names", none},
      {"insert_only_inputs", none},
      {"immutable_where", frozen_where},
      {"initialization_warehouse",
       fact::OfDefinition(fact::OrNull(Setting(&DynamicDefinition::initialization_warehouse)))},
      {"backfill_from",
       fact::OfDefinition(fact::OrNull(Setting(&DynamicDefinition::backfill_from)))},
      {"scheduler", Scheduler},
      {"frozen_where", frozen_where},
      {"configured_refresh_mode", ConfiguredMode},
      {"frozen_lock", flag(&DynamicDefinition::frozen_lock)},
      {"time_zone", Setting(&DynamicDefinition::time_zone)}};
}

}  // namespace

Result Execute(const sql::ShowDynamicTables& show, StatementContext& context) {
  const fact::Suspensions suspensions = fact::CurrentSuspensions(context);
  return ReportObjects(DynamicTablesReport(suspensions),
                       ListObjects(catalog::NameSpace::kRelation, IsDynamic, show.filter, context),
                       context);
}

}  // namespace firn::session
