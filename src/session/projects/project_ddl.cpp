#include <fmt/core.h>

#include <algorithm>

#include "session/ddl/creation.h"
#include "session/ddl/object_lookup.h"
#include "session/ddl/options.h"
#include "session/projects/deployments.h"
#include "session/projects/entities.h"
#include "session/projects/managed_grants.h"
#include "session/projects/projects.h"

namespace firn::session {
namespace {

// Begins the DDL. Null only with `if_exists`.
const catalog::Object* OwnedObject(sql::ObjectKind kind, const sql::ObjectName& name,
                                   bool if_exists, StatementContext& context) {
  context.BeginDdl();
  return FindObject(kind, name, if_exists, catalog::privilege::kOwnership, context);
}

}  // namespace

Result Execute(const sql::CreateProject& create, StatementContext& context) {
  const Creation creation(sql::ObjectKind::kProject, create.head, context);
  if (creation.skipped()) return StatusResult(creation.Status());
  catalog::Object project = creation.NewObject();
  project.details = creation.alters() ? ProjectOf(*creation.existing()) : catalog::Project();
  ProjectOf(project).properties.clear();
  ApplyOptions(create.options, project);
  creation.Install(std::move(project));
  ForgetDroppedProjects(context);
  return StatusResult(creation.Status());
}

Result Execute(const sql::DropDeployment& drop, StatementContext& context) {
  const catalog::Object* project =
      OwnedObject(sql::ObjectKind::kProject, drop.project, drop.project_if_exists, context);
  if (project == nullptr) return StatusResult(kExecuted);
  if (!drop.if_exists || FindDeployment(drop.deployment, DeploymentsOf(project->id, context)))
    ForgetDeployment(project->id, ResolveDeployment(drop.deployment, *project, context), context);
  return StatusResult(kExecuted);
}

Result Execute(const sql::UnmanageGrant& unmanage, StatementContext& context) {
  const catalog::Object* found =
      OwnedObject(sql::ObjectKind::kProject, unmanage.project, unmanage.project_if_exists, context);
  if (found == nullptr) return StatusResult(kExecuted);
  const auto* written = unmanage.grant->As<sql::Grant>();
  if (written == nullptr)
    throw Unsupported("a variable in UNMANAGE GRANT", unmanage.grant->position);
  catalog::Object project = *found;
  if (!ForgetGrants(*written, ProjectOf(project).grants, context)) {
    throw Error(ErrorCode::kNotFound,
                fmt::format("the project {} does not manage this grant", project.name),
                unmanage.grant->position);
  }
  context.transaction().Put(std::move(project));
  return StatusResult(kExecuted);
}

Result Execute(const sql::UnmanageObject& unmanage, StatementContext& context) {
  const catalog::Object* object =
      OwnedObject(unmanage.kind, unmanage.name, unmanage.if_exists, context);
  if (object == nullptr) return StatusResult(kExecuted);
  const auto managers = Managers(context.catalog());
  if (const auto manager = managers.find(object->id); manager != managers.end()) {
    catalog::Object project = context.catalog().Get(manager->second);
    context.Permit(project.id);
    ProjectOf(project).entities.erase(object->id);
    context.transaction().Put(std::move(project));
  }
  return StatusResult(kExecuted);
}

}  // namespace firn::session
