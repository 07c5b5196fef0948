#pragma once

#include "base/scoped_change.h"
#include "session/statement_context.h"

namespace firn::session {

// While it lives, the session has the role that owns the project and no secondary roles, so that
// the outcome does not depend on who executes it. Without a project it keeps its own role.
class ProjectRole {
 public:
  ProjectRole(const catalog::Object* project, StatementContext& context);

 private:
  ScopedChange<std::optional<catalog::Actor>> rights_;
  ScopedChange<std::string> role_;
};

}  // namespace firn::session
