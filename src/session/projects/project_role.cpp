#include "session/projects/project_role.h"

#include "catalog/grants.h"

namespace firn::session {
namespace {

catalog::Actor RightsToExecute(const catalog::Object* project, StatementContext& context) {
  if (project != nullptr) return OwnersRights(*project, context.catalog());
  const catalog::Actor own = context.state().actor();
  return {.role = own.role, .role_database = own.role_database};
}

}  // namespace

ProjectRole::ProjectRole(const catalog::Object* project, StatementContext& context)
    : rights_(context.state().owners_rights, RightsToExecute(project, context)),
      role_(context.state().role, context.state().actor().role) {}

}  // namespace firn::session
