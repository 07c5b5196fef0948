#include <map>
#include <set>

#include "base/json/json.h"
#include "refresh/history.h"
#include "refresh/last_refresh.h"
#include "refresh/status.h"
#include "session/access/visibility.h"
#include "session/dynamic/facts.h"
#include "session/dynamic/table_functions.h"
#include "session/show/listing.h"

namespace firn::session {
namespace {

// The dynamic tables, the views that read one, and all that those read, each after its inputs.
refresh::Ids PipelineRelations(const refresh::Graph& graph) {
  refresh::Ids ends = graph.DynamicTables();
  for (const catalog::Object* object : graph.catalog().All()) {
    if (object->As<catalog::View>() && object->session == 0 && graph.catalog().IsLive(object->id) &&
        !graph.Upstreams(object->id).empty())
      ends.push_back(object->id);
  }
  return graph.Lineage(ends);
}

// Tells of a relation what SHOW would, and of its refreshes only with MONITOR.
class PipelineSurvey {
 public:
  explicit PipelineSurvey(StatementContext& context)
      : context_(context),
        catalog_(context.catalog()),
        snapshot_(context.transaction().snapshot()),
        access_(context.access()),
        graph_(context.pipelines().GraphOf(catalog_)),
        secretive_(TablesWithSecrets(context)),
        suspensions_(fact::CurrentSuspensions(context)) {
    refresh::Ids troubled;
    for (refresh::TableStatus& status : refresh::CurrentStatus(context.pipelines(), snapshot_)) {
      if (status.health == refresh::Health::kLate ||
          snapshot_.Progress(status.table).last_attempt > status.data_timestamp)
        troubled.push_back(status.table);
      statuses_[status.table] = std::move(status);
    }
    last_refreshes_ = refresh::LastRefreshes(troubled, context.transaction());
  }

  Result Run() const {
    constexpr Type kText = Type::Varchar();
    constexpr Type kSeconds = Type::Number(18, 3);
    Result result{{{"NAME", kText},
                   {"SCHEMA_NAME", kText},
                   {"DATABASE_NAME", kText},
                   {"QUALIFIED_NAME", kText},
                   {"KIND", kText},
                   {"INPUTS", Type::Array()},
                   {"ROW_COUNT", kReportNumber},
                   {"CHECKED_ON", kReportTime},
                   {"STATUS", kText},
                   {"LAG_SEC", kSeconds},
                   {"TARGET_SEC", kSeconds},
                   {"TARGET_LAG", kText},
                   {"REFRESH_MODE", kText},
                   {"DATA_TIMESTAMP", kReportTime},
                   {"DETAIL", kText},
                   {"SUSPENSION_CODE", kText},
                   {"HELD_BACK", kText},
                   {"LAST_REFRESH_STATE", kText},
                   {"LAST_REFRESH_MESSAGE", kText},
                   {"LAST_REFRESH_SEC", kSeconds}}};
    for (const catalog::ObjectId id : PipelineRelations(*graph_)) {
      const catalog::Object& relation = catalog_.Get(id);
      if (!access_.Sees(relation)) continue;
      Row& row = result.rows.emplace_back(Identity(relation));
      if (relation.dynamic()) AddStatus(relation, row);
      if (relation.dynamic() && access_.Allows(catalog::privilege::kMonitor, relation))
        AddCauses(relation, row);
      row.resize(result.columns.size());
    }
    return result;
  }

 private:
  Row Identity(const catalog::Object& relation) const {
    const catalog::Object& schema = catalog_.Get(relation.parent);
    std::vector<std::string> inputs;
    if (MayReadDefinition(relation, context_) && !secretive_.contains(relation.id)) {
      for (const catalog::ObjectId id : graph_->Inputs(relation.id)) {
        const catalog::Object& input = catalog_.Get(id);
        if (access_.Sees(input)) inputs.push_back(catalog_.QualifiedName(input));
      }
    }
    const bool has_rows = relation.As<catalog::Table>() != nullptr;
    return {relation.name,
            schema.name,
            catalog_.Get(schema.parent).name,
            catalog_.QualifiedName(relation),
            std::string(refresh::InputKind(relation)),
            json::FromTexts({inputs.begin(), inputs.end()}),
            has_rows ? Value(snapshot_.Table(relation.id).head.rows()) : Value(),
            context_.now()};
  }

  void AddStatus(const catalog::Object& table, Row& row) const {
    const refresh::TableStatus& status = statuses_.at(table.id);
    const std::optional<std::string> declared = refresh::TargetLagText(*table.dynamic());
    const std::string& full_reason = snapshot_.Progress(table.id).full_reason;
    row.insert(row.end(), {std::string(NameOf(status.health)), status.lag / kMillisecond,
                           status.target ? Value(*status.target / kMillisecond) : Value(),
                           declared ? Value(*declared) : Value(),
                           std::string(refresh::ResolvedMode(*table.dynamic(), full_reason)),
                           status.data_timestamp ? Value(*status.data_timestamp) : Value()});
  }

  void AddCauses(const catalog::Object& table, Row& row) const {
    const refresh::TableStatus& status = statuses_.at(table.id);
    const auto suspension = suspensions_.find(table.id);
    const bool suspended = suspension != suspensions_.end();
    const bool hides_origin = suspended && !access_.Sees(catalog_.Get(suspension->second.origin));
    const std::string detail = hides_origin ? "a table upstream was suspended" : status.detail;
    row.push_back(detail.empty() ? Value() : Value(detail));
    row.push_back(suspended ? Value(suspension->second.Code()) : Value());
    row.push_back(status.region ? Value(std::to_string(status.region->held_back) +
                                        (status.region->held_back_more ? "+" : ""))
                                : Value());
    if (const auto last = last_refreshes_.find(table.id); last != last_refreshes_.end()) {
      const auto& [state, message, took] = last->second;
      row.insert(row.end(), {state, message, took / kMillisecond});
    }
  }

  StatementContext& context_;
  const catalog::Catalog& catalog_;
  const store::Snapshot& snapshot_;
  const catalog::Access access_;
  const std::shared_ptr<const refresh::Graph> graph_;
  const std::set<catalog::ObjectId> secretive_;
  const fact::Suspensions suspensions_;
  std::map<catalog::ObjectId, refresh::TableStatus> statuses_;
  std::map<catalog::ObjectId, refresh::LastRefresh> last_refreshes_;
};

}  // namespace

plan::Relation PipelineStatus(const plan::ConstantArguments& written, StatementContext& context) {
  if (!written.positional.empty() || !written.named.empty())
    throw Error(ErrorCode::kArgumentType, "PIPELINE_STATUS takes no arguments", written.position);
  return AsRelation(PipelineSurvey(context).Run());
}

}  // namespace firn::session
