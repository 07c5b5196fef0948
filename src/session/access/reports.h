#pragma once

#include "session/show/report.h"
#include "sql/ast/command.h"

// SHOW and DESCRIBE of roles and users.
namespace firn::session {

Report RolesReport(StatementContext& context);
Report DatabaseRolesReport(StatementContext& context);

// All names are shown, and the rest only of the users that the session looks after.
Result ShowUsers(const sql::Show& show, StatementContext& context);
Result DescribeUser(const catalog::Object& user, Position position, StatementContext& context);

// Whether the session may know more of the user than the name.
bool MayInspectUser(const catalog::Object& user, StatementContext& context);

}  // namespace firn::session
