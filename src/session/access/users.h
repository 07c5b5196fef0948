#pragma once

#include "session/statement_context.h"
#include "sql/ast/access.h"

namespace firn::session {

Result Execute(const sql::UserStatement& statement, StatementContext& context);

// Whether it is the session's own user, who may then do a few things without any privilege.
bool IsOwnUser(const catalog::Object& user, const SessionState& state);

}  // namespace firn::session
