#include <algorithm>
#include <utility>

#include "catalog/access.h"
#include "catalog/grants.h"
#include "project/changes/change_set.h"
#include "project/source/files_json.h"
#include "session/files/locations.h"
#include "session/projects/deployments.h"
#include "session/projects/entities.h"
#include "session/projects/projects.h"
#include "session/projects/secret_mask.h"
#include "session/show/listing.h"
#include "session/show/report.h"
#include "sql/redaction.h"

namespace firn::session {
namespace {

using catalog::Object;
using Shown = sql::ShowInProject::Subject;

Value TextOrNull(const std::string& text) { return text.empty() ? Value() : Value(text); }

// A fact of the project's last deployment that succeeded.
Fact OfLastDeployment(Value (*read)(const Deployment&)) {
  return [read](const Subject& of) {
    for (const Deployment& deployment : DeploymentsOf(of.object.id, of.context)) {
      if (deployment.error.empty()) return read(deployment);
    }
    return Value();
  };
}

Result DescribeProject(const Object& project, StatementContext& context) {
  const Report report{
      {"name", fact::Name},
      {"created_on", fact::CreatedOn, kReportTime},
      {"owner", fact::Owner},
      {"comment", fact::Comment},
      {"last_executed_version_name",
       OfLastDeployment([](const Deployment& last) { return Value(last.name()); })},
      {"last_executed_version_alias",
       OfLastDeployment([](const Deployment& last) { return TextOrNull(last.alias); })},
      {"last_executed_version_path", fact::Always({})},
      {"last_executed_source_path",
       OfLastDeployment([](const Deployment& last) { return TextOrNull(last.source_path); })},
  };
  return ReportObjects(report, {&project}, context);
}

// Without rows.
Result DatedResult(const std::vector<std::string>& text_columns) {
  Result result = TextResult(text_columns);
  result.columns.insert(result.columns.begin(), {"created_on", kReportTime});
  return result;
}

// Only the owner reads what may quote a deployment's env_secrets, or those that it replaced.
bool IsWithheld(const Deployment& deployment, const Object& project, StatementContext& context) {
  if (context.access().Owns(project)) return false;
  for (const Deployment& each : DeploymentsOf(project.id, context)) {
    const bool is_earlier = each.number < deployment.number;
    if (each.number > deployment.number || (is_earlier && !each.error.empty())) continue;
    const std::string sources = FilesOf(project.id, each, context).sources;
    if (DeclaresSecrets(project::FilesFromJson(sources, each.name()))) return true;
    if (is_earlier) break;
  }
  return false;
}

Value ErrorOfDeployment(const Deployment& deployment, const Object& project,
                        StatementContext& context) {
  if (deployment.error.empty() || IsWithheld(deployment, project, context)) return {};
  return deployment.error;
}

Result ShowDeployments(const std::vector<Deployment>& deployments, const Object& project,
                       StatementContext& context) {
  Result result =
      DatedResult({"name", "alias", "deployment_file_path", "source_file_path", "git_commit_hash",
                   "command", "status", "error_message", "user_name", "role_name", "query_id"});
  for (const Deployment& each : deployments) {
    result.rows.push_back({each.created_on, each.name(), TextOrNull(each.alias), Value(),
                           TextOrNull(each.source_path), TextOrNull(each.git_commit), each.command,
                           each.error.empty() ? "SUCCEEDED" : "FAILED",
                           ErrorOfDeployment(each, project, context), each.user, each.role,
                           each.query_id});
  }
  return result;
}

std::string WithoutPasswords(const std::string& files_json, const Deployment& deployment) {
  if (files_json.empty()) return "";
  project::Files files = project::FilesFromJson(files_json, deployment.name());
  for (auto& [path, text] : files) text = sql::RedactSecrets(text);
  return project::FilesToJson(files);
}

Result DescribeDeployment(const sql::DeploymentName& name, const Object& project,
                          StatementContext& context) {
  const Deployment deployment = ResolveDeployment(name, project, context);
  DeploymentFiles files = FilesOf(project.id, deployment, context);
  const std::string rendered =
      std::exchange(files.rendered, WithoutPasswords(files.rendered, deployment));
  // The password may have come from a variable of the manifest.
  const bool hides_sources = rendered != files.rendered && !context.access().Owns(project);
  files.sources = hides_sources ? "" : WithoutPasswords(files.sources, deployment);
  if (IsWithheld(deployment, project, context)) files = {.sources = files.sources};
  Result result = ShowDeployments({deployment}, project, context);
  for (const auto& [column, text] :
       {std::pair{"result", &files.result}, std::pair{"rendered", &files.rendered},
        std::pair{"sources", &files.sources}}) {
    result.columns.push_back({column, Type::Varchar()});
    result.rows.front().push_back(TextOrNull(*text));
  }
  return result;
}

Result ShowEntities(const Object& project, const sql::ShowFilter& filter,
                    const catalog::Catalog& catalog) {
  Result result = DatedResult({"name", "object_type", "owner", "comment"});
  for (const catalog::ObjectId id : EntitiesOf(project, catalog)) {
    const Object& entity = catalog.Get(id);
    const std::string name = project::QualifiedKeyOf(entity, catalog);
    if (!NameMatches(name, filter) && !NameMatches(entity.name, filter)) continue;
    result.rows.push_back(
        {entity.created_on, name, project::DomainOf(entity), entity.owner, entity.comment});
  }
  std::ranges::sort(result.rows, {}, [](const Row& row) { return row[1].text(); });
  return result;
}

Result ShowManagedGrants(const Object& project, bool future, const catalog::Catalog& catalog) {
  Result result = future ? DatedResult({"privilege", "grant_on", "name", "grant_to", "grantee_name",
                                        "grant_option"})
                         : DatedResult({"privilege", "granted_on", "name", "granted_to",
                                        "grantee_name", "grant_option"});
  for (const catalog::Grant& grant : ProjectOf(project).grants) {
    if (future != (grant.reach == catalog::Grant::Reach::kFuture) || !IsInForce(grant, catalog) ||
        !IsGranted(grant, catalog))
      continue;
    const catalog::Grant* stored = FindGrant(grant, catalog);
    const auto [domain, name] = project::SecurableOf(grant, catalog);
    const Object& grantee = catalog.Get(grant.grantee);
    result.rows.push_back(
        {stored != nullptr ? stored->created_on : catalog.Get(grant.on).created_on, grant.privilege,
         domain, name, project::DomainOf(grantee), catalog.QualifiedName(grantee),
         grant.grant_option ? "true" : "false"});
  }
  return result;
}

Result ShowContents(const sql::ShowInProject& show, const Object& project,
                    StatementContext& context) {
  if (show.subject == Shown::kProject) return DescribeProject(project, context);
  const bool is_history = show.subject == Shown::kDeployment || show.subject == Shown::kDeployments;
  context.access().Require(is_history ? catalog::privilege::kMonitor : catalog::privilege::kRead,
                           project, show.name.position);
  if (show.subject == Shown::kDeployment)
    return DescribeDeployment(show.deployment, project, context);
  if (is_history) return ShowDeployments(DeploymentsOf(project.id, context), project, context);
  if (show.subject == Shown::kEntities)
    return ShowEntities(project, show.filter, context.catalog());
  return ShowManagedGrants(project, show.subject == Shown::kFutureGrants, context.catalog());
}

}  // namespace

Result Execute(const sql::ShowProjects& show, StatementContext& context) {
  Report report{
      {"created_on", fact::CreatedOn, kReportTime},
      {"name", fact::Name},
      {"database_name", fact::DatabaseName},
      {"schema_name", fact::SchemaName},
      {"comment", fact::Comment},
      {"owner", fact::Owner},
      {"kind", fact::Always("DCM_PROJECT")},
      {"last_executed_deployment_time",
       OfLastDeployment([](const Deployment& last) { return Value(last.created_on); }),
       kReportTime},
  };
  if (show.terse) report = {report[0], report[1], report[6], report[2], report[3]};
  return ReportObjects(
      report, ListObjects(catalog::NameSpace::kProject, IsAny, show.filter, context), context);
}

Result Execute(const sql::ShowInProject& show, StatementContext& context) {
  Result result = ShowContents(
      show, context.Resolve(catalog::NameSpace::kProject, show.name, catalog::privilege::kAny),
      context);
  if (show.filter.limit && std::ssize(result.rows) > *show.filter.limit)
    result.rows.resize(*show.filter.limit);
  return result;
}

}  // namespace firn::session
