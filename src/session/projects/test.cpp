#include <set>

#include "base/json/builder.h"
#include "base/json/json.h"
#include "session/projects/actions.h"
#include "session/projects/entities.h"
#include "session/quality/measurement.h"

namespace firn::session {
namespace {

std::string VerdictJson(const Verdict& verdict) {
  const catalog::MetricCall& call = verdict.call;
  return json::ObjectBuilder()
      .Add("table_name", verdict.table_name)
      .Add("metric_database", call.function.at(0))
      .Add("metric_schema", call.function.at(1))
      .Add("metric_name", call.function.at(2))
      .Add("expectation_name", verdict.expectation.name)
      .Add("expectation_expression", verdict.expectation.condition)
      .AddJson("value", verdict.value.is_null() ? "null" : json::ToStandard(verdict.value.text()))
      .AddJson("expectation_violated",
               !verdict.violated ? "null" : (*verdict.violated ? "true" : "false"))
      .AddJson("column_names", json::FromTexts({call.columns.begin(), call.columns.end()}))
      .Build();
}

}  // namespace

std::string TestProject(const catalog::Object& project, StatementContext& context) {
  const catalog::Catalog& catalog = context.catalog();
  const std::vector<catalog::ObjectId> entities = EntitiesOf(project, catalog);
  const std::set<catalog::ManagedAttachment>& attachments = ProjectOf(project).attachments;
  std::set<catalog::ObjectId> relations(entities.begin(), entities.end());
  for (const catalog::ManagedAttachment& attachment : attachments) {
    if (catalog.IsLive(attachment.relation)) relations.insert(attachment.relation);
  }
  std::erase_if(relations, [&](catalog::ObjectId id) { return catalog.Get(id).metrics.empty(); });

  bool failed = false;
  std::vector<std::string> entries;
  for (const Verdict& verdict :
       EvaluateExpectations({relations.begin(), relations.end()}, context)) {
    // Of another's table, only what the project attached is its to test.
    if (!std::ranges::binary_search(entities, verdict.relation) &&
        !attachments.contains({verdict.relation, ToString(verdict.call)}))
      continue;
    failed |= verdict.violated.value_or(false);
    entries.push_back(VerdictJson(verdict));
  }
  return json::ObjectBuilder()
      .Add("status", failed ? "FAILED" : "SUCCESSFUL")
      .AddJson("expectations", json::ArrayOf(entries))
      .Build();
}

}  // namespace firn::session
